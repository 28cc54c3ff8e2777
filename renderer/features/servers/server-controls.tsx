import { Share } from 'lucide-react'
import { isAsleep, type ServerState, type ServerView } from '@shared/server'
import { needsSignIn } from '@shared/sign-in-invitations'
import { serversText } from '@shared/text/servers'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt, showToast } from '../../app/toasts'
import { Badge, type Tone } from '../../ui/badge'
import { Button, Spinner } from '../../ui/button'
import { Switch } from '../../ui/field'
import { Popover } from '../../ui/popover'

const stateTones = {
  off: 'neutral',
  starting: 'accent',
  ready: 'good',
  asleep: 'neutral',
  restarting: 'warn',
  failed: 'bad',
  signInNeeded: 'accent',
  invalid: 'bad',
} satisfies Record<ServerState['kind'] | 'asleep' | 'signInNeeded' | 'invalid', Tone>

export function badgeFor(server: ServerView): keyof typeof stateTones {
  if (needsSignIn(server.state)) return 'signInNeeded'
  return isAsleep(server) ? 'asleep' : server.state.kind
}

export function ServerBadge({ kind }: { kind: keyof typeof stateTones }) {
  const t = useText(serversText)
  return (
    <Badge tone={stateTones[kind]}>
      {(kind === 'starting' || kind === 'restarting') && <Spinner />}
      {t(kind)}
    </Badge>
  )
}

export function EnabledSwitch({ name, enabled }: { name: string; enabled: boolean }) {
  const t = useText(serversText)
  return (
    <Switch
      label={t('enable', { name })}
      checked={enabled}
      onChange={(on) => attempt(call('servers.setEnabled', { name, enabled: on }))}
    />
  )
}

export function ExportMenu({ label, names }: { label: string; names: string[] }) {
  const t = useText(serversText)
  const ways = {
    async exportCopy() {
      await navigator.clipboard.writeText(await call('servers.export', names))
      showToast({ text: t('exportCopied') })
    },
    async exportFile() {
      const path = await call('servers.exportToFile', names)
      if (path) showToast({ text: t('exportSaved', { path }) })
    },
  }
  return (
    <Popover
      button={{ look: 'quiet', icon: Share, 'aria-label': label, title: label, className: 'w-7.5 px-0!' }}
    >
      {(close) =>
        (['exportCopy', 'exportFile'] as const).map((way) => (
          <Button
            key={way}
            look="quiet"
            className="flex! w-full justify-start text-ink!"
            onClick={() => {
              close()
              attempt(ways[way]())
            }}
          >
            {t(way)}
          </Button>
        ))
      }
    </Popover>
  )
}
