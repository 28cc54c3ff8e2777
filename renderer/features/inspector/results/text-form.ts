import { parseExactly } from '@shared/json-text'

/** Indentation grows with the square of the nesting, so JSON that swells more than this stays as it is. */
const MOST_GROWTH = 20
const MOST_IMAGES = 12

const MARKDOWN = /^(#{1,6} \S|```|\|? ?:?-{3,}:? ?\|)|\*\*[^\s*][^*\n]{0,200}\*\*|\]\(https?:\/\//m

/** Ends at the punctuation, in either language, that follows an address in prose. */
const ADDRESS = /https?:\/\/[^\s"'<>`\\()[\]{}|，。；！？、（）【】“”]+/g
const IMAGE_ADDRESS = /\.(png|jpe?g|gif|webp|avif|bmp|svg)(?![\w.-])/i
const IMAGE_WORD = /image|img|picture|photo|avatar|thumbnail|screenshot|图|照片/i

/** JSON laid out, with escapes resolved and each number as written. */
export function layOutJson(text: string): string | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined
  try {
    const laidOut = JSON.stringify(parseExactly(text, /\d/), null, 2)
    return laidOut.length > text.length * MOST_GROWTH ? undefined : laidOut
  } catch {
    return undefined
  }
}

export const looksLikeMarkdown = (text: string) => MARKDOWN.test(text)

/** Addresses that name an image file, come just after a word for one, or are all that the text holds. */
export function imageAddresses(text: string): string[] {
  const found = new Set<string>()
  for (const { 0: match, index } of text.matchAll(ADDRESS)) {
    const address = match.replace(/[.,;:!?*]{1,4}$/, '')
    const url = URL.parse(address)
    if (!url) continue
    const lead =
      text
        .slice(Math.max(0, index - 24), index)
        .split(/\n|",/)
        .at(-1) ?? ''
    const isAlone = match.length === text.trim().length
    if (isAlone || IMAGE_ADDRESS.test(url.pathname + url.search) || IMAGE_WORD.test(lead)) found.add(address)
    if (found.size === MOST_IMAGES) break
  }
  return [...found]
}
