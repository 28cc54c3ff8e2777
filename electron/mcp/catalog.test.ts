import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { problemOf, ready, textOf } from '../../e2e/fixtures/harness'
import { startEverything } from '../../e2e/fixtures/launch'
import { catalogServer } from '../../e2e/fixtures/with-catalog'
import { readItem } from './catalog-items'
import { readPages } from './pages'

const contentOf = ({ result }) => result.content[0].resource.text

describe.each([
  { era: 'legacy', transport: 'stdio' },
  { era: 'legacy', transport: 'http' },
  { era: 'modern', transport: 'stdio' },
  { era: 'modern', transport: 'http' },
])('$era over $transport', (kind) => {
  test('lists, reads, completes and follows resources, and gets prompts', async () => {
    const { server, consult, call, received, question } = await catalogServer(kind)
    const list = (of) => consult((catalog, limits) => catalog.list(of, limits))
    const read = (uri, values) => consult((catalog, options) => catalog.read(uri, options, values))

    const { items, malformed } = await list('resources')
    expect(items.map(({ title }) => title)).toEqual(['plan', 'menu', 'guarded', 'A dot', 'weather'])
    expect(malformed).toBe(1)
    const template = items.at(-1)
    expect(template.parameters).toEqual([
      { name: 'city', required: true },
      { name: 'unit', required: false },
    ])
    expect(
      await consult((catalog, limits) =>
        catalog.complete(template, 'city', { city: 'Be', unit: 'C' }, limits),
      ),
    ).toEqual(['Beijing', 'Berlin'])
    expect(received('completion/complete')[0].params.context).toEqual({ arguments: { unit: 'C' } })
    expect(contentOf(await read(template.id, { city: '杭州/西湖' }))).toBe('Sunny at weather://杭州/西湖')
    expect(received('resources/read')[0].params.uri).toBe(`weather://${encodeURIComponent('杭州/西湖')}`)
    expect(await problemOf(read('note://missing'))).toMatchObject({ code: 'server-error-reply' })

    // The three pages of resources carry a hint, and the templates none.
    await list('resources')
    expect([received('resources/list').length, received('resources/templates/list').length]).toEqual([3, 2])
    await read('note://plan')
    await read('note://plan')
    expect(received('resources/read')).toHaveLength(3)

    await server.subscribe('note://plan', true)
    await call('write_note', { uri: 'note://plan', words: 'Ship on Monday' })
    await expect
      .poll(() => server.view.subscriptions)
      .toEqual([{ uri: 'note://plan', changedAt: expect.any(Number) }])
    expect(contentOf(await read('note://plan'))).toBe('Ship on Monday')
    await server.subscribe('note://plan', false)
    expect(server.view.subscriptions).toEqual([])

    await call('write_note', { uri: 'note://new', words: 'Fresh' })
    await expect.poll(() => server.view.listsVersion).toBe(1)
    expect((await list('resources')).items.map(({ id }) => id)).toContain('note://new')

    const guarded = read('note://guarded')
    ;(await question(0)).answer({ action: 'accept', content: { name: 'Lin' } })
    expect(contentOf(await guarded)).toBe('For Lin only')

    expect((await list('prompts')).items.map(({ id }) => id)).toEqual(['trip', 'greet'])
    const trip = await consult((catalog, options) => catalog.prompt('trip', { city: 'Berlin' }, options))
    expect(trip.map(({ role, block }) => `${role} ${block.type}`)).toEqual([
      'user text',
      'assistant text',
      'user text',
      'user resource',
      'user image',
    ])
    const greeting = consult((catalog, options) => catalog.prompt('greet', {}, options))
    ;(await question(1)).answer({ action: 'accept', content: { name: 'Lin' } })
    expect((await greeting)[0].block.text).toBe('Greet Lin')

    if (kind.era === 'legacy') return
    // What was read by way of a question is never reused.
    const again = read('note://guarded')
    ;(await question(2)).answer({ action: 'accept', content: { name: 'Mei' } })
    expect(contentOf(await again)).toBe('For Mei only')
  })

  test('a task shows its status, outlives the deadline, asks in its call’s name, fails and is cancelled', async () => {
    const { call, received, question } = await catalogServer(kind, { fields: { callTimeout: 2 } })
    const progress = []
    const first = call('brew', {}, { onProgress: ({ message }) => progress.push(message) })
    const asking = call('brew', { asks: true }, { callId: 'call-2' })
    const { origin, answer } = await question()
    expect(origin).toEqual({ server: 'test', callId: 'call-2' })
    answer({ action: 'accept', content: { name: 'Lin' } })
    expect(textOf(await asking)).toBe('Brewed for Lin')
    // Looks are at least 100 ms apart, so this many take longer than the deadline.
    const looks = received('tasks/get').length
    await expect.poll(() => received('tasks/get').length, { timeout: 30_000 }).toBeGreaterThan(looks + 22)
    await call('finish_tasks')
    expect(textOf(await first)).toBe('Brew completed')
    expect(progress[0]).toBe('Brewing')

    const begin = async (options = {}) => {
      const running = Promise.withResolvers()
      const outcome = call('brew', {}, { ...options, onProgress: running.resolve }).catch((error) => error)
      await running.promise
      return { outcome }
    }
    const failing = await begin()
    await call('finish_tasks', { status: 'failed' })
    expect((await failing.outcome).problem.detail).toContain('Brew failed')

    const stop = new AbortController()
    const stopped = await begin({ signal: stop.signal })
    const cancels = received('tasks/cancel').length
    stop.abort('stopped')
    expect(await stopped.outcome).toBe('stopped')
    await expect.poll(() => received('tasks/cancel').length).toBe(cancels + 1)
    expect(received('brew')).toHaveLength(4)
  })

  test('gives the chosen roots and log level, and follows changes to them', async () => {
    const roots = [process.cwd()]
    const { server, call, choose } = await catalogServer(kind, { options: { roots, logLevel: 'error' } })
    const logged = () => server.log().flatMap(({ source, text }) => (source === 'server' ? text : []))
    expect(JSON.parse(textOf(await call('roots'))).roots).toEqual([
      { uri: expect.stringMatching(/^file:\/\//), name: expect.any(String) },
    ])
    const logs = async () => {
      const before = logged().length
      await call('log')
      // They may come on another stream than the result.
      await expect.poll(() => logged().slice(before)).toContain('error: Bad news')
      return logged().slice(before)
    }
    await expect.poll(logs).toEqual(['error: Bad news'])
    choose({ roots: [...roots, import.meta.dirname], logLevel: 'debug' })
    await expect.poll(logs).toEqual(['debug: Small talk', 'error: Bad news'])
    expect(JSON.parse(textOf(await call('roots'))).roots[1].name).toBe('mcp')
  })
})

test('server-everything: resources, completion, prompts and a task that asks', async () => {
  const { server, call, question } = await ready((await startEverything('stdio')).entry)
  const { signal } = new AbortController()
  const consult = (work) => server.use(signal, ({ catalog }, seconds) => work(catalog, { signal, seconds }))
  const { items, malformed } = await consult((catalog, limits) => catalog.list('resources', limits))
  expect(malformed).toBe(0)
  const template = items.find(({ kind, id }) => kind === 'template' && id.includes('text'))
  expect(
    contentOf(await consult((catalog, options) => catalog.read(template.id, options, { resourceId: '7' }))),
  ).toContain('Resource 7')
  const prompt = { kind: 'prompt', id: 'completable-prompt' }
  expect(
    await consult((catalog, limits) =>
      catalog.complete(prompt, 'name', { department: 'Engineering', name: 'A' }, limits),
    ),
  ).toEqual(['Alice'])
  const messages = await consult((catalog, options) =>
    catalog.prompt('resource-prompt', { resourceType: 'Text', resourceId: '2' }, options),
  )
  expect(messages.map(({ block }) => block.type)).toEqual(['text', 'resource'])

  await server.subscribe(items[0].id, true)
  await call('toggle-subscriber-updates')
  await expect.poll(() => server.view.subscriptions[0].changedAt).toBeDefined()

  const statuses = []
  const research = call(
    'simulate-research-query',
    { topic: 'python', ambiguous: true },
    { callId: 'research', onProgress: ({ message }) => statuses.push(message) },
  )
  await expect.poll(() => statuses.join(), { timeout: 30_000 }).toContain('Requesting clarification')
  const { origin, answer } = await question()
  expect(origin.callId).toBe('research')
  answer({ action: 'accept', content: { interpretation: 'snake' } })
  expect(textOf(await research)).toContain('python (snake)')
})

test('a list is whole or says that it was cut, however it is paged', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.nat(5), { minLength: 1 }),
      fc.integer({ min: 1, max: 30 }),
      async (sizes, most) => {
        let count = 0
        const all = sizes.map((size) => Array.from({ length: size }, () => ({ name: String(count++) })))
        const read = async ({ cursor } = { cursor: '0' }) => ({
          things: all[Number(cursor)],
          nextCursor: all[Number(cursor) + 1] && String(Number(cursor) + 1),
        })
        const { pages, cut } = await readPages('things', read, most)
        expect(pages.flatMap(({ items }) => items)).toEqual(all.flat().slice(0, most))
        if (count !== most) expect(cut).toBe(count > most)
      },
    ),
  )
})

test('no value makes an item throw', () => {
  const item = fc.oneof(
    fc.jsonValue(),
    fc.record({ name: fc.string(), uriTemplate: fc.stringMatching(/^[a{}?&,*+]*$/) }),
  )
  fc.assert(
    fc.property(fc.constantFrom('resource', 'template', 'prompt'), item, (kind, value) => {
      expect([kind, undefined]).toContain(readItem(kind, value)?.kind)
    }),
  )
})
