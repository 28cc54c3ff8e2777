import { shellText } from '@shared/text/shell'
import { useText } from '../../app/text'
import { PageHeader } from '../../ui/page'

export function ServersPage() {
  return <PageHeader title={useText(shellText)('servers')} />
}
