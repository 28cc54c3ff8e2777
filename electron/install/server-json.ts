import { z } from 'zod'

/** Registries write an absent value as null as often as they leave it out. */
const maybe = <Schema extends z.ZodType>(schema: Schema) =>
  schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional()

const text = z.string().max(5000)
const list = <Schema extends z.ZodType>(schema: Schema) => maybe(z.array(schema).max(200))

const input = z.object({
  description: maybe(text),
  isRequired: maybe(z.boolean()),
  isSecret: maybe(z.boolean()),
  format: maybe(text),
  value: maybe(text),
  default: maybe(text),
  placeholder: maybe(text),
  choices: list(text),
})

const variables = maybe(z.record(text, input))
const pair = input.extend({ name: text, variables })

const argument = input.extend({
  type: z.enum(['positional', 'named']),
  name: maybe(text),
  valueHint: maybe(text),
  isRepeated: maybe(z.boolean()),
  variables,
})

const packageSchema = z.object({
  registryType: text,
  registryBaseUrl: maybe(text),
  identifier: text,
  version: maybe(text),
  fileSha256: maybe(text),
  runtimeHint: maybe(text),
  transport: maybe(z.object({ type: text })),
  runtimeArguments: list(argument),
  packageArguments: list(argument),
  environmentVariables: list(pair),
})

const remoteSchema = z.object({ type: text, url: text, headers: list(pair), variables })

/** One way to get a server. */
export const waySchema = z.union([packageSchema, remoteSchema])

export const serverResponseSchema = z.object({
  server: z.object({
    name: text.min(1),
    title: maybe(text),
    description: maybe(text),
    version: z.string().min(1).max(255),
    packages: list(packageSchema),
    remotes: list(remoteSchema),
  }),
  _meta: maybe(
    z.object({ 'io.modelcontextprotocol.registry/official': maybe(z.object({ status: maybe(text) })) }),
  ),
})

export const serverListSchema = z.object({
  /** Each is parsed by itself, so that one bad listing hides no other. */
  servers: z.array(z.unknown()).max(1000).nullable(),
  metadata: maybe(z.object({ nextCursor: maybe(text) })),
})

export type ListedInput = z.infer<typeof input> & { variables?: z.infer<typeof variables> }
export type Argument = z.infer<typeof argument>
export type Package = z.infer<typeof packageSchema>
export type Remote = z.infer<typeof remoteSchema>
export type Way = z.infer<typeof waySchema>
export type ServerResponse = z.infer<typeof serverResponseSchema>
