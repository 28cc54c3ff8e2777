import { Download, Globe } from 'lucide-react'
import type { Listing } from '@shared/install'
import { installText } from '@shared/text/install'
import { useText } from '../../app/text'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { joinFacts } from '../../ui/format'
import { Revealed } from '../../ui/revealed'
import { useWording } from '../servers/wording'
import { beginInstall } from './installing'

export function ListingRow({ address, listing }: { address: string; listing: Listing }) {
  const t = useText(installText)
  const wording = useWording()
  const { name, title, version, ways } = listing
  const labels: Record<string, string> = {
    npm: 'npm',
    pypi: 'PyPI',
    oci: 'Docker',
    mcpb: t('mcpb'),
    remote: t('remote'),
  }
  const usable = ways.map((way, index) => ({ ...way, index })).filter(({ problem }) => !problem)
  const refusal = ways[0]?.problem

  return (
    <li aria-label={name} className="flex items-center gap-3 px-3 py-2">
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-2">
          <h3 className="truncate font-medium">{title}</h3>
          {listing.isDeprecated && <Badge tone="warn">{t('deprecated')}</Badge>}
        </div>
        <p className="line-clamp-2 wrap-anywhere">{listing.description}</p>
        <p className="truncate text-xs text-muted">
          <Revealed text={`${name} · ${version}`} />
        </p>
        {!usable.length && (
          <p className="text-xs text-warn wrap-anywhere">{refusal ? wording(refusal) : t('noWays')}</p>
        )}
      </div>
      <div className="flex max-w-1/2 flex-wrap justify-end gap-1">
        {usable.map(({ kind, identifier, index }) => {
          // Bundles for several systems differ only in their file names.
          const isOneOfSeveral = usable.some((other) => other.kind === kind && other.index !== index)
          const way = joinFacts([labels[kind], isOneOfSeveral && identifier.split('/').findLast(Boolean)])
          return (
            <Button
              key={index}
              icon={kind === 'remote' ? Globe : Download}
              title={identifier}
              aria-label={t('installWay', { title, way })}
              className="max-w-full"
              onClick={() => void beginInstall({ from: 'registry', address, name, version, way: index })}
            >
              <span className="truncate">{way}</span>
            </Button>
          )
        })}
      </div>
    </li>
  )
}
