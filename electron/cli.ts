import { runCommand } from './commands/run-command'

/** The packaged app is started as `--cli -- COMMAND`. Chromium leaves alone what follows `--`. */
function fromArguments() {
  const at = process.argv.indexOf('--cli')
  return process.argv.slice(at < 0 ? 2 : at + (process.argv[at + 1] === '--' ? 2 : 1))
}

// In Electron the arguments come through the environment, because Chromium would take some for its own.
const args = process.versions.electron && process.env.PARLEY_CLI_ARGS
const words = args ? (JSON.parse(args) as string[]) : fromArguments()

const openHost = async () => (await import('./platform/headless')).openHeadlessHost(__dirname)

void runCommand(words, openHost).then(({ output, ok }) => {
  process.stdout.write(`${JSON.stringify(output, null, 2)}\n`, () => process.exit(ok ? 0 : 1))
})
