import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatCommandLine } from '@shared/command-line'
import { bundleRecipe } from './bundle-recipe'
import { describeWay, listingRecipe } from './listing-recipe'
import { readManifest } from './manifest'

const PLACES = {
  win32: { platform: 'win32', userFolder: (name) => `D:\\${name}`, folder: 'C:\\b', nodeVersion: '24.1.0' },
  darwin: { platform: 'darwin', userFolder: (name) => `/${name}`, folder: '/b', nodeVersion: '24.1.0' },
}
const bundle = (platform, server, more) =>
  bundleRecipe(
    readManifest(
      JSON.stringify({ name: 'b', version: '1', server: { entry_point: 'main', ...server }, ...more }),
    ),
    PLACES[platform],
  )
const lineOf = (recipe, answers = {}) => formatCommandLine(recipe.build(answers))

test.each([
  ['darwin', { type: 'uv' }, 'uv run --directory /b main'],
  [
    'darwin',
    { type: 'python', mcp_config: { command: 'python', args: ['${__dirname}/main'] } },
    'python3 /b/main',
  ],
  [
    'win32',
    { type: 'python', mcp_config: { command: 'python3', args: ['${DOWNLOADS}${/}a'] } },
    'python D:\\downloads\\a',
  ],
  ['win32', { type: 'binary', mcp_config: { command: 'main' } }, 'C:\\b\\main'],
  ['darwin', { type: 'binary' }, '/b/main'],
  ['win32', { type: 'node' }, 'parley:node main'],
])('on %s, %j runs %s', (platform, server, line) => {
  expect(lineOf(bundle(platform, server))).toBe(line)
})

test('overrides and requirements follow the platform', () => {
  const platform_overrides = { win32: { command: 'bin/run.exe', args: ['/w'], env: { B: '2' } } }
  const server = {
    type: 'binary',
    mcp_config: {
      command: 'bin/run',
      args: ['-u'],
      env: { A: '1', KEY: '${user_config.key}' },
      platform_overrides,
    },
  }
  const built = (platform) => bundle(platform, server).build({ key: ['k'] })
  expect(built('win32')).toMatchObject({ command: 'C:\\b\\bin\\run.exe', args: ['/w'] })
  expect(built('win32').env).toEqual({ B: '2', KEY: 'k' })
  expect(built('darwin').env).toEqual({ A: '1', KEY: 'k' })
  expect(lineOf(bundle('darwin', server))).toBe('/b/bin/run -u')
  expect(() => bundle('win32', server, { compatibility: { platforms: ['darwin'] } })).toThrow('only on macOS')
  const warnings = (node) => bundle('darwin', server, { compatibility: { runtimes: { node } } }).warnings
  expect([warnings('>=18,<30'), warnings('>=30')]).toMatchObject([[], [{ code: 'bundle-other-node' }]])
})

test('an answer is one argument as typed, and a missing one shifts no other', () => {
  const args = ['--db', '${user_config.db}', '--safe', '${user_config.all}', '--in=${user_config.all}']
  const recipe = bundle(
    'darwin',
    { type: 'node', mcp_config: { command: 'node', args, env: { ALL: '${user_config.all}' } } },
    { user_config: { db: { type: 'file' }, all: { type: 'directory', multiple: true } } },
  )
  expect(recipe.build({})).toEqual(
    expect.objectContaining({ args: ['--db', '', '--safe', '--in='], env: {} }),
  )
  const text = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom('$&', '${HOME}', '${user_config.db}'))
  fc.assert(
    fc.property(text, fc.array(text, { minLength: 1 }), (db, all) => {
      expect(recipe.build({ db: [db], all }).args).toEqual([
        '--db',
        db,
        '--safe',
        ...all,
        ...all.map((one) => `--in=${one}`),
      ])
    }),
  )
})

const npm = { registryType: 'npm', identifier: '@example/db', version: '1.2.3' }
const oci = { registryType: 'oci', identifier: 'example/db' }
const digest = `example/db@sha256:${'a'.repeat(64)}`

test.each([
  [npm, 'npx -y @example/db@1.2.3'],
  [{ ...npm, runtimeArguments: [{ type: 'positional', value: '-y' }] }, 'npx -y @example/db@1.2.3'],
  [
    { ...npm, runtimeHint: 'sh', runtimeArguments: [{ type: 'positional', value: '-c' }] },
    'npx -y @example/db@1.2.3',
  ],
  [{ ...npm, registryBaseUrl: 'https://npm.test' }, 'npx -y --registry=https://npm.test/ @example/db@1.2.3'],
  [{ registryType: 'pypi', identifier: 'db-mcp', version: '0.5rc1' }, 'uvx db-mcp@0.5rc1'],
  [
    { ...oci, version: '2', registryBaseUrl: 'https://images.test' },
    'docker run -i --rm images.test/example/db:2',
  ],
  [
    { ...oci, identifier: 'images.test:5000/db:2.1', version: '9' },
    'docker run -i --rm images.test:5000/db:2.1',
  ],
  [{ ...oci, identifier: digest }, `docker run -i --rm ${digest}`],
])('%j runs %s', (listed, line) => {
  expect(lineOf(listingRecipe(listed))).toBe(line)
})

test.each([
  ...['latest', '^1.2.3', '1.x', '1', '1.2.3 || 2', undefined].map((version) => [
    { ...npm, version },
    'registry-not-pinned',
  ]),
  ...['--call=x', 'a b', 'git+https://x.test/y', 'user/repo'].map((identifier) => [
    { ...npm, identifier },
    'registry-not-pinned',
  ]),
  ...['db', 'db:latest', '--privileged:1'].map((identifier) => [
    { ...oci, identifier },
    'registry-not-pinned',
  ]),
  [{ ...npm, registryType: 'nuget' }, 'registry-unsupported'],
  [{ ...npm, transport: { type: 'sse' } }, 'registry-unsupported'],
])('%j is not offered', (listed, code) => {
  expect(describeWay(listed).problem.code).toBe(code)
})

test('a listing’s inputs become fields, and its answers words', () => {
  const recipe = listingRecipe({
    ...oci,
    version: '2',
    environmentVariables: [
      { name: 'DB_PASSWORD' },
      { name: 'MODE', value: 'fixed' },
      { name: 'TEAM', value: '${TEAM}' },
    ],
    runtimeArguments: [
      {
        type: 'named',
        name: '--mount',
        value: 'src={from},dst={to}',
        isRepeated: true,
        variables: { from: { format: 'filepath' }, to: { value: '/data' } },
      },
      { type: 'named', name: '--init', isRequired: true },
    ],
    packageArguments: [
      { type: 'named', name: '--port', format: 'number' },
      { type: 'named', name: '--safe', format: 'boolean' },
      { type: 'positional', valueHint: 'database', isRequired: true },
    ],
  })
  expect(recipe.fields.map(({ title, kind, secret }) => `${title} ${secret ? 'secret' : kind}`)).toEqual([
    'DB_PASSWORD secret',
    'TEAM string',
    'from file',
    '--port number',
    '--safe boolean',
    'database string',
  ])
  const given = [['${secret:a}'], [], ['/a', '/b'], [], ['true'], ['shop; list']]
  const answers = Object.fromEntries(recipe.fields.map(({ key }, index) => [key, given[index]]))
  expect(lineOf(recipe, answers)).toBe(
    'docker run -i --rm --mount src=/a,dst=/data --mount src=/b,dst=/data --init -e DB_PASSWORD -e MODE example/db:2 --safe "shop; list"',
  )
  expect(recipe.build(answers).env).toEqual({ DB_PASSWORD: '${secret:a}', MODE: 'fixed' })
})
