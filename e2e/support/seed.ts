export const SEED = Number(process.env.PARLEY_SEED ?? 20270102)
