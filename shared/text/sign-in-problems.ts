import type { Explanations } from './phrase'

export const signInProblems = {} satisfies Explanations
