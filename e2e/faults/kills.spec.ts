import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { nodeEntry } from '../fixtures/launch'
import { composer, expect, settingsFor, test } from '../support/chat'
import { isAlive } from '../support/processes'
import { startScriptedModel } from '../support/scripted-model'
import { SEED } from '../support/seed'
import { COMMENT, configWrites, imports, streaming, toolCalls } from './support/activities'
import { chance } from './support/chance'
import { isFull } from './support/form'
import { createMigrationKill } from './support/migration-kill'
import { expectAnswer, expectSoundDatabase, kill, pidOf } from './support/running-app'
import { createWitness } from './support/witness'

const EACH_ONCE = ['streaming', 'tools', 'dialogs', 'config', 'imports']
/** Kills of migrations and repairs come on top of these. */
const KINDS = isFull ? Array.from({ length: 5 }, () => EACH_ONCE).flat() : EACH_ONCE
const ROUND_LIMIT = 240_000
const FOLDERS = isFull ? 8 : 1

/** It notes its process id, and stays when its input ends, so that only Parley's watchdog can end it. */
function lingeringServer(pids, ledger) {
  const prelude = `import { appendFileSync } from 'node:fs'
    appendFileSync(${JSON.stringify(pids)}, process.pid + ' ')
    process.stdout.on('error', () => {})
    setTimeout(() => {}, 600_000)`
  const first = ['--import', `data:text/javascript,${encodeURIComponent(prelude)}`]
  return {
    ...nodeEntry(...first, resolve('e2e/fixtures/server.mjs'), '--record', ledger),
    protocol: 'legacy',
  }
}

for (let folder = 1; folder <= FOLDERS; folder++) {
  test(`${KINDS.length} kills lose nothing and run nothing twice (seed ${SEED}, folder ${folder})`, async ({
    parley,
  }) => {
    test.setTimeout(KINDS.length * ROUND_LIMIT)
    const { home } = parley
    const scratch = dirname(home)
    const [pids, ledger] = [join(scratch, 'pids'), join(scratch, 'ledger')]
    const moments = chance(`moments ${folder}`)
    const world = { home, scratch, ledger, random: chance(`work ${folder}`) }
    const activities = {
      streaming: streaming(),
      ...toolCalls(world),
      config: configWrites(world),
      imports: imports(world),
    }
    const killMigration = createMigrationKill(home, join(scratch, 'runner'), moments)
    const witness = createWitness()
    const model = await startScriptedModel({
      otherwise: ({ messages }) =>
        activities[messages.findLast(({ role }) => role === 'user').content].step(),
    })
    const byHand = (value) => `${COMMENT}\n${JSON.stringify(value, null, 2)}`
    const takePids = () => {
      const taken = existsSync(pids) ? readFileSync(pids, 'utf8').split(' ').filter(Boolean).map(Number) : []
      writeFileSync(pids, '')
      return taken
    }

    async function workUntilKilled(running, activity, least) {
      const pid = await pidOf(running.app)
      await new Promise((begun, fail) => {
        const launch = { ...running, witness, fail }
        const begin = () => void delay(least + moments(activity.span ?? 2000)).then(begun)
        let hasBegun = false
        activity.run(launch, () => hasBegun || ((hasBegun = true), begin())).catch(fail)
      })
      const at = Date.now()
      await kill(running.app, pid)
      witness.onEvent = () => {}
      witness.killed(at)
    }

    async function killRepair() {
      writeFileSync(join(home, 'damage.json'), JSON.stringify({ stamp: String(Date.now()) }))
      const { app } = await parley.restart()
      const pid = await pidOf(app)
      await delay(moments(500))
      await kill(app, pid)
    }

    async function checkAfterRestart(round) {
      const servers = takePids()
      const running = await parley.restart()
      const { app, page } = running
      await expect(composer(page)).toBeVisible()
      await expectSoundDatabase(app, home)
      const storedCalls = await witness.expectAllKept(app, home)
      await witness.watch(page)
      await expectAnswer(page, model, 'Still there?', `Here after kill ${round}.`)
      for (const { check } of Object.values(activities)) await check?.({ ...running, storedCalls })
      await expect.poll(() => servers.filter(isAlive)).toEqual([])
      await expect.poll(() => readdirSync(home).filter((name) => /\.tmp-|partial/.test(name))).toEqual([])
      return running
    }

    try {
      let running = await parley.launch({
        settings: byHand(settingsFor(model)),
        mcp: byHand({ mcpServers: { fixture: lingeringServer(pids, ledger) } }),
      })
      await witness.watch(running.page)
      await expectAnswer(running.page, model, 'Hello', 'Hello.')
      for (const [round, kind] of KINDS.entries()) {
        await test.step(
          `kill ${round + 1}, during ${kind}`,
          async () => {
            await expect(running.page.getByRole('button', { name: /^Tools: [1-9]/ })).toBeVisible()
            // The first stream lasts long enough to have more than its last second to lose.
            await workUntilKilled(running, activities[kind], round === 0 ? 1500 : 0)
            if (round % 6 === 4) await killMigration()
            if (round % 12 === 11) await killRepair()
            running = await checkAfterRestart(round + 1)
          },
          { timeout: ROUND_LIMIT },
        )
      }
    } finally {
      await model.close()
    }
  })
}
