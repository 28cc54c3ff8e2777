import type { Explanations } from './phrase'

export const serverProblems = {} satisfies Explanations
