import { unescape } from 'node:querystring'
import { ASSUMED_CONTEXT } from '@shared/context-size'
import type { Handlers } from '@shared/ipc/call'
import type { inspectorCalls } from '@shared/ipc/inspector'
import { isOpen } from '@shared/message'
import type { ModelProfile } from '@shared/model-profile'
import { createReplay } from '../agent/history'
import type { Hub } from '../hub'
import type { Recorder } from '../mcp/recorder/recorder'
import type { Audit } from '../store/audit'
import type { Blobs } from '../store/blobs'
import type { ChatList } from '../store/chat-list'
import { saveFile } from './save-file'

interface Ports {
  hub: Hub
  chats: ChatList
  recorder: Recorder
  audit: Audit
  blobs: Blobs
  models: { profileOf(model: string): ModelProfile }
  chooseSavePath(name: string): Promise<string | undefined>
}

/** A server chose the address, so nothing in it may name a folder or disguise the file's type. */
export function fileNameOf(address: string): string {
  const last =
    unescape(address.split(/[?#]/, 1)[0] ?? '')
      .split(/[\\/]/)
      .findLast(Boolean) ?? ''
  return (
    last
      .replace(/[\p{C}<>:"|?*]/gu, '_')
      .slice(-100)
      .replace(/^[. ]+/, '') || 'result'
  )
}

export function inspectorHandlers(ports: Ports): Handlers<typeof inspectorCalls> {
  const { hub, chats, recorder, audit, blobs, models } = ports
  return {
    'inspector.frames': (callId) => recorder.ofCall(callId, audit.get(callId)?.chatId ?? undefined),
    async 'inspector.given'(callId) {
      const messages = chats.transcripts.whole(hub.state.openChatId)
      for (const message of messages) {
        if (message.role !== 'assistant') continue
        const at = message.calls.findIndex((call) => call.id === callId && !isOpen(call))
        if (at < 0) continue
        const next = messages.find(({ parentId }) => parentId === message.id)
        const sentIn = next?.role === 'assistant' ? next : message
        const room = sentIn.room ?? models.profileOf(message.model).contextSize ?? ASSUMED_CONTEXT
        const turn = await createReplay(room, blobs.read).of(message).turn()
        return turn.role === 'assistant' ? turn.calls[at]?.result : undefined
      }
      return undefined
    },
    'inspector.wire': ({ server, after }) => recorder.ofServer(server, after),
    'inspector.clear': (server) => recorder.clear(server),
    async 'inspector.save'({ name, content }) {
      const path = await ports.chooseSavePath(fileNameOf(name))
      if (path) await saveFile(path, 'blob' in content ? await blobs.read(content.blob) : content.text)
      return path
    },
  }
}
