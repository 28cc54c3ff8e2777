import type { SamplingRequest } from '@shared/request'
import { RequestReview } from './request-review'
import { ResponseReview } from './response-review'

export function SamplingDialog({ request }: { request: SamplingRequest }) {
  const { draft } = request
  if (!draft) return <RequestReview request={request} />
  return <ResponseReview key={draft.attempt} request={request} draft={draft} />
}
