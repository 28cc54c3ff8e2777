import { resolve } from 'node:path'
import { nodeEntry } from './fixtures/launch'
import {
  button,
  catchOpenedUrls,
  composer,
  ERAS,
  expect,
  goTo,
  say,
  settingsFor,
  test,
  throughChat,
  toolResults,
} from './support/chat'
import { gate } from './support/gate'

const titled = [
  { const: '#f00', title: 'Red' },
  { const: '#00f', title: 'Blue' },
]

const everyForm = {
  type: 'object',
  required: ['name', 'age'],
  properties: {
    name: { type: 'string', title: 'Name', minLength: 2, pattern: '^[^0-9]+$' },
    email: { type: 'string', title: 'Email', format: 'email' },
    site: { type: 'string', title: 'Site', format: 'uri' },
    day: { type: 'string', title: 'Day', format: 'date' },
    moment: { type: 'string', title: 'Moment', format: 'date-time', default: '2027-01-02T03:04:05Z' },
    age: { type: 'integer', title: 'Years', minimum: 18, maximum: 120 },
    price: { type: 'number', title: 'Price', default: 0 },
    agree: { type: 'boolean', title: 'Agree', default: true },
    plain: { type: 'string', title: 'Plain', enum: ['a', 'b'], default: 'b' },
    titled: { type: 'string', title: 'Titled', oneOf: titled },
    legacy: { type: 'string', title: 'Legacy', enum: ['s', 'l'], enumNames: ['Small', 'Large'] },
    many: {
      type: 'array',
      title: 'Many',
      items: { type: 'string', enum: ['x', 'y', 'z'] },
      maxItems: 2,
      default: ['x'],
    },
    shades: { type: 'array', title: 'Shades', items: { anyOf: titled } },
    lines: { type: 'string', title: 'Lines', default: 'one\ntwo' },
    untouched: { type: 'string', title: 'Untouched' },
  },
}

const oneField = { type: 'object', properties: { note: { type: 'string' } } }
const question = (message) => ({ message, requestedSchema: oneField })
const elicit = (params) => ({ name: 'fixture__elicit', arguments: { params } })

for (const era of ERAS) {
  test(`elicitation, ${era}`, async ({ parley, model, fixtureServer }) => {
    const { entry } = await fixtureServer({ era })
    const { app, page } = await parley.launch({
      settings: settingsFor(model),
      mcp: { fixture: { ...entry, callTimeout: 3 } },
    })
    const opened = await catchOpenedUrls(app)
    await expect(button(page, /^Tools: [1-9]/)).toBeVisible()
    const dialog = page.getByRole('dialog')
    const field = (name) => dialog.getByLabel(name, { exact: true })
    const answer = async (params, during) =>
      JSON.parse(await throughChat(page, model, elicit(params), during))

    await test.step('every kind of field is checked before anything is sent', async () => {
      const result = await answer({ message: 'About you', requestedSchema: everyForm }, async () => {
        await field('Email').fill('li@')
        await field('Years').fill('17')
        await field('y').check()
        await field('z').check()
        await button(dialog, 'Submit').click()
        await expect(dialog.getByRole('alert')).toHaveText([
          'This is required.',
          /email address/,
          'The least is 18.',
          'Choose at most 2.',
        ])
        await expect(field('Name')).toBeFocused()

        await field('Name').fill('R2')
        await field('Email').fill('li@example.com')
        await field('Site').fill('https://example.com/a')
        await field('Day').fill('2027-01-02')
        await field('Years').fill('３０')
        await field('Price').fill('1,234.5')
        await field('Titled').selectOption({ label: 'Blue' })
        await field('Legacy').selectOption({ label: 'Large' })
        await field('x').uncheck()
        await field('Lines').fill(`${await field('Lines').inputValue()}!`)
        await dialog.getByRole('checkbox', { name: 'Red' }).check()
        await button(dialog, 'Submit').click()
        await expect(dialog.getByRole('alert')).toContainText('“Name” must match the pattern ^[^0-9]+$')
        await field('Name').fill('李雷')
        await page.reload()
        await page.waitForTimeout(3500)
        await button(dialog, 'Submit').click()
      })
      expect(result).toEqual({
        action: 'accept',
        content: {
          name: '李雷',
          email: 'li@example.com',
          site: 'https://example.com/a',
          day: '2027-01-02',
          moment: '2027-01-02T03:04:05Z',
          age: 30,
          price: 1234.5,
          agree: true,
          plain: 'b',
          titled: '#00f',
          legacy: 'l',
          many: ['y', 'z'],
          shades: ['#f00'],
          lines: 'one\ntwo!',
        },
      })
    })

    await test.step('declining and cancelling differ, and send nothing that was typed', async () => {
      for (const action of ['Decline', 'Cancel']) {
        const result = await answer(question(action), async () => {
          await field('note').fill('private')
          await button(dialog, action).click()
        })
        expect(result).toEqual({ action: action.toLowerCase() })
      }
    })

    await test.step('a page opens only after consent', async () => {
      const url = 'https://bank.example@www.аpple.example/login?next=1'
      const shown = 'https://bank.example@www.xn--pple-43d.example/login?next=1'
      const visit = { mode: 'url', message: 'Sign in', url, elicitationId: 'one' }
      expect(await answer(visit, () => button(dialog, 'Decline').click())).toEqual({ action: 'decline' })
      const result = await answer(visit, async () => {
        await expect(dialog.getByLabel('Address')).toHaveText(shown)
        await expect(dialog.locator('mark')).toHaveText('www.xn--pple-43d.example')
        await expect(dialog).toContainText(/punycode.*before “@”/s)
        expect(await opened()).toEqual([])
        await button(dialog, 'Open in browser').click()
        if (era === 'modern') await button(dialog, 'Continue').click()
      })
      expect(result).toEqual({ action: 'accept' })
      expect(await throughChat(page, model, elicit({ ...visit, url: 'file:///notes.txt' }))).toContain(
        'Only http and https',
      )
      expect(await opened()).toEqual([shown])
    })
  })
}

