import type { Problem, ProblemCode } from '@shared/problem'
import { runtimeMissing } from './runtimes'

/** What runtimes and package managers print when they fail. The first match wins; its groups fill the text. */
const SIGNS: [ProblemCode, RegExp][] = [
  ['server-script-missing', /Cannot find module '(?<path>(?:\/|[A-Za-z]:\\)[^'\n]*)'/],
  ['server-script-missing', /can't open file '(?<path>[^'\n]*)'/],
  ['server-script-missing', /Unable to access jarfile (?<path>.*)/],
  ['server-script-missing', /Failed to spawn: `?(?<path>[^`\n]*)/],
  ['server-node-module-missing', /Cannot find (?:module|package) '(?<module>[^'\n]*)'/],
  // Version 2 of Python's `mcp` dropped these, and httpx, which servers written for version 1 count on.
  [
    'server-python-sdk-newer',
    /'Server' object has no attribute '(?:list_\w+|call_tool|read_resource|get_prompt)'/,
  ],
  ['server-python-sdk-newer', /No module named 'mcp\.server\.fastmcp/],
  ['server-python-sdk-newer', /[\\/]archive-v\d[\\/][^]{0,400}No module named 'httpx'/],
  ['server-python-mismatch', /cannot import name '\w+' from '(?<module>\w+)/],
  ['server-python-mismatch', /No module named '(?<module>mcp)\.\w/],
  ['server-python-module-missing', /No module named '?(?<module>[\w.-]+)/],
  // uv reports a mirror that turns it away as a missing package, with this hint.
  ['server-registry-unreachable', /hint: An index[^]{0,300}\b40[13]\b/],
  ['server-package-missing', /npm (?:error|ERR!) 404 +(?:The requested resource )?'(?<name>[^'\n]*)'/],
  ['server-package-missing', /No matching (?:version|distribution) found for (?<name>\S*[^\s.])/],
  ['server-package-missing', /Because\s+(?<name>\S+)\s+was\s+not\s+found\s+in\s+the\s+package\s+registry/],
  ['server-package-missing', /pull access denied for (?<name>[^\s,]+)/],
  [
    'server-registry-certificate',
    /npm (?:error|ERR!) code \w*(?:CERT|UNABLE_TO_VERIFY)|invalid peer certificate/,
  ],
  [
    'server-registry-unreachable',
    /npm (?:error|ERR!) (?:network|code (?:ECONN\w+|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|E40[37]|E5\d\d))/,
  ],
  [
    'server-registry-unreachable',
    /Failed to (?:fetch|download):? `?https?:|Request failed after \d+ retries/,
  ],
  [
    'server-docker-stopped',
    /Cannot connect to the Docker daemon|failed to connect to the docker API|error during connect/,
  ],
  [
    'server-directory-missing',
    /^error: .* \(os error [23]\)$|None of the specified directories are accessible/m,
  ],
  [
    'server-variable-needed',
    /\b(?<name>[A-Z][A-Z\d]{0,30}_[A-Z\d_]{1,60})['"`]? (?:env(?:ironment)? var(?:iable)? )?(?:is )?(?:not set|required|missing|must be set)/,
  ],
  ['server-variable-needed', /KeyError: '(?<name>[A-Z][A-Z\d]*_[A-Z\d_]+)'/],
  ['server-runtime-old', /npm (?:warn|WARN|error|ERR!) (?:code )?EBADENGINE|requires a different Python/],
]

const PROGRAM_MISSING = [
  /env: ['‘]?(?<program>[\w.-]+)['’]?: No such file/,
  /(?:sh|\d): (?<program>[\w.-]{1,60}): (?:command )?not found$/m,
  /'(?<program>[^'\n]{1,60})' is not recognized as an internal/,
  // The stand-in that Windows puts on the PATH to advertise its store.
  /(?<program>Python) was not found; run without arguments/,
]

/** The cause of a failed start, where the end of the server's stderr names one. */
export function causeInOutput(stderr: string, platform: NodeJS.Platform): Problem | undefined {
  for (const [code, sign] of SIGNS) {
    const match = sign.exec(stderr)
    if (match) return { code, values: { ...match.groups } }
  }
  const program = PROGRAM_MISSING.map((sign) => sign.exec(stderr)?.groups?.program).find(Boolean)
  return program ? runtimeMissing(program, platform) : undefined
}

/** Why a program that is still running has not answered. */
export function causeOfSilence(output: { stdout: string; stderr: string }, seconds: number): Problem {
  const listening = /(?:running|listening|serving|started) (?:on|at):? (?<url>https?:\/\/\S+)/i
  const url = listening.exec(`${output.stdout}\n${output.stderr}`)?.groups?.url
  if (url) return { code: 'server-listens-on-http', values: { url } }
  return output.stdout
    ? { code: 'server-not-mcp', detail: output.stdout }
    : { code: 'server-no-answer', values: { seconds } }
}
