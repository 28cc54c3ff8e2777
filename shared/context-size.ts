/** Tokens that tool lists and results are sized for when a model's context size is not known. */
export const ASSUMED_CONTEXT = 64_000

/** The share of a known context at which older turns are compacted. */
export const COMPACT_AT = 0.8
