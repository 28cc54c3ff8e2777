import { useEffect, type ComponentType } from 'react'
import { ChatDialogs } from '../features/chat/chat-dialogs'
import { ChatPage } from '../features/chat/chat-page'
import { usePalette } from '../features/search/palette-state'
import { preloadMarkdown } from '../markdown/lazy-markdown'
import { ErrorBoundary } from '../ui/error-boundary'
import { later } from '../ui/later'
import { Announcer } from './announcer'
import { useAppearance } from './appearance'
import { call } from './bridge'
import { usePlace, type PageName } from './navigation'
import { SecretStorageQuestion } from './secret-storage'
import { Sidebar } from './sidebar'
import { useApp } from './state'
import { ToastList } from './toast-list'
import { attempt } from './toasts'

const pages: Record<PageName, ComponentType> = {
  chat: ChatPage,
  assistants: later(async () => (await import('../features/assistants/assistants-page')).AssistantsPage),
  servers: later(async () => (await import('../features/servers/servers-page')).ServersPage),
  models: later(async () => (await import('../features/settings/models/models-page')).ModelsPage),
  permissions: later(async () => (await import('../features/approvals/permissions-page')).PermissionsPage),
  audit: later(async () => (await import('../features/approvals/audit-page')).AuditPage),
  settings: later(async () => (await import('../features/settings/settings-page')).SettingsPage),
}

const RequestDialogs = later(
  async () => (await import('../features/approvals/request-dialogs')).RequestDialogs,
)

const Palette = later(async () => (await import('../features/search/palette')).Palette)

const OpenedBundles = later(async () => (await import('../features/install/opened-bundles')).OpenedBundles)

const UpdateWatcher = later(async () => (await import('../features/settings/updates')).UpdateWatcher)

/** Milliseconds. The first frame is still on its way to the screen, and starting servers would hold it up. */
const SERVER_PAUSE = 200

function onceDrawn() {
  setTimeout(() => attempt(call('app.drawn')), SERVER_PAUSE)
  // Every answer needs it, and by then the person is waiting.
  preloadMarkdown()
  // Keys typed right after its shortcut must not land in the composer.
  Palette.preload()
}

export function App() {
  const page = usePlace((place) => place.page)
  const hasDialog = useApp((state) => state.requests.some(({ kind }) => kind !== 'tool'))
  const hasPalette = usePalette(({ scope }) => Boolean(scope))
  const hasOpenedBundle = useApp((state) => Boolean(state.openedBundles?.length))
  const checksUpdates = useApp((state) => state.settings.checkUpdates)
  const Page = pages[page]

  useAppearance()
  useEffect(() => void requestIdleCallback(onceDrawn, { timeout: 300 }), [])

  return (
    <div className="flex h-screen">
      <Sidebar />
      <main className="relative flex min-w-0 flex-1 flex-col">
        <ErrorBoundary key={page}>
          <Page />
        </ErrorBoundary>
        {hasDialog && <RequestDialogs />}
      </main>
      {hasPalette && <Palette />}
      {hasOpenedBundle && <OpenedBundles />}
      {checksUpdates && <UpdateWatcher />}
      <ChatDialogs />
      <Announcer />
      <SecretStorageQuestion />
      <ToastList />
    </div>
  )
}
