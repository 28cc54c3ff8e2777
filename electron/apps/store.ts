import { hash } from 'node:crypto'
import { access, mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { CallToolResult } from '@modelcontextprotocol/client'
import type { AppPlace } from '@shared/ipc/mcp-apps'
import type { ToolDefinition } from '@shared/server'
import type { Fields } from '../plumbing/json'
import type { Blobs } from '../store/blobs'

export interface AppPage {
  html: string
  /** The resource's `_meta.ui`, unchecked. */
  declared: Fields
  /** The fingerprint of the setup of the server that gave it. Release 0.1 kept none. */
  launch?: string
}

/** A tool call as its app is told of it. */
export interface AppCall {
  server: string
  tool: ToolDefinition
  uri: string
  arguments: Fields
  result: CallToolResult
}

export type AppStore = ReturnType<typeof createAppStore>

/** What an app needs in order to come back. It is among the chat's blobs, and so goes when the chat does. */
export function createAppStore({ home, blobs }: { home: string; blobs: Pick<Blobs, 'read'> }) {
  const pathOf = (...parts: string[]) => join(home, 'blobs', ...parts)
  const read = async <Value>(chatId: string, name: string) =>
    JSON.parse((await blobs.read(`${chatId}/${name}`)).toString()) as Value
  const write = async (chatId: string, name: string, value: unknown) =>
    (await import('atomically')).writeFile(pathOf(chatId, name), JSON.stringify(value))
  const exists = ({ chatId, callId }: AppPlace) =>
    access(pathOf(chatId, `app-${callId}`)).then(
      () => true,
      () => false,
    )

  return {
    exists,
    async save({ chatId, callId }: AppPlace, call: AppCall, page?: AppPage) {
      await mkdir(pathOf(chatId), { recursive: true, mode: 0o700 })
      // Named by its content, so that a tool which is called often keeps one copy.
      const pageName = page && `app-page-${hash('sha256', JSON.stringify(page))}`
      if (pageName) await write(chatId, pageName, page)
      await write(chatId, `app-${callId}`, { call, pageName })
    },
    async load({ chatId, callId }: AppPlace) {
      const { call, pageName } = await read<{ call: AppCall; pageName?: string }>(chatId, `app-${callId}`)
      return {
        call,
        page: pageName ? await read<AppPage>(chatId, pageName) : undefined,
        state: await read<Fields | null>(chatId, `app-state-${callId}`).catch(() => null),
      }
    },
    async saveState(place: AppPlace, state: Fields | null) {
      // An app's last words must not bring back the folder of a deleted chat.
      if (await exists(place)) await write(place.chatId, `app-state-${place.callId}`, state)
    },
  }
}
