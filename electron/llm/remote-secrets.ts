import { MASK } from '../config/mask'
import { scanMarkers } from './marker-scanner'
import type { ModelRequest } from './stream'

/** A provider, or a server behind it, can quote a server's token. This hides it in all that comes back. */
export function hideRemoteSecrets({ remote }: ModelRequest) {
  const secrets = (remote?.servers ?? [])
    .flatMap((server) => server.secrets)
    .sort((first, second) => second.length - first.length)
  const text = (words: string) => secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), words)
  return {
    text,
    json: <Value>(value: Value): Value =>
      secrets.length > 0
        ? JSON.parse(JSON.stringify(value), (_key, field) =>
            typeof field === 'string' ? text(field) : field,
          )
        : value,
    stream: (emit: (piece: string) => void) =>
      secrets.length > 0
        ? scanMarkers({ markers: () => secrets, text: emit, marker: () => emit(MASK) })
        : { write: emit, end() {} },
  }
}
