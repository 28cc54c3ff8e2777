import { z } from 'zod'
import { APP_LIMITS, type AppNews, type OpenedApp } from '../mcp-app'
import { call } from './call'

const viewId = z.uuid()
const place = z.object({ chatId: z.uuid(), callId: z.string().regex(/^[\w-]+$/) })

const surroundings = z.object({
  theme: z.enum(['light', 'dark']),
  locale: z.string(),
  displayMode: z.enum(['inline', 'fullscreen']),
  containerDimensions: z.union([
    z.object({ width: z.number(), height: z.number() }),
    z.object({ width: z.number(), maxHeight: z.number() }),
  ]),
  variables: z.record(z.string(), z.string()),
})

export type AppPlace = z.infer<typeof place>
export type Surroundings = z.infer<typeof surroundings>

export const mcpAppCalls = {
  'apps.exists': call(place).returns<boolean>(),
  /** A view is one showing of an app. It lasts until it is closed or the window's page loads again. */
  'apps.open': call(place.extend({ viewId, surroundings })).returns<OpenedApp>(),
  /** Takes the address of a view's frame. */
  'apps.page': call(z.string()).returns<{ html: string; policy: string } | undefined>(),
  /** `message` is JSON text from the frame. `isInUse` says that the person has just acted in it. */
  'apps.post': call(
    z.object({ viewId, message: z.string().max(APP_LIMITS.messageCharacters), isInUse: z.boolean() }),
  ).returns(),
  /** Waits for news. Gives none once the view is gone. */
  'apps.next': call(viewId).returns<AppNews[]>(),
  'apps.surround': call(z.object({ viewId, surroundings })).returns(),
  /** Withdraws the view's requests at once, and returns when the app has had a moment to finish. */
  'apps.close': call(viewId).returns(),
  'apps.closeAll': call(z.void()).returns(),
}
