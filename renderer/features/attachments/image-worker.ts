/** What the strictest provider takes: 5 MB once it is base64. */
const MOST_BYTES = 3_700_000
const JPEG_QUALITIES = [0.9, 0.6, 0.3]

export interface ImageJob {
  file: Blob
  width: number
  height: number
}

/** Drawing it anew also turns a photo upright and drops where it was taken. */
async function redraw({ file, width, height }: ImageJob): Promise<Blob | undefined> {
  const canvas = new OffscreenCanvas(width, height)
  const context = canvas.getContext('2d', { willReadFrequently: true })
  if (!context) return undefined
  // Providers fill what is transparent with black, which hides dark text.
  context.fillStyle = 'white'
  context.fillRect(0, 0, width, height)
  context.imageSmoothingQuality = 'high'
  context.drawImage(await createImageBitmap(file), 0, 0, width, height)
  const lossless = file.type === 'image/jpeg' ? [] : [{ type: 'image/png' }]
  for (const options of [
    ...lossless,
    ...JPEG_QUALITIES.map((quality) => ({ type: 'image/jpeg', quality })),
  ]) {
    const image = await canvas.convertToBlob(options)
    if (image.size <= MOST_BYTES) return image
  }
  return undefined
}

addEventListener('message', ({ data }: MessageEvent<ImageJob>) => {
  redraw(data).then(
    (image) => postMessage(image),
    () => postMessage(undefined),
  )
})
