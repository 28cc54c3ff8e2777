import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  button,
  cards,
  ERAS,
  expect,
  goTo,
  say,
  settingsFor,
  test,
  toolResults,
  untilIdle,
} from './support/chat'

const SECRET = 'sk-planted-0123456789abcdef'

for (const era of ERAS) {
  test(`tool permissions and the audit, ${era}`, async ({ parley, model, fixtureServer }) => {
    const server = await fixtureServer({ era })
    const entry = { ...server.entry, env: { ...server.entry.env, API_KEY: SECRET } }
    let { app, page } = await parley.launch({ settings: settingsFor(model), mcp: { fixture: entry } })
    const ready = () => expect(button(page, /^Tools: [1-9]/)).toBeVisible()
    const card = (tool) => cards(page, `fixture: ${tool}`).last()
    await ready()

    async function turn(calls, during = async () => {}, words = 'Next') {
      const count = model.requests.length
      model.reply(
        { calls: calls.map(([name, args]) => ({ name: `fixture__${name}`, arguments: args })) },
        { text: 'Over.' },
      )
      await say(page, words)
      await during()
      await expect.poll(() => model.requests.length).toBe(count + 2)
      await untilIdle(page)
      return toolResults(model.requests.at(-1)).slice(-calls.length)
    }
    const press = (name) => () => button(page, name).click()
    const echo = (text) => ['echo', { text }]

    await test.step('arguments are shown whole, can be edited, and are checked again', async () => {
      const told = await turn(
        [echo('invoice\u202efdp.exe')],
        async () => {
          await expect(card('echo')).toContainText(
            /invoiceU\+202Efdp\.exe.*invisible characters.*no rule of yours/s,
          )
          await button(page, 'Edit arguments').click()
          await page.getByRole('textbox', { name: 'Arguments' }).fill('{"text": 1}')
          await button(page, 'Allow once').click()
          await expect(card('echo').getByRole('alert')).toContainText('/text')
          await page.getByRole('textbox', { name: 'Arguments' }).fill('{"text": "=invoice.pdf"}')
          await button(page, 'Allow once').click()
        },
        'First chat',
      )
      expect(server.received()).toEqual([{ name: 'echo', arguments: { text: '=invoice.pdf' } }])
      expect(told).toEqual([expect.stringContaining('changed the arguments')])
    })

    await test.step('once means once, and the model hears the reason for a denial', async () => {
      const told = await turn([echo('no')], async () => {
        await button(page, 'Add a reason').click()
        await page.getByRole('textbox', { name: 'Reason' }).fill('用另一个文件')
        await button(page, 'Deny').click()
      })
      expect(told).toEqual([expect.stringMatching(/denied.*用另一个文件/)])
      expect(await turn([echo('a'), echo('b')], press('Refuse all'))).toEqual(
        Array(2).fill(expect.stringContaining('denied')),
      )
      expect(server.received()).toHaveLength(1)
    })

    await test.step('a rule for one chat stays in it, and "always" outlasts a restart', async () => {
      await turn([echo('here')], press('Allow for this chat'))
      expect(await turn([echo('unasked')])).toEqual(['unasked'])
      await button(page, 'New chat').click()
      await expect(page.getByRole('log')).toBeHidden()
      await turn([echo('elsewhere')], press('Always allow'), 'Second chat')
      await turn([['about']], press('Always allow'))
      await turn([['add_tool', { name: 'extra' }]], press('Always allow'))
      ;({ app, page } = await parley.restart())
      await ready()
      expect(await turn([echo('still')])).toEqual(['still'])
    })

    await test.step('a changed tool suspends only its own rule, and shows what changed', async () => {
      const count = await button(page, /^Tools: /).textContent()
      await turn([
        ['add_tool', { name: 'echo' }],
        ['add_tool', { name: 'extra' }],
      ])
      await expect(button(page, /^Tools: /)).not.toHaveText(count)
      await goTo(page, 'Permissions')
      await expect(page.getByRole('listitem').filter({ hasText: 'Suspended' })).toHaveText([/echo/, /echo/])
      await button(page, 'Second chat').click()
      await turn([['about'], ['echo', {}]], async () => {
        await expect(card('echo').locator('del').first()).toContainText('Returns the text it is given')
        await expect(card('echo').locator('ins').first()).toContainText('Added while running')
        await button(page, 'Deny').click()
      })
    })

    await test.step('changed launch settings suspend the rest', async () => {
      const changed = { ...entry, args: [...entry.args, 'one-more'] }
      writeFileSync(join(parley.home, 'mcp.json'), JSON.stringify({ mcpServers: { fixture: changed } }))
      await goTo(page, 'Permissions')
      await expect(page.getByRole('listitem').filter({ hasText: 'Suspended' })).toHaveCount(4)
      await button(page.getByRole('listitem', { name: 'add_tool' }), 'Revoke').click()
      await expect(page.getByRole('listitem')).toHaveCount(3)
      await button(page, 'Second chat').click()
      await ready()
      await turn([['about']], async () => {
        await expect(card('about').locator('ins')).toContainText('one-more')
        await expect(card('about')).not.toContainText(SECRET)
        await button(page, 'Allow once').click()
      })
    })

    await test.step('the audit has it all, without the secret, until the chat is deleted', async () => {
      async function exported(label) {
        const filePath = join(parley.home, `export ${Date.now()}`)
        await app.evaluate(
          ({ dialog }, path) => (dialog.showSaveDialog = async () => ({ filePath: path })),
          filePath,
        )
        await button(page, label).click()
        await expect(page.getByText(`Saved to ${filePath}`)).toBeVisible()
        return readFileSync(filePath, 'utf8')
      }
      await goTo(page, 'Audit')
      const lines = await exported('Export JSON Lines')
      expect(lines).toMatch(/API_KEY[\\":]+••••/)
      expect(lines).not.toContain(SECRET)
      expect(
        lines
          .trim()
          .split('\n')
          .slice(0, 6)
          .map((line) => JSON.parse(line)),
      ).toMatchObject([
        {
          tool: 'echo',
          request: { text: 'invoice\u202efdp.exe' },
          edits: { text: '=invoice.pdf' },
          decidedBy: 'person',
          outcome: 'done',
        },
        { decidedBy: 'person', outcome: 'denied', result: '用另一个文件' },
        { outcome: 'denied' },
        { outcome: 'denied' },
        { decidedBy: 'person', outcome: 'done' },
        { decidedBy: 'rule-chat', ruleId: expect.any(String), outcome: 'done' },
      ])
      await page.getByLabel('Outcome').selectOption('denied')
      await expect(page.getByRole('listitem')).toHaveCount(4)
      expect((await exported('Export CSV')).trim().split('\r\n')).toHaveLength(5)

      await button(page, 'First chat').click()
      await button(page, 'Delete chat').click()
      await button(page.getByRole('status').filter({ hasText: 'Deleted' }), 'Close').click()
      await expect(button(page, 'First chat')).toBeHidden()
      await goTo(page, 'Audit')
      await expect(page.getByRole('listitem').first()).toBeVisible()
      await page.getByLabel('Search records').fill('invoice')
      await expect(page.getByText('No record matches')).toBeVisible()
    })

    await test.step('a new rule answers a parallel call too, unless its arguments are being edited', async () => {
      await button(page, 'New chat').click()
      await ready()
      const twice = (name, args) => [
        [name, args],
        [name, args],
      ]
      const allowFirst = () => button(page, 'Allow for this chat').first().click()
      expect(await turn(twice('slow', { ms: 1 }), allowFirst)).toEqual(['Waited 1 ms', 'Waited 1 ms'])
      const failures = () => server.received().filter(({ name }) => name === 'fail')
      const told = await turn(twice('fail', {}), async () => {
        await expect(button(page, 'Edit arguments')).toHaveCount(2)
        await button(card('fail'), 'Edit arguments').click()
        await allowFirst()
        await expect(cards(page, 'fixture: fail').first()).toContainText('Error')
        await expect(card('fail')).toContainText('Needs approval')
        await button(card('fail'), 'Deny').click()
      })
      expect(told).toEqual([expect.stringContaining('on purpose'), expect.stringContaining('denied')])
      expect(failures()).toHaveLength(1)
    })
  })
}
