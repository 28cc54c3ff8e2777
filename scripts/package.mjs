import { ensureBuild } from './steps/build.mjs'
import { ensurePackage, runBuilder } from './steps/package.mjs'
import { main } from './steps/run.mjs'

await main(async (args) => {
  // Installers are made for Windows and macOS. On Linux the folder is the package.
  const wantsFolder = args.length === 0 ? process.platform === 'linux' : args.join(' ') === '--dir'
  if (wantsFolder) return console.log(await ensurePackage())
  await ensureBuild()
  await runBuilder(args)
})
