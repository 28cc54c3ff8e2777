import { TRANSFER_LIMITS, type TransferPreview } from '@shared/transfer'
import { readApps } from '../apps'
import { blobsIn } from '../format'
import type { Job } from '../job'
import type { TransferPorts } from '../ports'
import { makeScratch } from '../scratch'
import { itemTooLarge, metered } from './archive'
import { openChatWriter } from './chat-writer'
import { mergeChat, planChat } from './merge-chat'
import { mergeSetup, previewSetup, type Choice } from './merge-setup'
import { readSource } from './read-source'
import { createStage, type Stage } from './stage'

const TITLES_SHOWN = 50

function* eachChat(stage: Stage, job: Job, step: 'comparing' | 'importing') {
  for (const [index, id] of [...stage.chatIds].entries()) {
    job.progress = { step, share: index / stage.chatIds.size }
    yield* stage.versionsOf(id)
  }
}

async function previewChats({ database }: TransferPorts, stage: Stage, job: Job) {
  const preview = { chats: { added: 0, extended: 0, unchanged: 0 }, messages: 0, titles: [] as string[] }
  const files = []
  for (const tree of eachChat(stage, job, 'comparing')) {
    const { chat, fresh, change } = await planChat(database, tree, job)
    preview.chats[change]++
    preview.messages += fresh.length
    if (change !== 'unchanged' && preview.titles.length < TITLES_SHOWN)
      preview.titles.push(chat.title.slice(0, 200))
    for await (const { call } of readApps(fresh, stage))
      if (!call) stage.leftOut.add('unreadable', chat.title)
    for (const id of blobsIn(fresh)) {
      const file = stage.files.get(id)
      if (!file) stage.leftOut.add('missingFiles', chat.title)
      else if (file.size > TRANSFER_LIMITS.itemMegabytes * 2 ** 20) throw itemTooLarge(file.name)
      else files.push(file)
    }
  }
  // Read once now, so that a damaged file stops the import before it has changed anything.
  for (const file of metered(files, job)) for await (const _ of file.chunks());
  return preview
}

export type PendingImport = Awaited<ReturnType<typeof prepareImport>>

/** Reads and checks the whole file, and changes nothing until `apply`. */
export async function prepareImport(
  ports: TransferPorts,
  path: string,
  passphrase: string | undefined,
  job: Job,
) {
  await using cleanUp = new AsyncDisposableStack()
  const stage = createStage(cleanUp)
  const scratch = () => makeScratch(ports.home, cleanUp)
  const { source, isLocked = false } = await readSource(path, { stage, job, cleanUp, scratch, passphrase })
  const chats = await previewChats(ports, stage, job)
  const { alreadyHere, ...setup } = previewSetup(ports, stage.setup)
  for (const name of alreadyHere) stage.leftOut.add('alreadyHere', name)
  for (const name of stage.setup.withheld) if (!alreadyHere.includes(name)) stage.leftOut.add('secrets', name)
  for (const name of stage.setup.bundles)
    stage.leftOut.add(name in ports.mcpFile.config.entries ? 'alreadyHere' : 'bundles', name)
  const preview: TransferPreview = { source, isLocked, ...chats, ...setup, leftOut: stage.leftOut.list() }
  const held = cleanUp.move()

  return {
    preview,
    async apply(choice: Choice, applying: Job) {
      // First, since it may stop to ask where secrets should be kept.
      await mergeSetup(ports, stage.setup, choice)
      const writer = openChatWriter(ports)
      try {
        await ports.trash.spare(stage.chatIds)
        for (const tree of eachChat(stage, applying, 'importing'))
          await mergeChat(ports, tree, stage, writer, applying)
      } finally {
        await writer.close().finally(() => ports.closing.aborted || ports.reloadChats())
      }
    },
    close: () => held.disposeAsync(),
  }
}
