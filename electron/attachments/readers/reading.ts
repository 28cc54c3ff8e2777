import { LIMITS } from '@shared/attachment-limits'
import { ProblemError, type Problem } from '@shared/problem'

export interface Reading {
  text: string
  /** What the person should know was left out. */
  notes: Problem[]
}

export interface ReadOptions {
  /** Decides what files leave to the system: the short date of a spreadsheet, and the legacy encoding of text. */
  locale: string
  /** Where the character maps for PDFs are. */
  cMapFolder: string
  onProgress(share: number): void
}

export function checkLength(characters: number) {
  if (characters <= LIMITS.characters) return
  const values = { count: LIMITS.characters.toLocaleString('en') }
  throw new ProblemError({ code: 'attachment-too-long', values })
}

export const paragraphs = (blocks: (string | undefined)[]) =>
  blocks.filter((block) => block?.trim()).join('\n\n')
