import { execFile } from 'node:child_process'
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { rootCertificates } from 'node:tls'
import { promisify } from 'node:util'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { distributionFolder } from '../scripts/steps/package.mjs'
import { childEnvironment } from '../scripts/steps/run.mjs'
import { describeRuntime } from '../scripts/steps/runtime.mjs'
import { packBundle } from './fixtures/bundles'
import { pdfFile, pdfText } from './fixtures/documents'
import { noKeychainFlags, packagedApp } from './support/app'
import { button, composer, expect, goTo, settingsFor, test, throughChat } from './support/chat'

const NOBODY = 65534

/** Chromium has no sandbox for root. */
const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined

const WITHOUT_NODE = { PATH: '', SHELL: '/bin/false' }

/** Copies the app to where it can reach nothing of the checkout. */
async function moveApp(folder) {
  const original = await packagedApp()
  const from = distributionFolder(process.platform, original)
  cpSync(from, folder, { recursive: true, verbatimSymlinks: true })
  return join(folder, relative(from, original))
}

function statusOf(pid, field) {
  return new RegExp(`^${field}:\\s+(.*)`, 'm')
    .exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]
    .split('\t')
}

test('the packaged app has the fuses, languages and notices that it should', async () => {
  const executable = await packagedApp()
  const wire = await getCurrentFuseWire(executable)
  const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1'
  const expected = {
    RunAsNode: true,
    EnableNodeOptionsEnvironmentVariable: true,
    EnableNodeCliInspectArguments: false,
    EnableCookieEncryption: true,
    EnableEmbeddedAsarIntegrityValidation: true,
    OnlyLoadAppFromAsar: true,
    GrantFileProtocolExtraPrivileges: false,
  }
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, isOn(name)]))).toEqual(expected)

  const files = readdirSync(distributionFolder(process.platform, executable), { recursive: true })
  const locales = files.filter((file) => /(locales.[\w-]+\.pak|\.lproj)$/.test(file))
  const languages = new Set(locales.map((file) => /^[a-z]+/.exec(basename(file))[0]))
  expect([...languages].toSorted()).toEqual(['en', 'zh'])
  expect(files.filter((file) => basename(file) === 'THIRD-PARTY-NOTICES.txt')).toHaveLength(1)
})

