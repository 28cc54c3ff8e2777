import { z } from 'zod'
import type { Message } from '@shared/message'
import { createAppStore, type AppCall } from '../apps/store'
import { readWholeJson } from './import/json-stream'
import type { Stage } from './import/stage'
import type { TransferPorts } from './ports'

const fields = z.record(z.string(), z.unknown())

const savedSchema = z.object({
  call: z.object({
    server: z.string(),
    tool: z.looseObject({ name: z.string() }),
    uri: z.string().startsWith('ui://'),
    arguments: fields,
    result: fields,
  }),
})

/** The calls that may have shown an app, and the blobs that would hold its call and its view state. */
export function appPlaces(messages: Message[]) {
  return messages.flatMap((message) => {
    const { chatId } = message
    // A call's id becomes part of a file's name.
    const calls =
      message.role === 'assistant' ? message.calls.filter(({ id }) => /^[\w-]{1,100}$/.test(id)) : []
    return calls.map(({ id: callId, target }) => ({
      ...{ chatId, callId, server: target?.server },
      blobs: [`${chatId}/app-${callId}`, `${chatId}/app-state-${callId}`],
    }))
  })
}

/** The apps that came with these messages. */
export async function* readApps(messages: Message[], stage: Stage) {
  for (const { blobs, server, ...place } of appPlaces(messages)) {
    const [callFile, stateFile] = blobs.map((id) => stage.files.get(id))
    if (!callFile) continue
    const call = savedSchema.safeParse(await readWholeJson(callFile)).data?.call
    const state = stateFile && fields.safeParse(await readWholeJson(stateFile)).data
    yield { place, state, call: call?.server === server ? (call as AppCall | undefined) : undefined }
  }
}

/**
 * Never with its page: that is code which runs unasked, under the grants of the server that it names.
 * The server here gives the page again when the app is first shown.
 */
export async function restoreApps(ports: TransferPorts, messages: Message[], stage: Stage) {
  const store = createAppStore(ports)
  for await (const { place, call, state } of readApps(messages, stage)) {
    if (!call || (await store.exists(place))) continue
    await store.save(place, call)
    if (state) await store.saveState(place, state)
  }
}
