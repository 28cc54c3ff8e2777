import type { Explanations } from './phrase'

export const builtInProblems = {} satisfies Explanations
