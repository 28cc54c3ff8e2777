type Schema = Record<string, unknown>

interface Option {
  value: unknown
  label: string
}

type Control =
  | { kind: 'string' | 'number' | 'integer' | 'json' }
  | { kind: 'choice'; options: Option[] }
  | { kind: 'object'; members(): Member[] }
  | { kind: 'array'; item(): Shape }
  | { kind: 'union'; variants: Shape[] }

/** The control that a schema calls for. Parts are worked out on demand, since a schema may contain itself. */
export type Shape = Control & { title?: string; description?: string; preset?: unknown; nullable?: boolean }

interface Member {
  name: string
  required: boolean
  shape: Shape
}

/** Schemas read for one control, past which it is a JSON box. This also ends a `$ref` that leads to itself. */
const MOST_STEPS = 400

export const isRecord = (value: unknown): value is Schema =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const recordOf = (value: unknown) => (isRecord(value) ? value : {})
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined)

const choiceOf = (values: unknown[], title?: string): Control => ({
  kind: 'choice',
  options: values.map((value) => ({ value, label: title || textOf(value) || JSON.stringify(value) })),
})

/** Only places within the schema: nothing is fetched. */
function lookUp(root: unknown, reference: string): unknown {
  const [base, ...path] = reference.split('/')
  if (base !== '#') return undefined
  return path.reduce((node, step) => {
    const key = (new URLSearchParams(`key=${step}`).get('key') ?? '')
      .replaceAll('~1', '/')
      .replaceAll('~0', '~')
    return typeof node === 'object' && node !== null ? (node as Schema)[key] : undefined
  }, root)
}

function merge(parts: Schema[]): Schema {
  return {
    ...Object.fromEntries(parts.flatMap(Object.entries)),
    properties: Object.fromEntries(parts.flatMap(({ properties }) => Object.entries(recordOf(properties)))),
    required: parts.flatMap(({ required }) => listOf(required)),
  }
}

const isNull = (shape: Shape) => shape.kind === 'choice' && shape.options.every(({ value }) => value === null)

function oneOf(all: Shape[]): Shape {
  const variants = all.filter((variant) => !isNull(variant))
  const nullable = variants.length < all.length
  if (variants.length === 1 && variants[0]) return { ...variants[0], nullable }
  if (!all.every(({ kind }) => kind === 'choice')) return { kind: 'union', variants, nullable }
  return { kind: 'choice', options: all.flatMap((shape) => (shape.kind === 'choice' ? shape.options : [])) }
}

export function shapeOf(start: unknown, root: unknown = start): Shape {
  let steps = 0

  function flatten(schema: unknown): Schema {
    if (++steps > MOST_STEPS) return {}
    const { $ref, allOf, ...own } = recordOf(schema)
    const bases = [...(typeof $ref === 'string' ? [lookUp(root, $ref)] : []), ...listOf(allOf)]
    return merge([...bases.map(flatten), own])
  }

  function controlOf(schema: Schema): Shape {
    const { type, items, anyOf, oneOf: exactlyOne, ...rest } = schema
    const properties = Object.entries(recordOf(schema.properties))
    const alternatives = listOf(anyOf ?? exactlyOne)
    if ('const' in schema) return choiceOf([schema.const], textOf(schema.title))
    if (listOf(schema.enum).length) return choiceOf(listOf(schema.enum))
    if (Array.isArray(type) && type.length)
      return oneOf(type.map((one) => describe({ ...rest, items, type: textOf(one) })))
    // Beside properties, alternatives mostly say which of them go together, and the server checks that.
    if (alternatives.length && !properties.length) return oneOf(alternatives.map(describe))
    if (type === 'string' || type === 'number' || type === 'integer') return { kind: type }
    if (type === 'boolean') return choiceOf([true, false])
    if (type === 'null') return choiceOf([null])
    if (type === 'array' && isRecord(items) && !schema.prefixItems)
      return { kind: 'array', item: () => shapeOf(items, root) }
    const isBareTool = start === root && type === 'object' && !schema.additionalProperties
    if (!properties.length && !isBareTool) return { kind: 'json' }
    const required = new Set(listOf(schema.required))
    return {
      kind: 'object',
      members: () =>
        properties.map(([name, member]) => ({
          name,
          required: required.has(name),
          shape: shapeOf(member, root),
        })),
    }
  }

  function describe(written: unknown): Shape {
    const schema = flatten(written)
    const control = controlOf(schema)
    return {
      ...control,
      title: textOf(schema.title) ?? control.title,
      description: textOf(schema.description) ?? control.description,
      preset: schema.default ?? control.preset,
    }
  }

  const shape = describe(start)
  return steps > MOST_STEPS ? { kind: 'json', description: shape.description } : shape
}
