import type { Icon, Tool } from '@modelcontextprotocol/client'
import type { OutputPart } from './message'

export const LOG_LEVELS = [
  'debug',
  'info',
  'notice',
  'warning',
  'error',
  'critical',
  'alert',
  'emergency',
] as const

export type CatalogName = 'resources' | 'prompts'

export interface Parameter {
  name: string
  description?: string
  required?: boolean
}

/** A resource, a template for resources, or a prompt. */
export interface CatalogItem {
  kind: 'resource' | 'template' | 'prompt'
  /** What the server knows it by: a URI, a URI template or a name. */
  id: string
  title: string
  description?: string
  mimeType?: string
  icons?: Icon[]
  parameters: Parameter[]
}

export interface Listing {
  items: CatalogItem[]
  /** How many items were left out because they could not be read. */
  malformed: number
  /** The server has more than is listed. */
  cut: boolean
}

export interface PromptMessage {
  role: 'user' | 'assistant'
  part: OutputPart
}

/** A read that a model chooses goes the way of a tool call, under this definition. */
export const READ_RESOURCE: Tool = {
  name: 'resources/read',
  description: 'Reads one resource from this server.',
  inputSchema: { type: 'object', properties: { uri: { type: 'string' } }, required: ['uri'] },
}
