import { Image } from 'lucide-react'
import { useState } from 'react'
import { explain } from '@shared/problem'
import { imageText } from '@shared/text/images'
import { call } from '../app/bridge'
import { useLanguage, useText } from '../app/text'
import { Button } from './button'
import { ViewableImage } from './image-viewer'
import { useAction } from './use-action'

interface RemoteImageProps {
  url: string
  alt: string
}

function Consent({ url, alt }: RemoteImageProps) {
  const t = useText(imageText)
  const language = useLanguage()
  const [address, setAddress] = useState(url)
  const [source, setSource] = useState<string>()
  const { run, busy, problem } = useAction()
  if (source) return <ViewableImage source={source} alt={alt} />

  async function load() {
    const fetched = await call('media.fetchImage', address)
    if (fetched.kind === 'image') setSource(fetched.dataUrl)
    else setAddress(fetched.url)
  }

  const { cause, fix } = problem ? explain(problem, language) : {}
  return (
    <span className="inline-flex max-w-full flex-wrap items-center gap-x-2 align-middle text-sm">
      <Button
        icon={Image}
        busy={busy}
        title={address}
        onClick={() => run(load)}
        className="h-auto! min-h-7.5 max-w-full whitespace-normal! wrap-anywhere"
      >
        {t(address === url ? 'load' : 'moved', { host: URL.parse(address)?.host ?? address })}
      </Button>
      <span className="text-muted">{alt}</span>
      {problem && (
        <span role="alert" className="text-bad">
          {[cause, problem.detail, fix].filter(Boolean).join(' ')}
        </span>
      )}
    </span>
  )
}

/** An image's address can carry data out, so nothing is fetched until the person has seen the host and clicked. */
export function RemoteImage(props: RemoteImageProps) {
  return <Consent key={props.url} {...props} />
}
