import { z } from 'zod'
import { ProblemError, toProblem } from '@shared/problem'

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String)

const launch = z.object({
  command: z.string().optional(),
  args: z.array(z.string()).max(500).optional(),
  env: z.record(z.string(), z.string()).optional(),
})

const option = z.object({
  type: z.enum(['string', 'number', 'boolean', 'directory', 'file']),
  title: z.string().optional(),
  description: z.string().optional(),
  required: z.boolean().optional(),
  default: z.union([scalar, z.array(scalar).max(100)]).optional(),
  multiple: z.boolean().optional(),
  sensitive: z.boolean().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
})

/** The part of `manifest.json` that Parley uses, which is the same from DXT 0.1 to MCPB 0.4. */
export const manifestSchema = z.object({
  name: z.string().min(1),
  display_name: z.string().optional(),
  version: z.string().min(1).max(255),
  description: z.string().optional(),
  author: z.object({ name: z.string() }).optional(),
  server: z.object({
    type: z.enum(['node', 'python', 'uv', 'binary']),
    entry_point: z.string(),
    mcp_config: launch.extend({ platform_overrides: z.record(z.string(), launch).optional() }).optional(),
  }),
  tools: z.array(z.object({ name: z.string() })).optional(),
  compatibility: z
    .object({
      platforms: z.array(z.string()).optional(),
      runtimes: z.object({ node: z.string().optional(), python: z.string().optional() }).optional(),
    })
    .optional(),
  user_config: z.record(z.string(), option).optional(),
})

export type Manifest = z.infer<typeof manifestSchema>

export function readManifest(text: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(text))
  } catch (error) {
    const detail = error instanceof z.ZodError ? z.prettifyError(error) : toProblem(error).detail
    throw new ProblemError({ code: 'bundle-manifest-invalid', detail: detail?.slice(0, 1000) })
  }
}
