import { render } from 'mermaid'

export interface DiagramJob {
  source: string
  theme: 'default' | 'dark'
  background: string
}

export type Diagram = { image: string; error?: never } | { image?: never; error: string }

/** Gives the address of an image, because nothing inside an image can run or fetch. */
async function draw({ source, theme, background }: DiagramJob): Promise<Diagram> {
  const { svg, width, height } = await render('diagram', source, {
    config: { securityLevel: 'strict', theme },
  })
  // An image needs a size of its own, and a copy of it needs a background.
  const framed = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" style="background:${background}">${svg}</svg>`
  return { image: `data:image/svg+xml,${encodeURIComponent(framed)}` }
}

addEventListener('message', ({ data }: MessageEvent<DiagramJob>) => {
  void draw(data)
    .catch((error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }))
    .then((diagram) => postMessage(diagram))
})
