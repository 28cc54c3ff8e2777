import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fixture, jsonOf, problemOf, ready, temporaryFolder, textOf } from '../../e2e/fixtures/harness'
import { FIXTURE_KINDS, readRecord } from '../../e2e/fixtures/launch'
import { Refusal } from './asker'

const sampling = {
  messages: [{ role: 'user', content: { type: 'text', text: '删除吗 (Y/N)?' } }],
  maxTokens: 5,
}
const sampled = { role: 'assistant', model: 'person', content: { type: 'text', text: 'Y' } }
const form = {
  mode: 'form',
  message: 'Code?',
  requestedSchema: { type: 'object', properties: { code: { type: 'string', pattern: '^\\d+$' } } },
}

describe.each(FIXTURE_KINDS)('$era over $transport', (kind) => {
  async function connected() {
    const record = join(temporaryFolder(), 'calls.jsonl')
    // With no type, so that the transport is found too.
    const { entry } = await fixture({ ...kind, record })
    return { ...(await ready({ ...entry, type: undefined })), record }
  }

  test('connects, calls tools and follows the list', async () => {
    const { server, call } = await connected()
    expect(server.view.state.session).toMatchObject({ ...kind, instructions: 'A server for tests.' })
    expect(textOf(await call('echo', { text: '你好' }))).toBe('你好')
    expect(jsonOf(await call('tapir.github/get_user_info'))).toEqual({ login: 'octocat', followers: 42 })
    expect((await call('fail')).result.isError).toBe(true)
    expect(await problemOf(call('nothing'))).toMatchObject({
      code: 'server-error-reply',
      values: { code: -32602 },
    })

    const before = server.view.tools
    await call('add_tool', { name: 'fresh' })
    await expect.poll(() => server.view.tools.at(-1).name).toBe('fresh')
    expect(before.at(-1).name).not.toBe('fresh')
  })

  test('passes questions to the person and answers to the server', async () => {
    const { call, question } = await connected()
    const url = {
      mode: 'url',
      message: 'Sign in',
      url: 'https://example.com/',
      ...(kind.era === 'legacy' && { elicitationId: 'e' }),
    }
    const cases = [
      ['sample', sampling, sampled],
      ['elicit', form, { action: 'accept', content: { code: '12' } }],
      ['elicit', url, { action: 'decline' }],
    ]
    for (const [index, [tool, params, answer]] of cases.entries()) {
      const outcome = call(tool, { params }, { callId: `call-${index}` })
      const asked = await question(index)
      expect(asked).toMatchObject({ params, origin: { server: 'test', callId: `call-${index}` } })
      asked.answer(answer)
      expect(jsonOf(await outcome)).toEqual(answer)
    }

    const denied = call('sample', { params: sampling })
    ;(await question(3)).refuse(new Refusal(-1, 'User rejected'))
    if (kind.era === 'legacy')
      expect(jsonOf(await denied)).toEqual({ error: { code: -1, message: 'User rejected' } })
    else expect(await problemOf(denied)).toEqual({ code: 'call-input-refused', detail: 'User rejected' })
  })

  test('names the call behind a question only where that is certain', async () => {
    const { call, question } = await connected()
    void problemOf(call('hang', {}, { callId: 'other' }))
    void problemOf(call('sample', { params: sampling }, { callId: 'asking' }))
    const certain = kind.era === 'modern' || kind.transport === 'http'
    expect((await question()).origin).toEqual({
      server: 'test',
      callId: certain ? 'asking' : undefined,
      resendsCall: kind.era === 'modern' || undefined,
    })
  })

  test('Stop cancels the tool and withdraws its question, and so does a restart', async () => {
    const { server, call, question, record } = await connected()
    const reason = new Error('Stopped')
    const stop = new AbortController()
    const slow = call('slow', { ms: 600_000 }, { signal: stop.signal, onProgress: () => stop.abort(reason) })
    await expect(slow).rejects.toBe(reason)
    await expect.poll(() => readRecord(record)).toContainEqual({ cancelled: 'slow' })

    const second = new AbortController()
    const asking = call('elicit', { params: form }, { signal: second.signal })
    const asked = await question()
    second.abort(reason)
    await expect(asking).rejects.toBe(reason)
    await expect.poll(() => asked.signal.aborted).toBe(true)

    const interrupted = problemOf(call('elicit', { params: form }))
    const open = await question(1)
    server.restart()
    expect(await interrupted).toEqual({ code: 'server-stopped' })
    expect(open.signal.aborted).toBe(true)
  })

  test('a server that dies fails the call, which is not sent again', async () => {
    const { call, record } = await connected()
    const problem = await problemOf(call('die'))
    if (kind.transport === 'stdio') {
      expect(problem).toEqual({ code: 'server-exited', values: { code: 3 }, detail: 'Dying on purpose' })
      expect(textOf(await call('echo', { text: 'back' }))).toBe('back')
    } else expect(problem.code).toBe('server-connection-lost')
    expect(readRecord(record).filter(({ name }) => name === 'die')).toHaveLength(1)
  })

  test('50 MB arrives, and a larger message fails only its own call', async () => {
    const { call, question } = await connected()
    const bystander = call('sample', { params: sampling })
    expect(textOf(await call('big', { megabytes: 50 })).length).toBe(50 * 1024 * 1024)
    expect(await problemOf(call('big', { megabytes: 65 }))).toEqual({
      code: 'call-too-large',
      values: { megabytes: 64 },
    })
    ;(await question()).answer(sampled)
    expect(jsonOf(await bystander)).toEqual(sampled)
  })
})
