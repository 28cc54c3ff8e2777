/** The whole body, or nothing as soon as it passes `most` bytes. */
export async function readLimited({ body }: Response, most: number, onChunk?: () => void) {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    onChunk?.()
    size += chunk.length
    if (size > most) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}