test('the packaged app works from any folder, sandboxed, for an ordinary user with no Node', async ({
  parley,
  model,
}) => {
  const scratch = dirname(parley.home)
  const executable = await moveApp(join(scratch, '我的 应用'))
  const documents = join(scratch, '我的 文档')
  const inDocuments = (name) => join(documents, name)
  mkdirSync(documents)
  writeFileSync(inDocuments('报告.pdf'), pdfFile([pdfText('年度报告')]))
  writeFileSync(inDocuments('shop.db'), '')
  writeFileSync(inDocuments('company.pem'), rootCertificates[0])
  writeFileSync(inDocuments('hook.js'), "require('node:fs').writeFileSync(__filename + '.ran', '')")
  const server = {
    type: 'node',
    entry_point: 'server.js',
    mcp_config: { command: 'node', args: ['server.js'] },
  }
  writeFileSync(inDocuments('笔记 1.mcpb'), await packBundle({ server, user_config: {} }))
  if (user) {
    chmodSync(scratch, 0o755)
    for (const folder of [parley.home, documents]) chownSync(folder, user.uid, user.gid)
  }
  const env = { ...WITHOUT_NODE, ...(user && { HOME: parley.home }) }
  const run = (args, more) =>
    promisify(execFile)(executable, args, {
      ...user,
      cwd: documents,
      env: childEnvironment({ ...env, PARLEY_HOME: parley.home, ...more }),
    })

  const { app, page } = await parley.launch({
    packaged: { executable, user },
    env: { ...env, NODE_OPTIONS: `--require ${JSON.stringify(inDocuments('hook.js'))}` },
    switches: [inDocuments('笔记 1.mcpb')],
    settings: settingsFor(model),
    mcp: {
      files: { command: 'parley:files', args: [documents] },
      sqlite: { command: 'parley:sqlite', args: [inDocuments('shop.db')] },
      fetch: { command: 'parley:fetch' },
      search: { command: 'parley:search', args: ['searxng'], env: { SEARCH_URL: model.baseUrl } },
    },
  })

  await test.step('the bundle that it was opened with is offered, and runs on its own Node', async () => {
    await button(page.getByRole('dialog'), 'Install and start').click()
    await expect(page.getByRole('heading', { name: 'notes', exact: true })).toBeVisible()
    await expect(page.getByText('Running', { exact: true })).toBeVisible()
    await button(page, 'New chat').click()
    const report = JSON.parse(await throughChat(page, model, { name: 'notes__report' }))
    expect(report.program).toBe(executable)
  })

  await test.step('a chat with an attachment and a built-in tool, and a search', async () => {
    await page.locator('input[type=file]').setInputFiles(inDocuments('报告.pdf'))
    await expect(button(page, '报告.pdf')).toBeEnabled()
    const write = { name: 'files__write_file', arguments: { path: inDocuments('便条.txt'), content: '你好' } }
    await throughChat(page, model, write)
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain('年度报告')
    expect(readFileSync(inDocuments('便条.txt'), 'utf8')).toBe('你好')

    await expect(composer(page)).toBeVisible()
    await button(page, 'Search and commands').click()
    await page.getByRole('dialog').getByRole('combobox').fill('Finished')
    await expect(page.getByRole('option', { name: /Finished\./ })).toHaveCount(2)
    await page.keyboard.press('Escape')
  })

  await test.step('the notices name what each process has bundled', async () => {
    await goTo(page, 'Settings')
    await expect(button(page, 'Third-party notices')).toBeVisible()
    await expect(button(page, 'Check now')).toHaveCount(process.env.PARLEY_RELEASE_FEED ? 1 : 0)
    await button(page, 'Third-party notices').click()
    const notices = await page.getByRole('dialog').locator('pre').textContent()
    for (const name of ['openai', 'react-dom', '@shikijs/core', 'katex', 'pdfjs-dist/cmaps'])
      expect(notices).toContain(`\n${name} `)
    expect(notices).not.toContain('\nvitest ')
  })

  await test.step('the window runs in the sandbox', async () => {
    expect(app.process().spawnargs).not.toContain('--no-sandbox')
    // Only Linux lets another process see this.
    if (process.platform !== 'linux') return
    const { id } = (await app.processes()).find(({ type }) => type === 'renderer')
    const { pid } = app.process()
    expect(statusOf(pid, 'Uid')).not.toContain('0')
    expect(statusOf(id, 'NSpid').length).toBeGreaterThan(statusOf(pid, 'NSpid').length)
    expect(Number(statusOf(id, 'Seccomp_filters'))).toBeGreaterThan(Number(statusOf(pid, 'Seccomp_filters')))
  })

  await test.step('the loose fuse gives servers their certificates, and lets no code into the app', async () => {
    const count = 'String(require("node:tls").getCACertificates("extra").length)'
    const asNode = { ELECTRON_RUN_AS_NODE: '1', NODE_EXTRA_CA_CERTS: inDocuments('company.pem') }
    expect((await run(['-p', count], asNode)).stdout.trim()).toBe('1')
    expect(existsSync(inDocuments('hook.js.ran'))).toBe(false)
  })

  await test.step('the command line runs beside the window, with no display', async () => {
    const flags = [
      ...describeRuntime(executable, user?.uid).flags,
      ...(noKeychainFlags[process.platform] ?? []),
    ]
    const cli = async (...words) =>
      JSON.parse((await run([...flags, '--cli', '--', ...words], { DISPLAY: undefined })).stdout)
    const { servers } = await cli('doctor')
    expect(Object.keys(servers)).toEqual(expect.arrayContaining(['fetch', 'search']))
    expect(Object.values(servers).filter(({ status }) => status === 'failed')).toEqual([])
    const sql = JSON.stringify({ sql: "SELECT '茶' || (6 * 7) AS answer" })
    expect(JSON.stringify(await cli('tools', 'call', 'sqlite', 'read_query', sql))).toContain('茶42')
    await expect(cli('doctor', '--version')).rejects.toMatchObject({
      code: 1,
      stdout: expect.stringContaining('server-gone'),
    })
  })
})
