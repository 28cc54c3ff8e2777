// What the suite starts for each scenario. It hands the scenario to the driver, since one Electron is far
// quicker than sixty.
import { request } from 'node:http'

const { PARLEY_DRIVER, MCP_CONFORMANCE_SCENARIO, MCP_CONFORMANCE_CONTEXT = '{}' } = process.env
const context = JSON.parse(MCP_CONFORMANCE_CONTEXT)

request(PARLEY_DRIVER, { method: 'POST', agent: false }, (response) => {
  process.exitCode = response.statusCode === 200 ? 0 : 1
  response.pipe(process.stderr)
}).end(JSON.stringify({ name: MCP_CONFORMANCE_SCENARIO, url: process.argv.at(-1), context }))
