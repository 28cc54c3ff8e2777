import { realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import fc from 'fast-check'
import { SEED } from './seed'

fc.configureGlobal({ seed: SEED })

// On macOS the temporary folder is behind a link, and on Windows it may have a short name such as RUNNER~1.
process.env.TMPDIR = process.env.TEMP = realpathSync.native(tmpdir())
