// All that is scripted: what a person would type into mcp.json, press in the window and do in the browser.
import assert from 'node:assert/strict'
import { toProblem } from '@shared/problem'
import { fieldsOf, initialEntry, readField } from '../../renderer/features/approvals/form/fields'

const NAME = 'suite'
const MOST_SIGN_INS = 5

/** Where Parley must refuse, and what it must say. The suite alone would also accept a crash. */
const REFUSALS = {
  'auth/scope-retry-limit': 'sign-in-scope-refused',
  'auth/resource-mismatch': 'sign-in-wrong-resource',
  'auth/iss-supported-missing': 'sign-in-wrong-issuer',
  'auth/iss-wrong-issuer': 'sign-in-wrong-issuer',
  'auth/iss-unexpected': 'sign-in-wrong-issuer',
  'auth/iss-normalized': 'sign-in-wrong-issuer',
  'auth/metadata-issuer-mismatch': 'sign-in-wrong-issuer',
}

/** The mock issuers approve at once, by redirecting. */
export async function browse(url) {
  await (await fetch(url)).text()
}

function entryFor({ name, url, context }) {
  const oauth = {
    clientId: context.client_id,
    clientSecret: context.client_secret,
    privateKey: context.private_key_pem,
    signingAlgorithm: context.signing_algorithm,
    grantType: name.startsWith('auth/client-credentials') ? 'client_credentials' : undefined,
    // The suite expects this very address as the client ID, and nobody fetches it.
    clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
  }
  return { enabled: true, transport: 'auto', url, oauth }
}

/** The form as the window fills it in, with any required box ticked. */
function fillIn(schema) {
  const values = fieldsOf(schema).map((field) => [
    field.name,
    readField(field, initialEntry(field) ?? (field.required || undefined)).value,
  ])
  return Object.fromEntries(values.filter(([, value]) => value !== undefined))
}

const argumentsFor = ({ properties = {}, required = [] }) =>
  Object.fromEntries(required.map((name) => [name, properties[name].type === 'number' ? 2 : 'text']))

export async function playScenario(host, scenario) {
  async function press(name, input) {
    const answer = await host.call(name, input)
    assert(answer.ok, JSON.stringify(answer))
    return answer.value
  }
  host.hub.subscribe(({ event }) => {
    if (event?.type !== 'request' || event.request.kind !== 'form') return
    const decision = { kind: 'submit', content: fillIn(event.request.schema) }
    setImmediate(() => press('requests.decide', { id: event.request.id, decision }))
  })
  await press('secrets.keepIn', 'memory')
  host.servers.sync({ [NAME]: entryFor(scenario) })
  const server = host.servers.get(NAME)

  /** Gives the problem that stops the person, if one does. */
  async function callTools() {
    await server.settled()
    const { state, tools } = server.view
    if (state.kind === 'failed') return state.diagnosis.problem
    // This scenario's server lists a tool, and has no way to call one.
    if (scenario.name === 'json-schema-ref-no-deref') return assert.equal(tools.length, 1)
    const calls =
      scenario.context.toolCalls ??
      tools.map(({ name, inputSchema }) => ({ name, arguments: argumentsFor(inputSchema) }))
    const signal = new AbortController().signal
    const results = calls.map((call) =>
      server.callTool(call.name, call.arguments, { callId: call.name, signal }),
    )
    return Promise.all(results).then(() => undefined, toProblem)
  }

  let problem = await callTools()
  for (let count = 0; problem && count < MOST_SIGN_INS; count++) {
    if ((await press('signIn.status', NAME)).stage !== 'needed') break
    await press('signIn.start', NAME)
    problem = (await press('signIn.status', NAME)).problem
    if (problem) break
    problem = await callTools()
  }
  // The suite checks the headers of only those methods that it sees.
  if (scenario.name === 'http-standard-headers') {
    await press('catalog.list', { server: NAME, of: 'resources' })
    await press('catalog.list', { server: NAME, of: 'prompts' })
    await press('resources.read', { server: NAME, uri: 'file:///path/to/file%20name.txt' })
    await press('prompts.get', { server: NAME, name: 'test_prompt', values: {} })
  }
  assert.equal(problem?.code, REFUSALS[scenario.name], JSON.stringify(problem))
}
