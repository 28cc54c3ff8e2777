import { ProblemError } from '@shared/problem'

export const unwritable = (path: string, cause: unknown) =>
  new ProblemError({ code: 'file-unwritable', values: { path }, detail: String(cause) }, { cause })
