import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { parse } from 'jsonc-parser'
import { expect, onTestFinished, test } from 'vitest'
import { applyChange } from './settings-edits'
import { openSettingsFile } from './settings-file'

function open(text) {
  const folder = mkdtempSync(join(tmpdir(), 'parley-settings-'))
  const path = join(folder, 'settings.json')
  if (text !== undefined) writeFileSync(path, text)
  const settings = openSettingsFile(path, 'zh-Hans', () => {})
  onTestFinished(() => {
    settings.close()
    rmSync(folder, { recursive: true })
  })
  return { settings, read: () => readFileSync(path, 'utf8') }
}

test.each([undefined, '', '// Mine'])('starts from %j', async (text) => {
  const { settings, read } = open(text)
  await settings.set([[['providers', 'a', 'baseUrl'], 'http://a.test']])
  expect(parse(read())).toEqual({ providers: { a: { baseUrl: 'http://a.test' } } })
  expect(read()).toContain(text ?? '')
  expect(settings.view).toMatchObject({ shownLanguage: 'zh-CN', providers: [{ id: 'a' }] })
})

test.each([
  ['{\n"theme": "dark",\n"providers": {', 'settings-syntax'],
  ['{ "theme": 3 }', 'settings-invalid'],
  ['[]', 'settings-invalid'],
  ['{ "version": 2, "theme": "dark" }', 'settings-newer'],
  ['{ "version": 2, "providers": [] }', 'settings-newer'],
])('never writes over %j', async (text, code) => {
  const { settings, read } = open(text)
  expect(settings.view.problem.code).toBe(code)
  await expect(settings.set([[['language'], 'en']])).rejects.toMatchObject({ problem: { code } })
  expect(read()).toBe(text)
})

test('makes none of the changes if one is invalid', async () => {
  const { settings, read } = open('{}')
  const changes = [
    [['theme'], 'dark'],
    [['maxSteps'], 0],
  ]
  await expect(settings.set(changes)).rejects.toMatchObject({ problem: { code: 'settings-invalid' } })
  expect(read()).toBe('{}')
})

test('shows the window no secret, however it was written', () => {
  const apiKey = ['hidden-1', '${secret:hidden}', '${env:KEY:-hidden}', '${env:KEY}']
  const headers = { 'X-Api-Key': 'hidden-2', Other: 'Bearer hidden-3', 'X-Team': 'research' }
  const { settings } = open(JSON.stringify({ providers: { a: { baseUrl: 'a.test', apiKey, headers } } }))
  expect(JSON.stringify(settings.view)).not.toContain('hidden')
  expect(settings.view.providers[0].keys).toEqual([{ kept: 0 }, { kept: 1 }, { kept: 2 }, '${env:KEY}'])
  expect(settings.view.providers[0].headers[2]).toEqual({ name: 'X-Team', value: 'research' })
})

test('comments and unknown keys survive any run of edits', () => {
  const original = `// c0
{
  /* c1 */ "theme": "dark", // c2
  "providers": { // c3
    // c4
    "a": { "baseUrl": "x" /* c5 */, "models": ["m", /* c6 */ "n"], "extra": null },
    "b": { "baseUrl": "y" } // c7
  },
  "unknown": { "deep": [1, null] }, // c8
  "language": "en" // c9
}`
  const id = fc.constantFrom('a', 'b', '新')
  const text = fc.string({ unit: 'grapheme' })
  const change = fc.oneof(
    fc.tuple(
      fc.tuple(fc.constantFrom('theme', 'language', 'defaultModel')),
      fc.option(text, { nil: undefined }),
    ),
    fc.tuple(fc.tuple(fc.constant('providers'), id), fc.constant(undefined)),
    fc.tuple(
      fc.tuple(fc.constant('providers'), id, fc.constantFrom('baseUrl', 'models', 'apiKey')),
      fc.oneof(text, fc.array(text, { maxLength: 3 }), fc.constant(undefined)),
    ),
  )
  const property = fc.property(fc.array(change), fc.constantFrom('\n', '\r\n'), (changes, newline) => {
    const expected = parse(original)
    for (const [path, value] of changes) {
      const parents = path.slice(0, -1)
      if (value === undefined) delete parents.reduce((node, key) => node?.[key], expected)?.[path.at(-1)]
      else parents.reduce((node, key) => (node[key] ??= {}), expected)[path.at(-1)] = value
    }
    const edited = changes.reduce(applyChange, original.replaceAll('\n', newline))
    const errors = []
    expect(parse(edited, errors)).toEqual(expected)
    expect(errors).toEqual([])
    for (const comment of original.match(/\/[/*] c\d/g)) expect(edited).toContain(comment)
  })
  fc.assert(property, { numRuns: 300 })
})
