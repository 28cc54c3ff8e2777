import { format as formats } from '@cfworker/json-schema'
import type { FormContent } from '@shared/decision'
import type { FormSchema } from '@shared/request'
import type { fieldFaultText } from '@shared/text/requests'
import { parseTypedNumber } from '@shared/typed-number'

interface Option {
  value: string
  label: string
}

interface Choices {
  enum?: string[]
  enumNames?: string[]
  oneOf?: { const: string; title: string }[]
  anyOf?: { const: string; title: string }[]
}

/** Every keyword that any of the spec's field schemas can have. */
export interface FieldSchema extends Choices {
  type: 'string' | 'number' | 'integer' | 'boolean' | 'array'
  title?: string
  description?: string
  default?: FormContent[string]
  format?: 'email' | 'uri' | 'date' | 'date-time'
  minLength?: number
  maxLength?: number
  minimum?: number
  maximum?: number
  minItems?: number
  maxItems?: number
  items?: Choices
}

export interface FormField {
  name: string
  required: boolean
  schema: FieldSchema
  options?: Option[]
}

/** What a control holds. A box that nobody has touched, and that has no default, holds nothing. */
export type Entry = string | string[] | boolean | undefined

export interface Fault {
  code: keyof typeof fieldFaultText
  limit?: number
}

export type Reading = { value: FormContent[string] | undefined; fault?: undefined } | { fault: Fault }

function optionsOf({ enum: values, enumNames, oneOf, anyOf }: Choices): Option[] | undefined {
  const titled = (oneOf ?? anyOf)?.map((option) => ({ value: option.const, label: option.title }))
  return titled ?? values?.map((value, index) => ({ value, label: enumNames?.[index] ?? value }))
}

export function fieldsOf({ properties, required = [] }: FormSchema): FormField[] {
  return Object.entries(properties as Record<string, FieldSchema>).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
    options: optionsOf(schema.items ?? schema),
  }))
}

function toLocalInput(instant: string): string {
  const date = new Date(instant)
  if (Number.isNaN(date.getTime())) return ''
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19)
}

export function initialEntry({ schema, options }: FormField): Entry {
  const preset = schema.default
  const isOffered = (value: string) => options?.some((option) => option.value === value) ?? true
  if (Array.isArray(preset)) return preset.filter(isOffered)
  if (typeof preset === 'number') return String(preset)
  if (typeof preset !== 'string') return preset
  if (schema.format === 'date-time') return toLocalInput(preset)
  return isOffered(preset) ? preset : undefined
}

type Bound = 'minimum' | 'maximum' | 'minLength' | 'maxLength' | 'minItems' | 'maxItems'

function within(
  schema: FieldSchema,
  size: number,
  [least, most]: [Bound, Bound],
  value: FormContent[string],
): Reading {
  if (size < (schema[least] ?? -Infinity)) return { fault: { code: least, limit: schema[least] } }
  if (size > (schema[most] ?? Infinity)) return { fault: { code: most, limit: schema[most] } }
  return { value }
}

function readNumber(schema: FieldSchema, text: string): Reading {
  const value = parseTypedNumber(text)
  if (value === undefined) return { fault: { code: 'number' } }
  if (schema.type === 'integer' && !Number.isInteger(value)) return { fault: { code: 'integer' } }
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER && !/e/i.test(text)) return { fault: { code: 'tooPrecise' } }
  return within(schema, value, ['minimum', 'maximum'], value)
}

/** What each format's value is, given what was typed. */
const cleaners = {
  email: (text: string) => text.normalize('NFKC').trim(),
  uri: (text: string) => (/[^!-~]/.test(text.trim()) ? (URL.parse(text)?.href ?? text) : text.trim()),
  date: (text: string) => text,
  'date-time': (text: string) => new Date(text).toJSON()?.replace('.000Z', 'Z') ?? '',
}

function readText(schema: FieldSchema, text: string): Reading {
  const { format } = schema
  const value = format ? cleaners[format](text) : text
  if (format && !formats[format]?.(value)) return { fault: { code: format } }
  return within(schema, Array.from(value).length, ['minLength', 'maxLength'], value)
}

/** The value to send for a field, nothing for an optional one left blank, or what is wrong. */
export function readField({ schema, required, options }: FormField, entry: Entry): Reading {
  if (schema.type === 'boolean')
    return { value: typeof entry === 'boolean' ? entry : required ? false : undefined }
  if (schema.type === 'array') {
    const chosen = Array.isArray(entry) ? entry : []
    // Clearing every default is an answer, which leaving the field out would undo.
    if (!chosen.length && !required && (schema.minItems || !schema.default)) return { value: undefined }
    return within(schema, chosen.length, ['minItems', 'maxItems'], chosen)
  }
  if (typeof entry === 'string' && options?.some(({ value }) => value === entry)) return { value: entry }
  if (typeof entry !== 'string' || !entry.trim())
    return required ? { fault: { code: 'required' } } : { value: undefined }
  return schema.type === 'string' ? readText(schema, entry) : readNumber(schema, entry)
}
