import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inProject } from './folders.mjs'
import { whenStale } from './freshness.mjs'
import { inInterop, inServers, interopEnvironment, modelFile } from './interop-folders.mjs'
import { once } from './lock.mjs'
import { runStep } from './run.mjs'

const programs = ['uv=0.12.21', 'python=3.12', 'go-nocgo=1.26.3', 'llama.cpp=9222']

const step = (title, command, args, options) =>
  runStep(title, command, args, { env: interopEnvironment(), ...options })

export function ensurePrograms() {
  const prefix = inInterop('programs')
  const stamp = join(prefix, programs.join(' '))
  const args = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...programs]
  const install = async () => {
    rmSync(prefix, { recursive: true, force: true })
    await step('Installing uv, Python, Go and llama.cpp with micromamba', 'micromamba', args)
    writeFileSync(stamp, '')
  }
  return once(prefix, () => existsSync(stamp), install)
}

export function ensureServers() {
  const source = inProject('e2e', 'interop', 'servers')
  const files = { inputs: [source], outputs: [inServers('go')], stamp: inServers('.stamp') }
  return whenStale(files, async () => {
    rmSync(inServers(), { recursive: true, force: true })
    cpSync(source, inServers(), { recursive: true })
    for (const name of ['python-1', 'python-2', 'weather']) {
      await step(`Installing the ${name} server's packages`, 'uv', ['sync', '-q'], { cwd: inServers(name) })
    }
    // npm is a batch file on Windows, hence the shell.
    await step('Installing fastmcp', 'npm install --no-audit --no-fund --loglevel=error', [], {
      cwd: inServers('node'),
      shell: true,
    })
    await step('Building the Go server', 'go', ['build'], { cwd: inServers('go') })
  })
}

export function ensureModel() {
  const script = inProject('e2e', 'interop', 'model', 'convert.py')
  const downloads = inInterop('model', 'downloads')
  const partial = join(downloads, 'model.gguf')
  const convert = async () => {
    mkdirSync(downloads, { recursive: true })
    await step('Downloading and converting the model (3.4 GB)', 'uv', ['run', script, partial, downloads])
    renameSync(partial, modelFile)
    rmSync(downloads, { recursive: true })
  }
  return once(modelFile, () => existsSync(modelFile), convert)
}
