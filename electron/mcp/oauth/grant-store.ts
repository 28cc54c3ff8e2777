import { z } from 'zod'
import { ProblemError } from '@shared/problem'
import { secretIds, type Secrets } from '../../config/secrets'
import { readTextFile } from '../../config/text-file'
import { writeTextFile } from '../../config/watched-file'
import { takeTurns } from '../../plumbing/take-turns'

const grantSchema = z.object({
  issuer: z.string(),
  resource: z.string(),
  resourceMetadataUrl: z.string().optional(),
  /** Absent when the entry names the client. */
  client: z
    .object({
      client_id: z.string(),
      client_secret: z.string().optional(),
      token_endpoint_auth_method: z.string().optional(),
    })
    .optional(),
  /** What was asked for, which may be more than was given. */
  scope: z.string().optional(),
  accessToken: z.string(),
  refreshToken: z.string().optional(),
  renewAt: z.number().optional(),
})

/** What one issuer gave for one resource. */
export type Grant = z.infer<typeof grantSchema>

const indexSchema = z.record(z.string(), z.object({ issuer: z.string(), grant: z.string().optional() }))

export type GrantStore = ReturnType<typeof createGrantStore>

/** Grants are secrets. The file says only which secret is whose, and which issuer an account is bound to. */
export function createGrantStore(path: string, secrets: Secrets) {
  const inTurn = takeTurns()

  function readIndex() {
    const text = readTextFile(path) ?? '{}'
    try {
      return indexSchema.parse(JSON.parse(text))
    } catch (cause) {
      throw new ProblemError({ code: 'sign-in-file-damaged', values: { path } }, { cause })
    }
  }

  /** The old secret goes last, so a crash at any point leaves a grant that can be read. */
  function replace(key: string, issuer?: string, grant?: Grant): Promise<void> {
    return inTurn(async () => {
      const reference = grant && (await secrets.store(JSON.stringify(grant)))
      const { [key]: old, ...index } = readIndex()
      if (issuer) index[key] = { issuer, grant: reference }
      await writeTextFile(path, JSON.stringify(index, null, 2))
      await secrets.remove(secretIds(old?.grant ?? ''))
    })
  }

  return {
    keys: () => Object.keys(readIndex()),
    issuerOf: (key: string) => readIndex()[key]?.issuer,
    async read(key: string): Promise<Grant | undefined> {
      await inTurn.idle()
      const [id] = secretIds(readIndex()[key]?.grant ?? '')
      const text = id && (await secrets.get(id))
      return text ? grantSchema.parse(JSON.parse(text)) : undefined
    },
    save: (key: string, grant: Grant) => replace(key, grant.issuer, grant),
    /** Keeps the issuer, and no tokens. */
    bind: (key: string, issuer: string) => replace(key, issuer),
    remove: (key: string) => replace(key),
    /** Fails as saving would, while nothing is yet at stake. */
    async check(): Promise<void> {
      readIndex()
      await secrets.remove(secretIds(await secrets.store('check')))
    },
  }
}
