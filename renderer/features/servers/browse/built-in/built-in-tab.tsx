import { serversText } from '@shared/text/servers'
import { call } from '../../../../app/bridge'
import { goTo } from '../../../../app/navigation'
import { useText } from '../../../../app/text'
import { attempt } from '../../../../app/toasts'
import { Button } from '../../../../ui/button'

const entry = { transport: 'stdio', command: 'parley:example', enabled: true } as const

export function BuiltInTab() {
  const t = useText(serversText)
  const add = () => call('servers.save', { name: 'example', entry }).then(() => goTo('servers', 'example'))
  return (
    <Button className="self-start" onClick={() => attempt(add())}>
      {t('addExample')}
    </Button>
  )
}
