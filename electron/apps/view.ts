import { isSpecType, type ContentBlock, type Transport } from '@modelcontextprotocol/client'
import { AppBridge, type McpUiHostContext, type McpUiStyles } from '@modelcontextprotocol/ext-apps/app-bridge'
import { READ_RESOURCE } from '@shared/catalog'
import type { AppPlace, Surroundings } from '@shared/ipc/mcp-apps'
import { APP_LIMITS, type AppNews } from '@shared/mcp-app'
import { explain, ProblemError, toProblem } from '@shared/problem'
import { isTooDeep, type Fields } from '../plumbing/json'
import { checkLength, createAppRequests, type RequestPorts, type Source } from './requests'
import type { AppCall, AppStore } from './store'

/** Milliseconds that an app has to finish before its frame goes. */
const TEARDOWN_TIME = 1000

export interface ViewPorts extends RequestPorts {
  version: string
  store: AppStore
}

export type View = ReturnType<typeof openView>

function textOf(blocks: ContentBlock[] = []): string {
  return blocks
    .map((block) => {
      if (block.type !== 'text') throw new ProblemError({ code: 'app-text-only' })
      return block.text
    })
    .join('\n\n')
}

/** One showing of an app. The bridge runs here, so the window only carries messages and decides nothing. */
export function openView(
  ports: ViewPorts,
  place: AppPlace,
  { call, state, launch }: { call: AppCall; state: Fields | null } & Pick<Source, 'launch'>,
  surroundings: Surroundings,
) {
  const requests = createAppRequests(ports, place, { server: call.server, launch })
  const leaving = new AbortController()
  const outbox: AppNews[] = []
  let arrival = Promise.withResolvers<void>()
  let phase: 'loading' | 'ready' | 'gone' = 'loading'
  let isInUse = false
  let greetings = 0
  let modelContext = ''

  function tell(news: AppNews) {
    outbox.push(news)
    arrival.resolve()
  }

  function hostContext(): McpUiHostContext {
    const { variables, ...rest } = surroundings
    return {
      ...rest,
      styles: { variables: variables as McpUiStyles },
      toolInfo: { tool: call.tool },
      availableDisplayModes: ['inline', 'fullscreen'],
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      platform: 'desktop',
      userAgent: `Parley/${ports.version}`,
      viewState: state,
    }
  }

  const bridge = new AppBridge(
    null,
    { name: 'parley', title: 'Parley', version: ports.version },
    {
      ...{ openLinks: {}, serverTools: {}, serverResources: {}, message: { text: {} } },
      updateModelContext: { text: {}, structuredContent: {} },
      viewState: { maxBytes: APP_LIMITS.stateBytes },
    },
    { hostContext: hostContext() },
  )

  /** The person sees the whole of a failure. The app hears only its cause. */
  function answer<Params, Result>(work: (params: Params, signal: AbortSignal) => Promise<Result> | Result) {
    return async (params: Params, { mcpReq }: { mcpReq: { signal: AbortSignal } }) => {
      const signal = AbortSignal.any([mcpReq.signal, leaving.signal])
      try {
        signal.throwIfAborted()
        const result = await work(params, signal)
        tell({ kind: 'problem' })
        return result
      } catch (error) {
        const problem = toProblem(error)
        if (!signal.aborted && problem.code !== 'app-denied') tell({ kind: 'problem', problem })
        throw new Error(explain(problem, 'en').cause, { cause: error })
      }
    }
  }

  function setModelContext(text: string) {
    modelContext = text
    tell({ kind: 'model-context', text })
  }

  const canFill = () => bridge.getAppCapabilities()?.availableDisplayModes?.includes('fullscreen') ?? true

  bridge.oncalltool = answer(({ name, arguments: args }, signal) => requests.callTool(name, args, signal))
  bridge.setRequestHandler(
    'tools/list',
    answer(async () => ({ tools: await requests.listTools() })),
  )
  bridge.onreadresource = answer(async ({ uri }, signal) => {
    const { content } = await requests.callTool(READ_RESOURCE.name, { uri }, signal)
    return { contents: content.flatMap((block) => (block.type === 'resource' ? block.resource : [])) }
  })
  bridge.onlistresources = answer(async (_params, signal) => ({
    resources: (await requests.listResources(signal)).items
      .filter(({ kind }) => kind === 'resource')
      .map(({ id, title, description, mimeType }) => ({ uri: id, name: title, description, mimeType })),
  }))
  bridge.onopenlink = answer(async ({ url }, signal) => ({
    isError: !(await requests.openLink(url, signal)),
  }))
  bridge.onmessage = answer(async ({ content }, signal) => {
    const context = modelContext
    if (!(await requests.sendMessage(textOf(content), context, signal))) return { isError: true }
    if (modelContext === context) setModelContext('')
    tell({ kind: 'display', mode: 'inline' })
    return {}
  })
  bridge.onupdatemodelcontext = answer(({ content, structuredContent }) => {
    const pieces = [textOf(content), structuredContent && JSON.stringify(structuredContent)]
    const text = checkLength(pieces.filter(Boolean).join('\n\n'))
    // A server that is off has no say in the chat.
    if (text) requests.ownServer()
    setModelContext(text)
    return {}
  })
  bridge.onsetviewstate = async (params) => {
    await ports.store.saveState(place, params.state)
    return {}
  }
  bridge.onrequestdisplaymode = async ({ mode }) => {
    // An app takes over the window only while the person is using it.
    if (mode !== 'inline' && !(mode === 'fullscreen' && isInUse && canFill()))
      return { mode: surroundings.displayMode }
    tell({ kind: 'display', mode })
    return { mode }
  }
  bridge.addEventListener('sizechange', ({ height }) => height && tell({ kind: 'height', height }))
  bridge.addEventListener('requestteardown', () => tell({ kind: 'close' }))
  bridge.addEventListener('initialized', () => {
    // Each greeting is answered with the whole result, which can be far larger than it.
    if (++greetings > APP_LIMITS.greetings) return
    phase = 'ready'
    tell({ kind: 'ready', canFill: canFill() })
    bridge.setHostContext(hostContext())
    void bridge.sendToolInput({ arguments: call.arguments })
    void bridge.sendToolResult(call.result)
  })

  const transport: Transport = {
    start: async () => {},
    send: async (message) => tell({ kind: 'message', message }),
    close: async () => transport.onclose?.(),
  }
  void bridge.connect(transport)

  return {
    post(text: string, isActedIn: boolean) {
      const message: unknown = JSON.parse(text)
      isInUse = isActedIn
      if (!isTooDeep(message) && isSpecType.JSONRPCMessage(message)) transport.onmessage?.(message)
    },
    async next(): Promise<AppNews[]> {
      if (!outbox.length && phase !== 'gone') await (arrival = Promise.withResolvers()).promise
      return outbox.splice(0)
    },
    surround(next: Surroundings) {
      surroundings = next
      if (phase === 'ready') bridge.setHostContext(hostContext())
    },
    async close() {
      leaving.abort()
      if (phase === 'ready') await bridge.teardownResource({}, { timeout: TEARDOWN_TIME }).catch(() => {})
      phase = 'gone'
      arrival.resolve()
      await bridge.close()
    },
  }
}
