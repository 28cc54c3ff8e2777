import { MessagesSquare, Plug } from 'lucide-react'
import { currentModel } from '@shared/model-choice'
import { chatText } from '@shared/text/chat'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { later } from '../../ui/later'
import { EmptyState } from '../../ui/page'
import { ProblemNote } from '../../ui/problem-note'
import { ChatHeader } from './chat-header'
import { Composer } from './composer'
import { Transcript } from './transcript'

const FirstRun = later(async () => (await import('../settings/models/first-run')).FirstRun)

const StorageNotes = later(async () => (await import('../recovery/storage-notes')).StorageNotes)

function Welcome() {
  const t = useText(chatText)
  const hasModel = useApp(({ settings }) => Boolean(currentModel(settings)))
  const hasServers = useApp(({ config }) => Object.keys(config.entries).length > 0)
  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      {hasModel ? (
        <EmptyState
          icon={MessagesSquare}
          title={t('emptyTitle')}
          hint={t(hasServers ? 'emptyWithTools' : 'emptyWithoutTools')}
        >
          {!hasServers && (
            <Button icon={Plug} onClick={() => goTo('servers')}>
              {t('addServer')}
            </Button>
          )}
        </EmptyState>
      ) : (
        <FirstRun />
      )}
    </div>
  )
}

export function ChatPage() {
  const chatId = useApp((state) => state.openChatId)
  const isEmpty = useApp(({ transcripts }) => !transcripts[chatId]?.length)
  const fileProblem = useApp(({ settings, config }) => settings.problem ?? config.problem)
  const hasStorageNote = useApp(({ storage }) => Object.values(storage).some(Boolean))
  return (
    <div key={chatId} className="flex min-h-0 flex-1 flex-col">
      <ChatHeader />
      {(fileProblem || hasStorageNote) && (
        <div className="mx-auto flex w-full max-w-3xl flex-col gap-2 px-4 pt-3 pb-2">
          {hasStorageNote && <StorageNotes />}
          {fileProblem && <ProblemNote problem={fileProblem} />}
        </div>
      )}
      {isEmpty ? <Welcome /> : <Transcript chatId={chatId} />}
      <Composer chatId={chatId} />
    </div>
  )
}
