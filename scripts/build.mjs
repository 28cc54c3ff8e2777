import { ensureBuild } from './steps/build.mjs'
import { main } from './steps/run.mjs'

await main(ensureBuild)
