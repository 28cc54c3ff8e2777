import type { Diagram, DiagramJob } from './diagram-worker'

const MAX_SECONDS = 20
/** A chat's rows are unmounted as they scroll away, and come back often. */
const REMEMBERED = 30

const drawn = new Map<string, Promise<Diagram>>()
let queue: Promise<unknown> = Promise.resolve()

/** A worker of its own can be ended if the layout takes too long, and gives its memory back. */
function drawInWorker(job: DiagramJob): Promise<Diagram> {
  const worker = new Worker(new URL('./diagram-worker.ts', import.meta.url), { type: 'module' })
  const { promise, resolve } = Promise.withResolvers<Diagram>()
  const deadline = setTimeout(() => resolve({ error: `> ${MAX_SECONDS} s` }), MAX_SECONDS * 1000)
  worker.addEventListener('message', ({ data }: MessageEvent<Diagram>) => resolve(data))
  worker.addEventListener('error', ({ message }) => resolve({ error: message ?? '' }))
  worker.postMessage(job, [])
  return promise.finally(() => {
    clearTimeout(deadline)
    worker.terminate()
  })
}

export function drawDiagram(job: DiagramJob): Promise<Diagram> {
  const key = `${job.theme} ${job.source}`
  let diagram = drawn.get(key)
  if (!diagram) {
    queue = diagram = queue.then(() => drawInWorker(job))
    drawn.set(key, diagram)
    for (const old of [...drawn.keys()].slice(0, -REMEMBERED)) drawn.delete(old)
  }
  return diagram
}
