import { specTypeSchemas } from '@modelcontextprotocol/client'

/** The first way in which a value departs from one of the protocol's types. */
export function flawOf(type: keyof typeof specTypeSchemas, value: unknown): string {
  const [issue] = specTypeSchemas[type]['~standard'].validate(value).issues ?? []
  const path = issue?.path?.map((step) => String(typeof step === 'object' ? step.key : step)).join('.')
  return [path, issue?.message].filter(Boolean).join(': ')
}
