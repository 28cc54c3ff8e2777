/** Calls the main process as the window does, and gives its value or its problem. */
export const answerTo = (page, name, input?) =>
  page.evaluate((given) => window.parley.invoke(...given), [name, input])

export async function invoke(page, name, input?) {
  const answer = await answerTo(page, name, input)
  if (!answer.ok) throw new Error(`${name}: ${JSON.stringify(answer.problem)}`)
  return answer.value
}