test('the queue: order, typing, withdrawal, required pages, floods and muting', async ({ parley, model }) => {
  const raw = nodeEntry(resolve('e2e/fixtures/raw-server.mjs'), '{}')
  const { app, page } = await parley.launch({ settings: settingsFor(model), mcp: { raw, other: raw } })
  const opened = await catchOpenedUrls(app)
  await expect(button(page, 'Tools: 4')).toBeVisible()
  const dialog = page.getByRole('dialog')
  const request = (id, message = id) => ({
    frame: { id, method: 'elicitation/create', params: question(message) },
  })
  const script = (steps, server = 'raw') => ({ name: `${server}__script`, arguments: { steps } })

  await test.step('a dialog that appears under typing takes no keystroke', async () => {
    const typing = gate()
    const asking = script([{ ...request('typing'), awaitReply: 'typing' }], 'other')
    model.reply(
      { calls: [script([], 'other')] },
      { hold: typing.opened, calls: [asking] },
      { text: 'Heard.' },
    )
    await say(page, 'Ask me')
    await button(page, 'Allow for this chat').click()
    await composer(page).pressSequentially('ye')
    typing.open()
    await expect(button(dialog, 'Submit')).toBeEnabled()
    for (const key of ['s', 'Enter', 'Space', 'y', 'Enter']) await page.keyboard.press(key)
    await expect(composer(page)).toHaveValue('yes y')
    await button(dialog, 'Decline').click()
    await expect(page.getByRole('log')).toContainText('Heard.')
    expect(JSON.parse(toolResults(model.requests[2])[1])).toMatchObject([{ result: { action: 'decline' } }])
  })

  await test.step('a request that its server withdraws closes its dialog', async () => {
    const cancel = { frame: { method: 'notifications/cancelled', params: { requestId: 'gone' } } }
    const steps = [
      request('gone'),
      { ...request('next'), awaitReply: 'next' },
      cancel,
      { ...request('last'), awaitReply: 'last' },
    ]
    await throughChat(page, model, script(steps), async () => {
      await expect(dialog).toContainText(/1 more.*gone/s)
      await button(dialog, 'Decide later').click()
      await expect(dialog).toContainText('next')
      await button(dialog, 'Cancel').click()
      await expect(dialog).toContainText('last')
      await button(page, '1 waiting for you').click()
      await expect(dialog).toContainText('last')
      await button(dialog, 'Cancel').click()
    })
  })

  await test.step('a call that needs a page first is sent again once the person is done there', async () => {
    const elicitations = [
      { mode: 'url', message: 'Connect', url: 'https://example.com/connect', elicitationId: 'e' },
    ]
    const told = await throughChat(
      page,
      model,
      { name: 'raw__gated', arguments: { elicitations } },
      async () => {
        await button(dialog, 'Open in browser').click()
        await expect(dialog).toContainText('Finish in your browser')
        await button(dialog, 'Continue').click()
      },
    )
    expect([told, await opened()]).toEqual(['Through', ['https://example.com/connect']])
  })

  await test.step('requests from two chats wait in order, marked, and call for attention', async () => {
    await app.evaluate(({ BrowserWindow, Notification }) => {
      globalThis.notified = []
      BrowserWindow.getAllWindows()[0].isFocused = () => false
      Notification.prototype.show = function () {
        globalThis.notified.push(this.body)
      }
    })
    for (const server of ['raw', 'other']) {
      await button(page, 'New chat').click()
      await expect(page.getByRole('log')).toBeHidden()
      model.reply({
        calls: [script([{ ...request(server, `From ${server}`), awaitReply: server }, { exit: 1 }], server)],
      })
      await say(page, `Chat with ${server}`)
      await button(page, 'Allow once').click()
      await expect(dialog).toContainText(`in “Chat with ${server}”`)
      await button(dialog, 'Decide later').click()
    }
    await expect(
      page.getByRole('navigation', { name: 'Chats' }).getByRole('img', { name: 'Waiting for you' }),
    ).toHaveCount(2)
    expect(await app.evaluate(() => globalThis.notified)).toContain('raw has a question for you.')
    await button(page, '2 waiting for you').click()
    model.reply({ text: 'Gone.' }, { text: 'Gone.' })
    for (const server of ['raw', 'other']) {
      await expect(dialog).toContainText(`From ${server}`)
      await button(dialog, 'Cancel').click()
    }
    await expect(page.getByRole('img', { name: 'Answering' })).toHaveCount(0)
  })

  await test.step('a flood is refused, and muting ends it', async () => {
    const flood = Array.from({ length: 80 }, (_, at) => request(`flood ${at}`))
    const steps = [...flood, { awaitReply: 'flood 79' }, { awaitReply: 'flood 0' }]
    const told = await throughChat(page, model, script(steps), async () => {
      await expect(button(page, '50 waiting for you')).toBeVisible()
      await button(dialog, 'Mute this server').click()
    })
    expect(JSON.parse(told)).toMatchObject([
      { error: { message: expect.stringContaining('60 a minute') } },
      { result: { action: 'decline' } },
    ])
    await goTo(page, 'Permissions')
    await expect(
      page.getByRole('group', { name: 'raw' }).getByRole('switch', { name: 'Muted' }),
    ).toBeChecked()
  })
})
