import { Code, Workflow } from 'lucide-react'
import { useState } from 'react'
import { markdownText } from '@shared/text/markdown'
import { useText } from '../../app/text'
import { IconButton } from '../../ui/button'
import { CopyButton } from '../../ui/copy-button'
import { ViewableImage } from '../../ui/image-viewer'
import { CodeLines } from './code-lines'
import { languageNamed } from './languages'
import { useDiagram } from './use-diagram'

interface CodeBlockProps {
  language: string
  /** Runs of whole lines. */
  parts: string[]
  /** The fence has not closed yet. */
  isOpen: boolean
}

export function CodeBlock({ language, parts, isOpen }: CodeBlockProps) {
  const t = useText(markdownText)
  const source = parts.reduce((all, part) => all + part, '')
  const diagram = useDiagram(language.toLowerCase() === 'mermaid' && !isOpen ? source : undefined)
  const [showsSource, setShowsSource] = useState(false)
  return (
    <div className="code-block">
      <div className="flex items-center pr-0.5 pl-3 text-xs text-muted select-none">
        <span className="min-w-0 flex-1 truncate">{language}</span>
        {diagram?.image && (
          <IconButton
            icon={showsSource ? Workflow : Code}
            label={t(showsSource ? 'showDiagram' : 'showSource')}
            onClick={() => setShowsSource(!showsSource)}
          />
        )}
        {/* With its last line break, a command pasted into a terminal would run at once. */}
        <CopyButton text={source.slice(0, -1)} />
      </div>
      {diagram?.image && !showsSource ? (
        <div className="px-3 pb-3 text-center">
          <ViewableImage source={diagram.image} alt={t('diagram')} />
        </div>
      ) : (
        <CodeLines key={language} language={languageNamed(language)} parts={parts} isOpen={isOpen} />
      )}
      {diagram && !diagram.image && (
        <div className="border-t px-3 py-2 text-xs">
          <p className="text-warn">{t('diagramFailed')}</p>
          <div className="max-h-24 overflow-auto font-mono whitespace-pre text-muted">{diagram.error}</div>
        </div>
      )}
    </div>
  )
}
