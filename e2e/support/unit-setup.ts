import fc from 'fast-check'

fc.configureGlobal({ seed: Number(process.env.PARLEY_SEED ?? 20270102) })
