import { button, cards, expect, goTo, say, settingsFor, untilIdle } from '../support/chat'
import { openServer, row } from '../support/servers'
import { isFull } from './support/form'
import { callTo, expectWorking, test } from './support/unsound'

const TRANSPORTS = ['stdio', 'http']
const SILENT = 'did not answer within'
const LOST = /connection to (the server was lost|\S+ failed)/
const GARBLED = 'does not follow the protocol'
const STRANGER = 'does not answer like an MCP server'

/** The method, the fault, and what the server's row then says over stdio and, if that differs, over HTTP. */
const AT_START = [
  ['initialize', 'hang', SILENT],
  ['initialize', 'die', 'code 3', LOST],
  ['initialize', 'broken', STRANGER, LOST],
  ['initialize', 'deep', STRANGER],
  ['tools/list', 'twice', '1 tool'],
  ['tools/list', 'deep', '1 tool'],
  ['tools/list', 'page', '1 tool'],
  ...(isFull
    ? [
        ['initialize', 'flood', SILENT],
        ['initialize', 'twice', '1 tool'],
        ['tools/list', 'hang', SILENT],
        ['tools/list', 'die', 'code 3', LOST],
        ['tools/list', 'flood', SILENT],
        ['tools/list', 'broken', GARBLED, LOST],
        ['tools/list', 'huge', 'limit of 64 MB'],
      ]
    : []),
]

/** The fault, and what the call's card then says. One that says `Stopped` would have gone on for ever. */
const IN_CALLS = [
  ['flood', 'Stopped'],
  ['hang', 'Stopped'],
  ['die', 'code 3', LOST],
  ['twice', 'Done'],
  ['broken', GARBLED, LOST],
  ['deep', 'Parts of the result are malformed'],
  ...(isFull ? [['huge', 'limit of 64 MB']] : []),
]

/** The short form plays each row over one transport, and takes them in turn. */
const overTransports = ([stdio, http = stdio], index) =>
  Object.entries({ stdio, http }).filter((_, which) => isFull || which === index % 2)

test('servers that fail as they start name the cause, and hinder no other', async ({
  parley,
  model,
  unsound,
}) => {
  const cases = AT_START.flatMap(([at, fault, ...causes], index) =>
    overTransports(causes, index).map(([transport, cause]) => ({
      name: `${transport}-${at.slice(-4)}-${fault}`,
      entry: { ...unsound[transport]({ at, fault }), startTimeout: cause === SILENT ? 2 : undefined },
      cause,
    })),
  )
  const mcp = { sound: unsound.stdio(), ...Object.fromEntries(cases.map(({ name, entry }) => [name, entry])) }
  const { page } = await parley.launch({ settings: settingsFor(model), mcp })
  await goTo(page, 'Servers')
  for (const { name, cause } of cases)
    await expect.soft(row(page, name)).toContainText(cause, { timeout: 90_000 })

  await openServer(page, 'stdio-list-page')
  await expect(page.getByText('the list goes on past 1000 pages')).toBeVisible()
  await button(page, 'All servers').click()
  await openServer(page, 'http-list-deep')
  await expect(page.getByText('nested more than 128 levels deep')).toBeVisible()

  await button(page, 'New chat').first().click()
  const marks = await expectWorking(page, model, ['sound', 'stdio-list-page', 'http-list-deep'], 'the start')
  expect(unsound.received()).toEqual(marks)
})

test('a call that fails names the cause, runs once, and leaves the chat usable', async ({
  parley,
  model,
  unsound,
}) => {
  const mcp = { stdio: unsound.stdio(), http: unsound.http(), brief: { ...unsound.stdio(), callTimeout: 1 } }
  const { page } = await parley.launch({ settings: settingsFor(model), mcp })
  await expect(button(page, /^Tools: 3/)).toBeVisible()
  const sent = []

  async function fail(server, fault, cause) {
    const mark = `${server} ${fault}`
    model.reply({ text: `Trying ${mark}.`, calls: [callTo(server, mark, fault)] })
    if (cause !== 'Stopped') model.reply({ text: 'Noted.' })
    await say(page, 'Try it')
    const card = cards(page, /work/).filter({ hasText: mark }).last()
    await expect(card).toContainText('Needs approval')
    expect(unsound.received()).toEqual(sent)
    await button(card, 'Allow once').click()
    sent.push(mark)
    await expect.poll(unsound.received).toEqual(sent)
    if (fault === 'flood') await expect(card).toContainText(/\d{3}$/)
    if (cause === 'Stopped') await button(page, 'Stop').click()
    await expect(card).toContainText(cause)
    await untilIdle(page)
  }

  for (const [index, [fault, ...causes]] of IN_CALLS.entries()) {
    await test.step(fault, async () => {
      for (const [transport, cause] of overTransports(causes, index)) await fail(transport, fault, cause)
      if (isFull) sent.push(...(await expectWorking(page, model, TRANSPORTS, fault)))
    })
  }
  if (isFull) await fail('brief', 'hang', 'silent for 1 seconds')
  sent.push(...(await expectWorking(page, model, TRANSPORTS, 'all')))

  const { messages } = model.requests.at(-1)
  expect(JSON.stringify(messages)).not.toContain('Second')
  expect(messages.filter(({ role }) => role === 'tool')).toHaveLength(sent.length)
  if (isFull) {
    const restarted = await parley.restart()
    sent.push(...(await expectWorking(restarted.page, model, TRANSPORTS, 'a restart')))
    expect(model.requests.at(-1).messages.slice(0, messages.length)).toEqual(messages)
  }
  expect(unsound.received()).toEqual(sent)
})
