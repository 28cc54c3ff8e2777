import type { Provider } from './provider'
import { isLocal, parseAddress } from './request-url'
import type { Phrase } from './text/phrase'

export type PresetId =
  | 'openai'
  | 'anthropic'
  | 'gemini'
  | 'deepseek'
  | 'qwen'
  | 'moonshot'
  | 'zhipu'
  | 'siliconflow'
  | 'volcengine'
  | 'qianfan'
  | 'openrouter'
  | 'azure'
  | 'ollama'
  | 'lmstudio'
  | 'llamacpp'

export interface Preset {
  id: PresetId
  name: Phrase
  api: Provider['api']
  baseUrl: string
  needsKey: boolean
  /** The page that issues keys. */
  keyUrl?: string
  /** Matches the provider's hosts, when it has more than that of `baseUrl`. */
  hosts?: RegExp
}

const hosted = { api: 'openai-chat', needsKey: true } as const
const local = { api: 'openai-chat', needsKey: false } as const

export const presets: readonly Preset[] = [
  {
    ...hosted,
    id: 'deepseek',
    name: ['DeepSeek', 'DeepSeek 深度求索'],
    baseUrl: 'https://api.deepseek.com/v1',
    keyUrl: 'https://platform.deepseek.com/api_keys',
  },
  {
    ...hosted,
    id: 'openai',
    name: ['OpenAI', 'OpenAI'],
    api: 'openai-responses',
    baseUrl: 'https://api.openai.com/v1',
    keyUrl: 'https://platform.openai.com/api-keys',
  },
  {
    ...hosted,
    id: 'anthropic',
    name: ['Anthropic', 'Anthropic'],
    api: 'anthropic',
    baseUrl: 'https://api.anthropic.com',
    keyUrl: 'https://platform.claude.com/settings/keys',
  },
  {
    ...hosted,
    id: 'gemini',
    name: ['Google Gemini', 'Google Gemini'],
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keyUrl: 'https://aistudio.google.com/apikey',
  },
  {
    ...hosted,
    id: 'qwen',
    name: ['Qwen (DashScope)', '通义千问（阿里云百炼）'],
    baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    keyUrl: 'https://bailian.console.aliyun.com/?tab=model#/api-key',
    hosts: /dashscope[\w-]*\.aliyuncs\.com$/,
  },
  {
    ...hosted,
    id: 'moonshot',
    name: ['Moonshot (Kimi)', '月之暗面（Kimi）'],
    baseUrl: 'https://api.moonshot.cn/v1',
    keyUrl: 'https://platform.moonshot.cn/console/api-keys',
    hosts: /^api\.(moonshot\.(cn|ai)|kimi\.com)$/,
  },
  {
    ...hosted,
    id: 'zhipu',
    name: ['Zhipu (GLM)', '智谱（GLM）'],
    baseUrl: 'https://open.bigmodel.cn/api/paas/v4',
    keyUrl: 'https://open.bigmodel.cn/usercenter/apikeys',
    hosts: /^(open\.bigmodel\.cn|api\.z\.ai)$/,
  },
  {
    ...hosted,
    id: 'siliconflow',
    name: ['SiliconFlow', '硅基流动'],
    baseUrl: 'https://api.siliconflow.cn/v1',
    keyUrl: 'https://cloud.siliconflow.cn/account/ak',
    hosts: /^api\.siliconflow\.(cn|com)$/,
  },
  {
    ...hosted,
    id: 'volcengine',
    name: ['Volcengine Ark (Doubao)', '火山方舟（豆包）'],
    baseUrl: 'https://ark.cn-beijing.volces.com/api/v3',
    keyUrl: 'https://console.volcengine.com/ark/region:ark+cn-beijing/apiKey',
    hosts: /^ark\.[\w-]+\.volces\.com$/,
  },
  {
    ...hosted,
    id: 'qianfan',
    name: ['Baidu Qianfan', '百度千帆'],
    baseUrl: 'https://qianfan.baidubce.com/v2',
    keyUrl: 'https://console.bce.baidu.com/iam/#/iam/apikey/list',
  },
  {
    ...hosted,
    id: 'openrouter',
    name: ['OpenRouter', 'OpenRouter'],
    baseUrl: 'https://openrouter.ai/api/v1',
    keyUrl: 'https://openrouter.ai/settings/keys',
  },
  {
    ...hosted,
    id: 'azure',
    name: ['Azure OpenAI', 'Azure OpenAI'],
    api: 'openai-responses',
    baseUrl: 'https://RESOURCE.openai.azure.com/openai/v1',
    keyUrl: 'https://portal.azure.com',
    hosts: /\.(openai|cognitiveservices)\.azure\.com$/,
  },
  { ...local, id: 'ollama', name: ['Ollama', 'Ollama'], baseUrl: 'http://127.0.0.1:11434/v1' },
  { ...local, id: 'lmstudio', name: ['LM Studio', 'LM Studio'], baseUrl: 'http://127.0.0.1:1234/v1' },
  { ...local, id: 'llamacpp', name: ['llama.cpp', 'llama.cpp'], baseUrl: 'http://127.0.0.1:8080/v1' },
]

const usualAddresses = new Map(presets.map((preset) => [preset, new URL(preset.baseUrl)]))

function serves(preset: Preset, address: URL): boolean {
  const usual = usualAddresses.get(preset)!
  if (isLocal(usual)) return isLocal(address) && address.port === usual.port
  return preset.hosts?.test(address.hostname) ?? address.hostname === usual.hostname
}

/** The preset that a provider names, or else the one its address belongs to. */
export function presetOf(provider: Pick<Provider, 'preset' | 'baseUrl'>): Preset | undefined {
  const address = parseAddress(provider.baseUrl)
  return (
    presets.find(({ id }) => id === provider.preset) ??
    presets.find((preset) => address && serves(preset, address))
  )
}
