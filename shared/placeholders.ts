import { isSecretName, type LabelledText } from './entry-texts'

export interface Placeholder {
  from: number
  to: number
  name: string
  kind: 'variable' | 'path' | 'text'
  /** No working config holds this text. The rest are only likely, and never stop a launch. */
  certain: boolean
}

/** Longer texts are scripts, certificates or data, where only variables are looked for. */
const LONGEST_WITH_PLACEHOLDERS = 500

const VARIABLE = /\$\{[^{}]*\}|\{(?:env|file):[^{}]*\}|\$[A-Z_]\w*|%[A-Z_]{3,}%/g
const HOST_VARIABLE = /^\$\{(?:(?:input:|user_config\.|config:|command:)(.+)|(workspace(?:Folder|Root).*))\}$/
const EXAMPLE_PATH =
  /(?:^|[\\/])(?:(?:absolute|full|your)[-_])?path[\\/_-]to(?:[\\/_-]|$)|(?:^|[\\/])your[\\/]path\b|(?:^|[\\/])(?:绝对|完整)路径(?:[\\/]|$)/i
const PATH_PREFIX = /^-{0,2}[\w-]+=/
const YOURS =
  /^(?:YOUR_[A-Z_]+|[Yy]our[-_ ][\w -]*(?:[Kk]ey|[Tt]oken|[Ss]ecret|[Hh]ere)|[你您][的在].*(?:密钥|秘钥|令牌|[Kk]ey|KEY|[Tt]oken))$/
const ADDRESSES_READER = /^your[-_ ]|[你您]的|api[-_ ]?key|[-_ ]here$/i

interface Context {
  name: string
  /** The placeholder is the entire value, or all that follows `Bearer` or `--flag=`. */
  whole: boolean
  secret: boolean
  inAddress: boolean
}

interface Form {
  pattern: RegExp
  applies?: (context: Context) => boolean
  certain?: (context: Context) => boolean
}

const asSecret = ({ whole, secret }: Context) => whole && secret
const bracketsCertain = (context: Context) =>
  context.inAddress ||
  asSecret(context) ||
  (ADDRESSES_READER.test(context.name) && (context.whole || /^your/i.test(context.name)))

