import type { Explanations } from './phrase'

export const installProblems = {} satisfies Explanations
