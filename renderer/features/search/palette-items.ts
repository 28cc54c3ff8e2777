import { useEffect, useMemo, useState } from 'react'
import { commandNames, shortcutLabel } from '@shared/commands'
import { termsOf, type Hit } from '@shared/search'
import { commandText, paletteText } from '@shared/text/commands'
import { fill, type Phrase } from '@shared/text/phrase'
import { shellText } from '@shared/text/shell'
import { call } from '../../app/bridge'
import { isMac, runCommand } from '../../app/commands'
import { goTo, sidePages } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useLanguage } from '../../app/text'
import { attempt } from '../../app/toasts'
import { joinFacts } from '../../ui/format'
import { openChat } from '../chat/chat-actions'
import { jumpToHit } from './jump'

const MOST_CHATS = 6

export interface Item {
  group: 'commands' | 'chats' | 'messages'
  label: string
  /** A shortcut, or where a message is. */
  aside?: string
  /** What a message was found by, which may be the query before. */
  foundBy?: string[]
  run(): void
}

const commands: { phrase: Phrase; aside?: string; run(): void }[] = [
  ...commandNames
    .filter((name) => !['palette', 'searchChats', 'settings'].includes(name))
    .map((name) => ({
      phrase: commandText[name],
      aside: shortcutLabel(name, isMac),
      run: () => runCommand(name),
    })),
  ...sidePages.map((page) => ({
    phrase: shellText[page],
    aside: page === 'settings' ? shortcutLabel(page, isMac) : undefined,
    run: () => goTo(page),
  })),
  ...(['light', 'dark', 'system'] as const).map((theme) => ({
    phrase: paletteText[`${theme}Theme`],
    run: () => attempt(call('settings.update', { theme })),
  })),
]

/** The last answer is shown until the next one comes, so that the list does not flicker. */
function useHits(text: string, chatId: string | undefined) {
  const [answer, setAnswer] = useState<{ text: string; chatId?: string; terms: string[]; hits: Hit[] }>()
  useEffect(() => {
    let isCurrent = true
    attempt(
      call('search.messages', { text, chatId }).then(
        (hits) => isCurrent && setAnswer({ text, chatId, terms: termsOf(text), hits }),
      ),
    )
    return () => {
      isCurrent = false
    }
  }, [text, chatId])
  return { answer, isSettled: answer?.text === text && answer.chatId === chatId }
}

export function usePaletteItems(query: string, onlyChatId: string | undefined) {
  const language = useLanguage()
  const chats = useApp((state) => state.chats)
  const { answer, isSettled } = useHits(query, onlyChatId)
  const terms = termsOf(query)
  const matches = (text: string) => terms.every((term) => text.toLowerCase().includes(term.toLowerCase()))

  const titles = useMemo(() => new Map(chats.map(({ id, title }) => [id, title])), [chats])
  const messages = useMemo(() => {
    return (answer?.hits ?? []).map((hit): Item => {
      const title = !answer?.chatId && titles.get(hit.chatId)
      const aside = [
        title,
        fill(paletteText[hit.role], language),
        new Date(hit.createdAt).toLocaleDateString(language),
      ]
      return {
        group: 'messages',
        label: hit.excerpt,
        aside: joinFacts(aside),
        foundBy: answer?.terms,
        run: () => jumpToHit(hit, answer?.terms ?? []),
      }
    })
  }, [answer, titles, language])
  if (onlyChatId) return { items: messages, terms, isSettled }

  const items: Item[] = [
    ...commands
      .filter(({ phrase }) => phrase.some(matches))
      .map(({ phrase, ...command }) => ({
        group: 'commands' as const,
        label: fill(phrase, language),
        ...command,
      })),
    ...chats
      .values()
      .filter(({ leafId, title }) => leafId && matches(title))
      .take(MOST_CHATS)
      .map(({ id, title }) => ({ group: 'chats' as const, label: title, run: () => openChat(id) })),
    ...messages,
  ]
  return { items, terms, isSettled }
}
