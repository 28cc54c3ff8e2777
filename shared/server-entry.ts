import { z } from 'zod'

const texts = z.record(z.string(), z.string())
const seconds = z.number().positive().max(86_400)

const common = {
  enabled: z.boolean(),
  /** Seconds to wait for the server to start, first download included. */
  startTimeout: seconds.optional(),
  /** Seconds that a call may stay silent. Time that a person spends deciding does not count. */
  callTimeout: seconds.optional(),
  /** Skips version negotiation: `legacy` is 2025-11-25 and older, `modern` is 2026-07-28. */
  protocol: z.enum(['legacy', 'modern']).optional(),
  disabledTools: z.array(z.string()).optional(),
}

/** All optional: left alone, Parley registers itself and asks for the scopes that the server names. */
const oauthSchema = z.object({
  clientId: z.string().optional(),
  clientSecret: z.string().optional(),
  /** A PKCS #8 key that signs for the client, in place of a secret. */
  privateKey: z.string().optional(),
  signingAlgorithm: z.string().optional(),
  scopes: z.array(z.string()).optional(),
  /** With `client_credentials` Parley signs in as itself, with no browser. */
  grantType: z.enum(['authorization_code', 'client_credentials']).optional(),
  callbackPort: z.number().int().min(1).max(65_535).optional(),
  clientMetadataUrl: z.string().optional(),
})

/** One entry of `mcp.json`, whatever dialect it was written in. Variables are still as written. */
export const serverEntrySchema = z.union([
  z.object({
    transport: z.literal('stdio'),
    command: z.string().min(1),
    args: z.array(z.string()).optional(),
    env: texts.optional(),
    cwd: z.string().optional(),
    /** A dotenv file that is read at launch. `env` wins over it. */
    envFile: z.string().optional(),
    ...common,
  }),
  z.object({
    /** `auto` tries Streamable HTTP, then SSE. */
    transport: z.enum(['http', 'sse', 'auto']),
    url: z.string().min(1),
    headers: texts.optional(),
    oauth: oauthSchema.optional(),
    ...common,
  }),
])

export type ServerEntry = z.infer<typeof serverEntrySchema>
export type LocalEntry = Extract<ServerEntry, { transport: 'stdio' }>
export type RemoteEntry = Exclude<ServerEntry, LocalEntry>
export type OAuthSettings = z.infer<typeof oauthSchema>
