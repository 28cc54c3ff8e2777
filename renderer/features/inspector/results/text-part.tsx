import { Code, Maximize2 } from 'lucide-react'
import { useMemo, useState } from 'react'
import type { Content } from '@shared/ipc/inspector'
import type { TextPart } from '@shared/message'
import { resultText } from '@shared/text/results'
import { useText } from '../../../app/text'
import { LazyMarkdown } from '../../../markdown/lazy-markdown'
import { Button, IconButton } from '../../../ui/button'
import { CopyButton } from '../../../ui/copy-button'
import { tabStopIfScrolls } from '../../../ui/focus'
import { RemoteImage } from '../../../ui/remote-image'
import { TextReader } from '../reader/text-reader'
import { imageAddresses, layOutJson, looksLikeMarkdown } from './text-form'

/** Enough of a long text to recognise it by. The reader has the rest. */
const PREVIEW_LENGTH = 4000

/** A resource's own ending outweighs its looks: a comment in a script is not a heading. */
const NOT_MARKDOWN = /\/[^/]*\.(?!md$|markdown$)\w+$/i

export function TextPartView({ part, name = 'result.txt' }: { part: TextPart; name?: string }) {
  const t = useText(resultText)
  const { whole, uri } = part
  const text = whole ? part.text.slice(0, PREVIEW_LENGTH).toWellFormed() : part.text
  const [isSource, setIsSource] = useState(false)
  const [reading, setReading] = useState<Content>()
  const { json, isMarkdown, images } = useMemo(() => {
    const laidOut = layOutJson(text)
    const isProse = !laidOut && !whole && !NOT_MARKDOWN.test(uri ?? '') && looksLikeMarkdown(text)
    // Markdown offers its own images.
    const found = imageAddresses(laidOut ?? (isProse ? text.replace(/!\[[^[\]]*\]\([^()]*\)/g, '') : text))
    return { json: laidOut, isMarkdown: isProse, images: found }
  }, [text, whole, uri])
  const shown = isSource ? text : (json ?? text)
  const read = () => setReading(whole ? { blob: whole.blob } : { text: shown })

  return (
    <div className="flex flex-col gap-1.5">
      <div className="group/text relative rounded-md bg-sunken">
        {uri && (
          <p className="truncate border-b px-2.5 py-1.5 font-mono text-xs text-muted" title={uri}>
            {uri}
          </p>
        )}
        <div ref={tabStopIfScrolls} className="max-h-72 overflow-y-auto px-2.5 py-2">
          {isMarkdown && !isSource ? (
            <LazyMarkdown text={text} isStreaming={false} />
          ) : (
            <pre className="text-xs whitespace-pre-wrap wrap-anywhere">
              {shown || <span className="font-sans text-muted">{t('emptyText')}</span>}
            </pre>
          )}
        </div>
        <div className="absolute top-0 right-2.5 flex rounded-md border bg-raised opacity-0 group-hover/text:opacity-100 focus-within:opacity-100">
          {(json !== undefined || isMarkdown) && (
            <IconButton
              icon={Code}
              label={t('source')}
              aria-pressed={isSource}
              onClick={() => setIsSource(!isSource)}
              className="aria-pressed:text-link"
            />
          )}
          {!whole && <CopyButton text={text} />}
          <IconButton icon={Maximize2} label={t('read')} onClick={read} />
        </div>
      </div>
      {whole && (
        <div className="flex items-center gap-2 text-xs text-muted">
          <Button icon={Maximize2} onClick={read} className="text-sm text-ink">
            {t('readWhole')}
          </Button>
          {t('onlyStart', { length: whole.length.toLocaleString('en') })}
        </div>
      )}
      {images.map((url) => (
        <RemoteImage key={url} url={url} alt={URL.parse(url)?.pathname.split('/').at(-1)?.slice(-40) ?? ''} />
      ))}
      {reading && <TextReader content={reading} name={uri ?? name} onClose={() => setReading(undefined)} />}
    </div>
  )
}
