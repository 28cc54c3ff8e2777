import { runCommand } from './commands/run-command'

// In Electron the arguments come through the environment, because Chromium would take some for its own.
const args = process.versions.electron && process.env.PARLEY_CLI_ARGS
const words = args ? (JSON.parse(args) as string[]) : process.argv.slice(2)

const openHost = async () => (await import('./platform/headless')).openHeadlessHost(__dirname)

void runCommand(words, openHost).then(({ output, ok }) => {
  process.stdout.write(`${JSON.stringify(output, null, 2)}\n`, () => process.exit(ok ? 0 : 1))
})
