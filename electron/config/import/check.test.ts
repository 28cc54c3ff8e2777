import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { checkConfig } from './check'

const cases = join(import.meta.dirname, 'cases')
const folders = readdirSync(cases).filter((name) => name !== 'README.md')

describe.each(folders)('%s', (folder) => {
  const [input] = readdirSync(join(cases, folder)).filter((name) => name.startsWith('input.'))
  const bytes = readFileSync(join(cases, folder, input))
  const expected = JSON.parse(readFileSync(join(cases, folder, 'expected.json'), 'utf8'))
  if (expected.error) expected.error.cause = expect.stringMatching(/\w+ \w+/)
  const text = new TextDecoder().decode(bytes)

  test('gives the expected output', () => {
    expect(checkConfig(bytes)).toStrictEqual(expected)
  })

  test('gives the same with a BOM, other line endings or no-break indentation', () => {
    const variants = [
      `\ufeff${text}`,
      text.replace(/\r?\n/g, '\r\n'),
      text.replace(/\r?\n/g, '\r'),
      text.replace(/^ +/gm, (spaces) => '\u00a0'.repeat(spaces.length)),
      text.replace(/^(?=.)/gm, '\u200b'),
    ]
    for (const variant of variants) expect(checkConfig(variant)).toStrictEqual(expected)
  })

  test.skipIf(expected.error || text.includes('```'))('gives the same inside an article', () => {
    const article = `# 配置说明\n\nIt's easy: run \`npm install\` {once}.\n\n\`\`\`\n${text}\n\`\`\`\n\nSee https://docs.example/more.`
    expect(checkConfig(article)).toStrictEqual(expected)
  })
})
