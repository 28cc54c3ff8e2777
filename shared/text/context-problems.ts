import type { Explanations } from './phrase'

export const contextProblems = {} satisfies Explanations
