import type { Explanations } from './phrase'

export const transferProblems = {} satisfies Explanations
