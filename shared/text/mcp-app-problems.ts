import type { Explanations } from './phrase'

export const mcpAppProblems = {} satisfies Explanations
