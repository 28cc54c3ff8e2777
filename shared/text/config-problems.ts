import type { Explanations } from './phrase'

export const configProblems = {} satisfies Explanations
