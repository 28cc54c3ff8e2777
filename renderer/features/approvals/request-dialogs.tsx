import { useApp } from '../../app/state'
import { ErrorBoundary } from '../../ui/error-boundary'
import { FormDialog } from './form/form-dialog'
import { SamplingDialog } from './sampling/sampling-dialog'
import { useSetAside } from './set-aside'
import { UrlDialog } from './url-dialog'

/** Shows the oldest request from a server that has not been put off. */
export function RequestDialogs() {
  const setAside = useSetAside(({ ids }) => ids)
  const request = useApp(({ requests }) =>
    requests.find(({ id, kind }) => kind !== 'tool' && !setAside.includes(id)),
  )

  return (
    <ErrorBoundary key={request?.id}>
      {request?.kind === 'sampling' && <SamplingDialog request={request} />}
      {request?.kind === 'form' && <FormDialog request={request} />}
      {request?.kind === 'url' && <UrlDialog request={request} />}
    </ErrorBoundary>
  )
}
