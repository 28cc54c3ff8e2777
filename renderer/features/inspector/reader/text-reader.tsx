import { ChevronDown, ChevronUp } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { createPortal } from 'react-dom'
import type { Content } from '@shared/ipc/inspector'
import { resultText } from '@shared/text/results'
import { useText } from '../../../app/text'
import { IconButton, Spinner } from '../../../ui/button'
import { Input } from '../../../ui/field'
import { isKey } from '../../../ui/keys'
import { Modal } from '../../../ui/modal'
import { Note } from '../../../ui/problem-note'
import { CodeBox } from '../../../ui/revealed'
import { Pager } from './pager'
import { SaveButton } from '../save-button'
import { MOST_MATCHES, type Match } from './pages'
import { usePages, usePlace } from './use-pages'

/** Other matches marked on each side of the current one. */
const NEIGHBOURS = 150
const LONGEST_QUERY = 500
const NO_PAGES: string[] = []

const reveal = (mark: HTMLElement | null) => mark?.scrollIntoView({ block: 'center' })

interface MarkedProps {
  text: string
  matches: Match[]
  current?: Match
  length: number
}

function Marked({ text, matches, current, length }: MarkedProps) {
  const pieces: ReactNode[] = []
  let end = 0
  for (const match of matches) {
    const isCurrent = match === current
    pieces.push(
      text.slice(end, match.start),
      <mark
        key={match.start}
        ref={isCurrent ? reveal : undefined}
        aria-current={isCurrent}
        className="rounded-sm bg-warn/25 text-ink aria-[current=true]:bg-accent aria-[current=true]:text-on-accent"
      >
        {text.slice(match.start, (end = match.start + length))}
      </mark>,
    )
  }
  return [...pieces, text.slice(end)]
}

interface ReaderProps {
  /** Keep it the same object for as long as the reader is open. */
  content: Content
  /** The name or address under which it is saved. */
  name: string
  onClose(): void
}

/** A text of any length, a page at a time. */
export function TextReader({ content, name, onClose }: ReaderProps) {
  const t = useText(resultText)
  const loaded = usePages(content)
  const pages = Array.isArray(loaded) ? loaded : NO_PAGES
  const [query, setQuery] = useState('')
  const { page, setPage, found, step } = usePlace(pages, query)
  const { matches = [], at = 0 } = found ?? {}
  const near = matches
    .slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS)
    .filter((match) => match.page === page)
  const count = `${matches.length.toLocaleString('en')}${matches.length === MOST_MATCHES ? '+' : ''}`
  const length = pages.reduce((sum, text) => sum + text.length, 0).toLocaleString('en')

  const footer = (
    <>
      <span className="mr-auto text-xs text-muted">{loaded ? t('length', { length }) : <Spinner />}</span>
      <Pager page={page} count={pages.length} onPage={setPage} />
      <SaveButton name={name} content={content} />
    </>
  )

  return createPortal(
    <Modal wide title={t('reader')} onClose={onClose} footer={loaded !== 'gone' && footer}>
      <div className="flex items-center gap-1">
        <Input
          data-autofocus
          aria-label={t('find')}
          placeholder={t('find')}
          maxLength={LONGEST_QUERY}
          value={query}
          onText={setQuery}
          onKeyDown={(event) => isKey(event, 'Enter') && step(event.shiftKey ? -1 : 1)}
        />
        <span role="status" className="px-1 text-xs whitespace-nowrap text-muted tabular-nums">
          {found && loaded && (matches.length ? t('match', { at: at + 1, count }) : t('noMatch'))}
        </span>
        <IconButton
          icon={ChevronUp}
          label={t('previousMatch')}
          disabled={!matches.length}
          onClick={() => step(-1)}
        />
        <IconButton
          icon={ChevronDown}
          label={t('nextMatch')}
          disabled={!matches.length}
          onClick={() => step(1)}
        />
      </div>
      {loaded === 'gone' ? (
        <Note>{t('gone')}</Note>
      ) : (
        <CodeBox key={page} tabIndex={0} className="h-[calc(100vh-14.5rem)]">
          <Marked text={pages[page] ?? ''} matches={near} current={matches[at]} length={query.length} />
        </CodeBox>
      )}
    </Modal>,
    document.body,
  )
}
