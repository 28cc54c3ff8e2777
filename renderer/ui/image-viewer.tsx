import { Check, Copy, Download, Maximize, X, ZoomIn, ZoomOut } from 'lucide-react'
import { useRef, useState, type KeyboardEvent } from 'react'
import { createPortal } from 'react-dom'
import { commonText } from '@shared/text/common'
import { imageText } from '@shared/text/images'
import { call } from '../app/bridge'
import { useText } from '../app/text'
import { IconButton } from './button'
import { ProblemNote } from './problem-note'
import { useAction } from './use-action'

interface ImageProps {
  /** A `data:` address, or one from `blobUrl`. */
  source: string
  alt: string
}

const STEP = 1.25
const zoomKeys: Record<string, number> = { '+': STEP, '=': STEP, '-': 1 / STEP }

/** The clipboard takes only PNG. */
async function copyImage(image: HTMLImageElement) {
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight)
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
  await navigator.clipboard.write([new ClipboardItem({ 'image/png': await canvas.convertToBlob() })])
}

const show = (dialog: HTMLDialogElement | null) => dialog?.showModal()

function Viewer({ source, alt, onClose }: ImageProps & { onClose(): void }) {
  const t = useText(imageText)
  const common = useText(commonText)
  const image = useRef<HTMLImageElement>(null)
  /** In pixels. Without it, the image fits the window. */
  const [width, setWidth] = useState<number>()
  const [copied, setCopied] = useState(false)
  const { run, problem } = useAction()

  function zoom(factor: number) {
    setWidth(Math.min(Math.max((image.current?.width ?? 0) * factor, 16), 16_000))
  }

  function onKeyDown({ key }: KeyboardEvent) {
    if (key === '0') setWidth(undefined)
    else if (zoomKeys[key]) zoom(zoomKeys[key])
  }

  async function copy() {
    if (image.current) await copyImage(image.current)
    setCopied(true)
  }

  return (
    <dialog
      ref={show}
      aria-label={alt || t('image')}
      onClose={(event) => {
        event.stopPropagation()
        onClose()
      }}
      onKeyDown={onKeyDown}
      className="m-auto size-[calc(100%-3rem)] max-h-none max-w-none flex-col overflow-hidden rounded-xl border bg-page text-ink shadow-float backdrop:bg-veil open:flex"
    >
      <form method="dialog" className="flex items-center gap-1 border-b py-1.5 pr-2 pl-4">
        <h2 className="min-w-0 flex-1 truncate font-semibold">{alt || t('image')}</h2>
        <IconButton icon={ZoomIn} label={t('zoomIn')} onClick={() => zoom(STEP)} />
        <IconButton icon={ZoomOut} label={t('zoomOut')} onClick={() => zoom(1 / STEP)} />
        <IconButton icon={Maximize} label={t('fit')} onClick={() => setWidth(undefined)} />
        <IconButton
          icon={copied ? Check : Copy}
          label={copied ? common('copied') : t('copy')}
          onClick={() => run(copy)}
          onBlur={() => setCopied(false)}
        />
        <IconButton
          icon={Download}
          label={t('save')}
          onClick={() => run(() => call('media.saveImage', source))}
        />
        <IconButton icon={X} label={common('close')} type="submit" />
      </form>
      {problem && <ProblemNote problem={problem} />}
      <div
        onWheel={({ ctrlKey, metaKey, deltaY }) => (ctrlKey || metaKey) && zoom(STEP ** (-deltaY / 100))}
        className="flex min-h-0 flex-1 overflow-auto bg-sunken p-3"
      >
        <img
          ref={image}
          src={source}
          alt={alt}
          style={{ width }}
          className={`m-auto flex-none ${width ? 'max-w-none' : 'max-h-full object-contain'}`}
        />
      </div>
    </dialog>
  )
}

/** An image that opens in a viewer when clicked. */
export function ViewableImage({ source, alt }: ImageProps) {
  const t = useText(imageText)
  const [isOpen, setIsOpen] = useState(false)
  const [broken, setBroken] = useState<string>()
  if (broken === source) return <span className="text-muted">{`${t('broken')} ${alt}`}</span>
  return (
    <>
      <button
        type="button"
        title={t('enlarge')}
        onClick={() => setIsOpen(true)}
        className="max-w-full cursor-zoom-in rounded-md align-bottom"
      >
        <img
          src={source}
          alt={alt || t('image')}
          onError={() => setBroken(source)}
          className="max-h-96 rounded-md object-contain"
        />
      </button>
      {isOpen &&
        createPortal(<Viewer source={source} alt={alt} onClose={() => setIsOpen(false)} />, document.body)}
    </>
  )
}