/** Earlier forms win where two overlap. The first group, if there is one, is the name. */
const forms: Form[] = [
  // <api-key>, but not a tag or a named group
  {
    pattern: /(?<!\(\?P?|\\k)[<＜]{1,2}([\p{L}_][\p{L}\p{N}_ ./\\:'()，、-]*)(?<![/ ])[>＞]{1,2}(?!.*<\/)/gu,
    certain: bracketsCertain,
  },
  // {AK}
  { pattern: /(?<![%\\]|\\p)\{\{? ?([\p{L}_][\p{L}\p{N}_ -]*?) ?\}\}?/gu, certain: bracketsCertain },
  // [YOUR_KEY], but not mcp[cli]
  {
    pattern: /[[【]((?:your|insert|[你您]的)[^\]】]*|(?<!\w\[)[A-Z]+(?:[_-][A-Z]{2,})+)[\]】]/gi,
    applies: ({ name }) => /^your|^insert|[你您]的/i.test(name) || isSecretName(name),
  },
  // Your API key
  {
    pattern: /(?<=^|Bearer |=)(?:(?:enter|insert|paste|put|add|replace with) )?your [\w ()'-]+$/gi,
    applies: ({ name, secret }) => secret || name.split(' ').length <= 4,
    certain: (context) => asSecret(context) && YOURS.test(context.name),
  },
  // YOUR_USERNAME, sk-your-key
  {
    pattern:
      /(?<![\w@-])(?:[A-Za-z]+[-_]){0,3}(?:(?:YOUR|[Yy]our)[-_][\w-]+|[Yy]our[A-Z][a-z]\w*|your(?:user)?name|your(?:api)?(?:key|token|password|domain))(?![\w-])/g,
    applies: ({ name, secret, whole }) => secret || !whole || /^your|_your_/i.test(name),
    certain: ({ name, whole, secret }) =>
      YOURS.test(name) && (name.startsWith('YOUR_') ? secret || whole || /NAME|KEY|TOKEN/.test(name) : whole),
  },
  // The same in Chinese
  {
    pattern:
      /(?<![\p{L}\p{N}_-])[\p{L}\p{N}_-]*(?:[你您][的在]|申请的|请?(?:填写|填入|替换[为成])|请输入|在此|此处)(?:[\p{L}\p{N}_ -]*[\p{L}\p{N}])?/gu,
    applies: ({ name, secret }) =>
      secret || /密钥|秘钥|密码|令牌|用户名|路径|目录|地址|账号|文件夹|key|token|id|url/i.test(name),
    certain: (context) => context.whole && YOURS.test(context.name),
  },
  // xxx, ghp_xxxx
  {
    pattern: /(?<![\w.*-])(?:[A-Za-z\d]{1,10}[-_]){0,3}(?:x{3,}|X{3,})(?:[-_][xX]+)*(?![\w-])/g,
    certain: asSecret,
  },
  // ****, sk-...
  { pattern: /(?<![\w.*-])(?:[A-Za-z]+[-_]){0,3}(?:\*{3,}|\.{3}|…)$/g, applies: ({ whole }) => whole },
  // REPLACE_ME, API_KEY_HERE
  {
    pattern:
      /(?<![\w-])(?:(?:replace|change)[-_]?(?:me|this)|replace[-_]with[\w-]+|(?:insert|paste)[-_][\w-]*(?:key|token)|[\w-]+[-_]here|placeholder)(?![\w-])/gi,
    applies: ({ name, secret }) => secret || name === name.toUpperCase() || isSecretName(name),
  },
  // The name of the thing in place of the thing
  { pattern: /(?<!\w)(?:TODO|(?:[A-Z]+_)*(?:API_KEY|TOKEN|SECRET|PASSWORD))$/g, applies: asSecret },
  { pattern: /(?<=^|Bearer |=)(?:(?:my|the)[-_])?(?:api[-_]?key|access[-_]?token)$/gi, applies: asSecret },
  // No key is written in Chinese
  { pattern: /(?<=^|Bearer |=)(?!Bearer )[\w ]*\p{Script=Han}[\p{L}\p{N}_ -]*$/gu, applies: asSecret },
  // A real key with its middle blotted out
  { pattern: /(?<![\w-])[\w-]*(?:x{6,}|X{6,}|\*{4,})[\w-]*$/g, applies: asSecret },
  // your.email@company.com
  { pattern: /(?<![\w.-])your\.(?:e?mail|name)@[\w.-]+/gi },
  // /Users/username
  { pattern: /(?<=[\\/](?:Users|home)[\\/])(?:user_?name|用户名)(?=[\\/]|$)/gi },
]

/** `isOwnAddress` is for the URL that an entry connects to. Any other may be a template for the server to fill. */
export function findPlaceholders({ text, label, start }: LabelledText, isOwnAddress = false): Placeholder[] {
  const found: Placeholder[] = []
  // What has been claimed is blanked out, so that no later form matches inside it.
  const blank = (match: string) => '\0'.repeat(match.length)
  let rest = text.replace(VARIABLE, (match, from: number) => {
    const [, input, workspace] = HOST_VARIABLE.exec(match) ?? []
    const name =
      input ??
      workspace ??
      /^\$\{(your[- ].*|.*\p{Script=Han}.*)\}$/iu.exec(match.includes(':') ? '' : match.slice(0, 100))?.[1]
    if (name)
      found.push({
        from,
        to: from + match.length,
        name,
        kind: input || workspace ? 'variable' : 'text',
        certain: true,
      })
    return blank(match)
  })
  if (text.length > LONGEST_WITH_PLACEHOLDERS) return found

  const isAddress = /^https?:\/\//i.test(text)
  if (found.length === 0 && !isAddress && EXAMPLE_PATH.test(rest.replace(PATH_PREFIX, ''))) {
    const bracketed = /^<([^<>]+)>/.exec(text)
    const from = PATH_PREFIX.exec(text)?.[0].length ?? 0
    const to = bracketed?.[0].length ?? text.length
    return [{ from, to, name: bracketed?.[1] ?? text, kind: 'path', certain: false }]
  }

  const secret = isSecretName(label)
  for (const { pattern, applies, certain } of forms) {
    rest = rest.replace(pattern, (match, ...others: unknown[]) => {
      const [name, from] =
        typeof others[0] === 'string' ? [others[0], Number(others[1])] : [match, Number(others[0])]
      const to = from + match.length
      const whole = (from === 0 || from === start) && to === text.length
      const context = { name, whole, secret, inAddress: isOwnAddress }
      if (applies && !applies(context)) return match
      found.push({ from, to, name, kind: 'text', certain: certain?.(context) ?? false })
      return blank(match)
    })
  }
  return found.toSorted((one, other) => one.from - other.from)
}
