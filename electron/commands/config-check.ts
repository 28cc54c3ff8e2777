import { readFile } from 'node:fs/promises'
import { ProblemError } from '@shared/problem'
import { checkConfig } from '../config/import/check'
import type { Command } from './command'

export const configCheck: Command = async ([path = '']) => {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new ProblemError({ code: 'file-unreadable', values: { path }, detail: String(error) })
  })
  const output = checkConfig(bytes)
  return { output, ok: !('error' in output) }
}
