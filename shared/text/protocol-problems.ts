import type { Explanations } from './phrase'

export const protocolProblems = {} satisfies Explanations
