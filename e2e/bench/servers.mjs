// What the scenarios that work with servers share.
import { isIdle, press } from './page.mjs'

export const invoke = (app, name, input) =>
  app.evaluate(
    async (...given) => {
      const answer = await window.parley.invoke(...given)
      if (!answer.ok) throw new Error(JSON.stringify(answer.problem))
    },
    ...(input === undefined ? [name] : [name, input]),
  )

export const untilTools = (app, least = 1) =>
  app.until(
    (count) => Number(/Tools: ([\d,]+)/.exec(document.body.textContent)?.[1].replace(',', '')) >= count,
    least,
  )

/** Has the model make these calls, one a step, and then end its answer. Gives the times of each request. */
export const script = (model, calls) =>
  Promise.all([
    ...calls.map(([name, input]) => model.answer({ call: { name, arguments: JSON.stringify(input) } })),
    model.answer({ text: 'Done' }),
  ])

export async function sendMessage(app) {
  await app.evaluate(() => document.getElementById('composer').focus())
  await app.type('Go on')
  await app.enter()
}

/** One turn, with the button that gives `consent` to its first call, or null if it needs none. */
export async function takeTurn(app, model, calls, { consent = 'Allow for this chat' } = {}) {
  const answered = script(model, calls)
  await sendMessage(app)
  if (consent) await app.until(press, consent)
  const times = await answered
  await app.until(isIdle)
  return times
}

export async function openNewChat(app) {
  await invoke(app, 'chat.new')
  await app.until(() => !document.querySelector('[role=log]'))
}
