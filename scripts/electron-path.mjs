import { main } from './steps/run.mjs'
import { ensureRuntime } from './steps/runtime.mjs'

await main(async () => console.log((await ensureRuntime()).executable))
