import { join } from 'node:path'
import type { attachmentCalls } from '@shared/ipc/attachments'
import type { Handlers } from '@shared/ipc/call'
import type { OutputPart } from '@shared/message'
import { currentModel } from '@shared/model-choice'
import type { ModelProfile } from '@shared/model-profile'
import { languageFor } from '@shared/text/phrase'
import { planOutgoing } from '../attachments/outgoing'
import { createPending } from '../attachments/pending'
import type { Hub } from '../hub'
import type { Blobs } from '../store/blobs'

interface Ports {
  bundledFolder: string
  systemLanguage: string
  hub: Hub
  blobs: Blobs
  models: { profileOf(ref: string): ModelProfile }
}

export function attachmentHandlers(ports: Ports): Handlers<typeof attachmentCalls> {
  const { hub, blobs, systemLanguage } = ports
  const pending = createPending(blobs, async ({ name, bytes }, control) => {
    const { runReader } = await import('../attachments/run-reader')
    const { shownLanguage } = hub.state.settings
    // Chinese in either place means Chinese files, and only the system's tag names a region.
    const locale =
      shownLanguage === 'zh-CN' && languageFor(systemLanguage) === 'en' ? shownLanguage : systemLanguage
    return runReader(
      join(ports.bundledFolder, '../chunks/reader-process.js'),
      { name, bytes, locale },
      control,
    )
  })

  function plan({ chatId, parts }: { chatId: string; parts: OutputPart[] }) {
    const { settings, chats } = hub.state
    const model = currentModel(settings, chats.find(({ id }) => id === chatId)?.model)
    return planOutgoing(parts, model ? ports.models.profileOf(model) : {}, blobs.read)
  }

  return {
    'attachments.add': pending.add,
    'attachments.follow': pending.follow,
    'attachments.hold': ({ id, part }) => pending.hold(id, part),
    'attachments.discard': pending.discard,
    'attachments.check': async (outgoing) => (await plan(outgoing)).warnings,
    'attachments.prepare': async (outgoing) => (await plan(outgoing)).parts,
  }
}
