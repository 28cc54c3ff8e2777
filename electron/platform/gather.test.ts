import { Readable } from 'node:stream'
import { expect, test } from 'vitest'
import { GATHERING, gatherSmallChunks } from './gather'

/** Like a socket: it keeps what arrives until it is asked, and then gives all of it. */
function openSocket() {
  let [held, isWanted] = ['', false]
  function give() {
    if (!isWanted || !held) return
    const chunk = Buffer.from(held)
    held = ''
    isWanted = stream.push(chunk)
  }
  const stream = new Readable({
    read() {
      isWanted = true
      give()
    },
  })
  gatherSmallChunks(stream)
  const chunks = []
  stream.on('data', (chunk) => chunks.push(String(chunk)))
  async function arrive(...texts) {
    await expect.poll(() => isWanted).toBe(true)
    for (const text of texts) {
      held += text
      give()
    }
  }
  return { chunks, arrive }
}

const opening = Array.from({ length: GATHERING.afterChunks }, () => '.')

test('hands on a short answer as it comes, and gathers a long one without losing any', async () => {
  const { chunks, arrive } = openSocket()
  await arrive(...opening, 'a', 'b', 'c', 'd')
  await expect.poll(() => chunks).toEqual([...opening, 'a', 'bcd'])
})

test('never holds back a backlog', async () => {
  const { chunks, arrive } = openSocket()
  const large = 'x'.repeat(GATHERING.belowBytes)
  await arrive(...opening, large, large, large)
  await expect.poll(() => chunks).toEqual([...opening, large, large, large])
})
