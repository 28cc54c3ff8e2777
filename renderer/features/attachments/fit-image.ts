import { LIMITS } from '@shared/attachment-limits'
import { ProblemError, type Problem } from '@shared/problem'
import type { ImageJob } from './image-worker'

/** One at a time, since a decoded photo takes hundreds of megabytes. */
let turn: Promise<unknown> = Promise.resolve()

const unreadable = () => new ProblemError({ code: 'attachment-image-format' })

/** Loading an image reads its size without decoding it. The page's policy allows no `blob:` address. */
function measure(file: File): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const [reader, image] = [new FileReader(), new Image()]
    for (const step of [reader, image]) step.addEventListener('error', () => reject(unreadable()))
    reader.addEventListener('load', () => (image.src = reader.result as string))
    image.addEventListener('load', () => resolve(image))
    reader.readAsDataURL(file)
  })
}

function redraw(job: ImageJob): Promise<Blob> {
  const worker = new Worker(new URL('./image-worker.ts', import.meta.url), { type: 'module' })
  return new Promise<Blob>((resolve, reject) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Blob | undefined>) =>
      data ? resolve(data) : reject(unreadable()),
    )
    worker.addEventListener('error', () => reject(unreadable()))
    worker.postMessage(job, [])
  }).finally(() => worker.terminate())
}

async function fit(file: File): Promise<{ image: Blob; notes: Problem[] }> {
  const { naturalWidth, naturalHeight } = await measure(file)
  const { megapixels, imageSide } = LIMITS
  if (naturalWidth * naturalHeight > megapixels * 1e6)
    throw new ProblemError({
      code: 'attachment-pixels',
      values: { count: (megapixels * 1e6).toLocaleString('en') },
    })
  const scale = Math.min(1, imageSide / Math.max(naturalWidth, naturalHeight))
  const scaled = (side: number) => Math.max(1, Math.round(side * scale))
  const size = { width: scaled(naturalWidth), height: scaled(naturalHeight) }
  const image = await redraw({ file, ...size })
  return { image, notes: scale < 1 ? [{ code: 'attachment-scaled', values: size }] : [] }
}

/** The image as a PNG or JPEG that every provider takes. */
export function fitImage(file: File) {
  const fitted = turn.then(() => fit(file))
  turn = fitted.catch(() => {})
  return fitted
}
