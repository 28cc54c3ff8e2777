import { button, expect, say, untilIdle } from '../support/chat'
import { gate } from '../support/gate'
import { startScriptedModel } from '../support/scripted-model'
import { encoders } from '../support/scripted-model/encoders'
import { isFull } from './support/form'
import { expectWorking, test } from './support/unsound'

const never = new Promise(() => {})
const PAGE = '<!doctype html><title>Sign in to the network</title><script>alert(1)</script>'
const BROKE_OFF = 'broke off before its end'

/** A stream of `text` and one call. It lacks its end, and `spoil` gets it as one text. */
function unfinished(api, text, spoil) {
  let wire = ''
  const encoder = encoders[api]((event) => (wire += `data: ${JSON.stringify(event)}\n\n`), {}, {})
  encoder.text(text)
  encoder.call({ id: 'cut', name: 'mcp__notes__work', arguments: '{"mark":"must not run"}' })
  return [spoil(wire)]
}

const midArguments = (wire) => wire.slice(0, wire.indexOf('not run'))
const nested = `${'['.repeat(100_000)}${']'.repeat(100_000)}`

/** What the provider does after saying `text`, if it says anything, and what the person is then told. */
const faults = (api, text, shown?) => ({
  'stalls before its headers': [{ status: 200, hold: never }, 'Stopped'],
  'stalls in the text': [{ text, hold: never }, 'Stopped', text],
  'drops the connection in the text': [{ text, hold: shown, cut: 'reset' }, BROKE_OFF, text],
  'ends in the arguments': [{ events: unfinished(api, text, midArguments) }, BROKE_OFF, text],
  'ends after whole arguments': [{ events: unfinished(api, text, String) }, BROKE_OFF, text],
  'stalls in the arguments': [{ events: unfinished(api, text, midArguments), hold: never }, 'Stopped', text],
  'nests without end': [
    { events: unfinished(api, text, (wire) => wire.replace('"cut"', nested)) },
    'nested too deeply',
    text,
  ],
  'goes on with a web page': [
    { events: unfinished(api, text, (wire) => wire + `data: ${PAGE}\n\n`.repeat(2)) },
    'cannot be read',
    text,
  ],
  'answers with a web page': [{ body: PAGE }, 'answered with a web page'],
  'refuses with a web page': [{ status: 403, body: PAGE }, 'Sign in to the network'],
})

const SHORT_FORM = [
  'drops the connection in the text',
  'ends in the arguments',
  'stalls in the arguments',
  'answers with a web page',
]

const settingsWith = (model, more) => ({
  language: 'en',
  providers: { local: { baseUrl: model.baseUrl, models: ['m'], ...more } },
})

for (const api of isFull ? Object.keys(encoders) : ['openai-chat']) {
  test(`${api}: a broken answer names its cause, keeps its text and runs nothing`, async ({
    parley,
    unsound,
  }) => {
    const model = await startScriptedModel({ api })
    const settings = settingsWith(model, { api })
    const { page } = await parley.launch({ settings, mcp: { notes: unsound.stdio() } })
    const answer = page.getByRole('article').last()
    const said = []

    for (const name of isFull ? Object.keys(faults(api, '')) : SHORT_FORM) {
      await test.step(name, async () => {
        const shown = gate()
        const [step, cause, text] = faults(api, `Before it ${name}`, shown.opened)[name]
        const asked = model.requests.length + 1
        model.reply(step)
        await say(page, 'Try it')
        await expect.poll(() => model.requests.length).toBe(asked)
        if (text) await expect(answer).toContainText(text)
        if (text) said.push(text)
        shown.open()
        const stalls = step.hold === never
        if (stalls) await button(page, 'Stop').click()
        await expect(answer).toContainText(cause)
        await untilIdle(page)
        if (stalls) await expect.poll(() => model.exchanges.at(-1).aborted).toBe(true)
        expect(model.requests).toHaveLength(asked)
      })
    }

    const next = isFull ? (await parley.restart()).page : page
    expect(unsound.received()).toEqual([])
    const marks = await expectWorking(next, model, ['notes'], 'all')
    expect(unsound.received()).toEqual(marks)
    for (const text of said) expect(JSON.stringify(model.requests.at(-1))).toContain(text)
    await model.close()
  })
}

if (isFull) {
  test('a provider that stays silent is given up on', async ({ parley, model }) => {
    const { page } = await parley.launch({ settings: settingsWith(model, { idleSeconds: 1 }) })
    model.reply({ hold: never })
    await say(page, 'Try it')
    await expect(page.getByRole('article').last()).toContainText('1 seconds')
    await untilIdle(page)
  })
}
