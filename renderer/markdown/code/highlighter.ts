import type { Job, Token } from './highlight-worker'
import type { Language } from './languages'

let worker: Worker | undefined
let blocks = 0
const waiting: ((tokens: Token[][]) => void)[] = []

function send(job: Job): Promise<Token[][]> {
  if (!worker) {
    worker = new Worker(new URL('./highlight-worker.ts', import.meta.url), { type: 'module' })
    worker.addEventListener('message', ({ data }: MessageEvent<Token[][]>) => waiting.shift()?.(data))
  }
  worker.postMessage(job, [])
  return new Promise((resolve) => waiting.push(resolve))
}

export type Highlighter = ReturnType<typeof createHighlighter>

/** Colours one code block. Each call carries on from where the last one ended. */
export function createHighlighter(language: Language) {
  const block = blocks++
  return {
    more: (lines: string[]) => send({ block, language, lines }),
    close: () => void send({ block, language }),
  }
}
