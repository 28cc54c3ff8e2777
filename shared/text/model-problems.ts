import type { Explanations } from './phrase'

export const modelProblems = {} satisfies Explanations
