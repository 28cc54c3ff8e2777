import { delimiter, join } from 'node:path'
import { cacheFolder } from './folders.mjs'

export const inInterop = (...parts) => join(cacheFolder(), 'interop', ...parts)

/** The working copy of e2e/interop/servers, with each server's dependencies. */
export const inServers = (...parts) => inInterop('servers', ...parts)

export const modelFile = inInterop('model', 'smollm2-1.7b-instruct-q8_0.gguf')

/** Puts the installed programs first on the PATH, and keeps what they download in the cache folder. */
export function interopEnvironment() {
  // conda's layouts for Unix and for Windows.
  const programs = ['bin', '.', 'Library/bin'].map((folder) => inInterop('programs', folder))
  return {
    PATH: [...programs, process.env.PATH].join(delimiter),
    UV_CACHE_DIR: inInterop('uv'),
    // npm run sets the lower-case name, which would outrank the other.
    npm_config_cache: inInterop('npm'),
    GOPATH: inInterop('go'),
    GOCACHE: inInterop('go', 'build'),
  }
}
