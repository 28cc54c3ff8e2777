import { inServers } from '../../scripts/steps/interop-folders.mjs'
import { button, cards, expect } from '../support/chat'
import { attachResource, sendPrompt } from './support/catalog'
import { answerByHand, connect, offered, test } from './support/interop'
import { startProgram } from './support/local-services'

const command = inServers('go', 'gopher')

const entries = {
  stdio: async () => ({ command }),
  HTTP: async (keep) => ({ url: await keep(startProgram(command, [])) }),
}

for (const [transport, entryFor] of Object.entries(entries)) {
  test(`Go's SDK over ${transport}`, async ({ page, model, call, keep }) => {
    await connect(page, { gopher: await entryFor(keep) })

    expect(JSON.parse(await call('gopher__divide', { dividend: 84, divisor: 2 }))).toEqual({ quotient: 42 })
    expect(offered(model.requests[0], 'gopher')).toEqual(['divide', 'interview'])
    expect(await call('gopher__divide', { dividend: 1, divisor: 0 })).toContain('cannot divide by zero')
    await expect(cards(page, 'divide').last()).toContainText('Error')

    // The two questions come in no fixed order.
    async function answerBoth() {
      const form = page.getByRole('dialog').getByLabel('nickname')
      const answerForm = async () => {
        await form.fill('阿福')
        await button(page, 'Submit').click()
      }
      const answers = [answerForm, () => answerByHand(page, '你好')]
      await expect(form.or(button(page, 'Answer myself'))).toBeVisible()
      for (const answer of (await form.isVisible()) ? answers : answers.toReversed()) await answer()
    }
    expect(await call('gopher__interview', {}, answerBoth)).toBe('你好, 阿福')

    expect(model.requests[0].messages[0].content).toContain('Divide only whole numbers.')
    expect(await attachResource(page, model, 'welcome')).toContain('The text of note://welcome')
    expect(await sendPrompt(page, model, 'review', { package: 'net' })).toContain('Review the package net')
  })
}
