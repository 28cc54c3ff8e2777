import mermaid, { type MermaidConfig } from 'mermaid'

const MAX_CHARACTERS = 20_000

const locked = {
  startOnLoad: false,
  securityLevel: 'strict',
  suppressErrorRendering: true,
  maxEdges: 300,
  fontFamily: 'system-ui, sans-serif',
} satisfies MermaidConfig

let diagrams = 0
let queue: Promise<unknown> = Promise.resolve()

async function draw(source: string, isDark: boolean): Promise<string> {
  if (source.length > MAX_CHARACTERS) throw new RangeError(`${source.length} > ${MAX_CHARACTERS} characters`)
  mermaid.initialize({
    ...locked,
    theme: isDark ? 'dark' : 'neutral',
    // A diagram's own front matter may change any setting that is not named here.
    secure: [...Object.keys(locked), 'secure', 'maxTextSize', 'dompurifyConfig'],
  })
  const { svg: markup } = await mermaid.render(`diagram-${diagrams++}`, source)
  // Mermaid writes HTML, and an image must be well-formed XML with a size of its own.
  const svg = new DOMParser().parseFromString(markup, 'text/html').querySelector('svg')
  if (!svg) throw new Error(markup)
  const { width, height } = svg.viewBox.baseVal
  svg.setAttribute('width', String(width))
  svg.setAttribute('height', String(height))
  svg.style.maxWidth = ''
  svg.style.background = getComputedStyle(document.body).backgroundColor
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`
}

/** Gives the address of an image, because nothing inside an image can run or fetch. */
export function drawDiagram(source: string, isDark: boolean): Promise<string> {
  // Mermaid has one set of settings, so diagrams take turns.
  const drawn = queue.then(() => draw(source, isDark))
  queue = drawn.catch(() => {})
  return drawn
}
