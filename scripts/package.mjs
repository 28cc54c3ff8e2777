import { buildInstallers, ensurePackage } from './steps/package.mjs'
import { main } from './steps/run.mjs'

await main(async (args) => {
  if (args.join(' ') === '--dir') console.log(await ensurePackage())
  else await buildInstallers(args)
})
