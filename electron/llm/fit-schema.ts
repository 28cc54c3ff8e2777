import { unescape } from 'node:querystring'
import { isFields, itemsOf, type Fields } from '../plumbing/json'

export interface SchemaRules {
  /** The schema becomes a grammar, which bounds and patterns break. */
  grammar?: boolean
  /** Only Gemini's subset of OpenAPI is read. */
  openApiSubset?: boolean
  /** Property names must be short and ASCII. */
  plainKeys?: boolean
  /** Every schema needs a type, even one that allows any value. */
  typed?: boolean
  /** Formats and the rarer bounds are not read. */
  basicKeywords?: boolean
  limits?: { bytes: number; depth: number }
}

const maxDepth = 16
/** Inlined references can grow exponentially. */
const maxCharacters = 500_000
const charactersPerNode = 50

const bounds = ['minLength', 'maxLength', 'minItems', 'maxItems', 'pattern']
const rareKeywords = [
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'uniqueItems',
  'format',
  'examples',
]
/** Keywords that hold no schema. Any other is either rebuilt below or left out. */
const plainKeywords = new Set(['title', 'default', 'enum', 'minimum', 'maximum', ...bounds, ...rareKeywords])
const simpleValues = ['string', 'number', 'boolean', 'object', 'null'].map((type) => ({ type }))
/** "Any value" for providers that want a type everywhere, which can be said only to some depth. */
const anyValue = [...simpleValues, { type: 'array', items: { anyOf: simpleValues } }]
const jsonTypes = new Set<unknown>(['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'])

const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {})
const typeOf = (value: unknown) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value)
const branchesOf = (schema: Fields) => itemsOf(schema.anyOf ?? schema.oneOf)

const widthOf = (schema: Fields) =>
  [schema, schema.properties, schema.required, schema.type, branchesOf(schema)].reduce<number>(
    (sum, part) => sum + (isFields(part) ? Object.keys(part) : itemsOf(part)).length,
    0,
  )

function merge(base: Fields, over: Fields): Fields {
  const merged = { ...base, ...over }
  if (base.properties && over.properties) {
    const [first, second] = [fieldsOf(base.properties), fieldsOf(over.properties)]
    const shared = Object.keys(first).filter((name) => Object.hasOwn(second, name))
    merged.properties = {
      ...first,
      ...second,
      ...Object.fromEntries(shared.map((name) => [name, { allOf: [first[name], second[name]] }])),
    }
  }
  if (base.required && over.required) merged.required = [...itemsOf(base.required), ...itemsOf(over.required)]
  return merged
}

function typesOf(schema: Fields): unknown[] {
  const declared = [...new Set([schema.type].flat())].filter((type) => jsonTypes.has(type))
  if (declared.length > 0) return declared
  if (schema.properties || schema.additionalProperties) return ['object']
  if (schema.items || schema.prefixItems) return ['array']
  return [...new Set(itemsOf(schema.enum).map(typeOf))]
}

function fitToDepth(root: Fields, rules: SchemaRules, depthLimit: number): Fields | undefined {
  const unsendable = new Set([
    ...(rules.grammar ? bounds : []),
    ...(rules.basicKeywords || rules.openApiSubset ? rareKeywords : []),
  ])
  const anything = rules.typed || rules.openApiSubset ? { anyOf: anyValue } : {}
  let spent = 0

  /** Copying is charged too, or wide schemas that refer to each other would take long and never seem large. */
  function mergeWithinBudget(base: Fields, over: Fields): Fields {
    if (spent > maxCharacters) return base
    const merged = merge(base, over)
    spent += widthOf(merged)
    return merged
  }

  /** Folds in `$ref` and `allOf`. A reference met again on the way down keeps only its type. */
  function resolve(node: unknown, followed: Set<string>, depth = 0): Fields {
    if (spent > maxCharacters || depth > depthLimit + 1) return {}
    const { $ref, allOf, ...own } = fieldsOf(node)
    const words = Object.entries(own).filter(
      ([keyword]) => keyword === 'description' || keyword === 'const' || plainKeywords.has(keyword),
    )
    spent += charactersPerNode + widthOf(own) + JSON.stringify([words, $ref]).length
    const parts = itemsOf(allOf).map((part) => resolve(part, followed, depth + 1))
    if (typeof $ref === 'string' && $ref.startsWith('#')) {
      const steps = $ref
        .split('/')
        .slice(1)
        .map((step) => unescape(step).replaceAll('~1', '/').replaceAll('~0', '~'))
      const target = fieldsOf(
        steps.reduce<unknown>(
          (at, step) => (Array.isArray(at) ? at[Number(step)] : fieldsOf(at)[step]),
          root,
        ),
      )
      parts.unshift(
        followed.has($ref) ? { type: typesOf(target) } : resolve(target, followed.add($ref), depth + 1),
      )
    }
    if ('const' in own) own.enum = [own.const]
    return [...parts, own].reduce(mergeWithinBudget)
  }

  function fit(node: unknown, above: Set<string>, depth: number): Fields {
    if (spent > maxCharacters) return {}
    const followed = new Set(above)
    const schema = resolve(node, followed)
    const types = typesOf(schema)
    const { description, title, default: preferred, anyOf: _anyOf, oneOf: _oneOf, ...shared } = schema
    const labels = {
      description: typeof description === 'string' ? description : undefined,
      title,
      default: preferred,
    }
    const branches = branchesOf(schema)
    if (branches.length > 0 && depth < depthLimit) {
      // Moonshot refuses a type beside anyOf, so what the branches share moves into each.
      return {
        ...labels,
        anyOf: branches.map((branch) => fit({ allOf: [shared, branch] }, followed, depth + 1)),
      }
    }
    if (types.length === 0) return { ...labels, ...anything }
    if (types.length === 1) return fitTyped(schema, types[0], followed, depth)
    const anyOf = types.map((type) => {
      const values = itemsOf(shared.enum).filter(
        (value) => typeOf(value) === (type === 'integer' ? 'number' : type),
      )
      return fitTyped(type === 'null' ? {} : { ...shared, enum: values }, type, followed, depth + 1)
    })
    return { ...labels, anyOf }
  }

  function fitTyped(schema: Fields, type: unknown, followed: Set<string>, depth: number): Fields {
    const fitted: Fields = { type }
    // What cannot be sent as a keyword is still worth telling the model.
    const notes = typeof schema.description === 'string' ? [schema.description] : []
    const child = (node: unknown) => fit(node, followed, depth + 1)
    for (const [keyword, value] of Object.entries(schema)) {
      if (!plainKeywords.has(keyword) || (keyword === 'enum' && itemsOf(value).length === 0)) continue
      const refusedEnum =
        keyword === 'enum' && rules.openApiSubset && itemsOf(value).some((item) => typeof item !== 'string')
      // Draft 4 wrote exclusive bounds as flags, which later drafts refuse.
      const oldFlag = keyword.startsWith('exclusive') && typeof value === 'boolean'
      if (refusedEnum || oldFlag || unsendable.has(keyword))
        notes.push(`(${keyword}: ${JSON.stringify(value)})`)
      else fitted[keyword] = value
    }
    if (type === 'array') {
      const tuple = itemsOf(schema.prefixItems ?? schema.items)
      fitted.items =
        depth >= depthLimit ? anything : child(tuple.length > 0 ? { anyOf: tuple } : schema.items)
    }
    if (type === 'object' && depth < depthLimit) {
      const required = new Set(itemsOf(schema.required))
      const properties: [string, Fields][] = []
      let open = schema.patternProperties ? true : schema.additionalProperties
      for (const [name, property] of Object.entries(fieldsOf(schema.properties))) {
        if (!rules.plainKeys || /^[\w.-]{1,64}$/.test(name)) properties.push([name, child(property)])
        else {
          notes.push(
            `Also ${required.has(name) ? 'requires' : 'takes'} the property ${JSON.stringify(name)}: ${JSON.stringify(child(property))}`,
          )
          open = true
        }
      }
      if (properties.length > 0) fitted.properties = Object.fromEntries(properties)
      const names = properties.map(([name]) => name).filter((name) => required.has(name))
      if (names.length > 0) fitted.required = names
      if (open !== undefined && !rules.openApiSubset) {
        fitted.additionalProperties = Object.keys(fieldsOf(open)).length > 0 ? child(open) : open !== false
      }
    }
    if (notes.length > 0) fitted.description = notes.join(' ')
    return fitted
  }

  // No provider takes alternatives at the root: offer every branch's properties, and require what all require.
  const followed = new Set(['#'])
  const { enum: _enum, ...top } = resolve(root, followed)
  const branches = branchesOf(top).map((branch) => resolve(branch, followed))
  const offered = Map.groupBy(
    branches.flatMap((branch) => Object.entries(fieldsOf(branch.properties))),
    ([name]) => name,
  )
  const properties = [...offered].map(([name, entries]) => {
    const distinct = [...new Map(entries.map(([, schema]) => [JSON.stringify(schema), schema])).values()]
    return [name, distinct.length > 1 ? { anyOf: distinct } : distinct[0]] as const
  })
  const demands = branches.map((branch) => new Set(itemsOf(branch.required)))
  const required = [...(demands[0] ?? [])].filter((name) => demands.every((names) => names.has(name)))
  const fitted = fitTyped(
    {
      ...merge(top, { required }),
      properties: { ...Object.fromEntries(properties), ...fieldsOf(top.properties) },
    },
    'object',
    followed,
    0,
  )
  return spent > maxCharacters ? undefined : { ...fitted, properties: fitted.properties ?? {} }
}

function depthOf(schema: Fields): number {
  const children = [
    ...Object.values(fieldsOf(schema.properties)),
    ...itemsOf(schema.anyOf),
    schema.items,
    schema.additionalProperties,
  ]
  return Math.max(-1, ...children.filter(isFields).map(depthOf)) + 1
}

function isWithin(schema: Fields, { limits }: SchemaRules): boolean {
  return (
    !limits || (depthOf(schema) <= limits.depth && Buffer.byteLength(JSON.stringify(schema)) <= limits.bytes)
  )
}

/**
 * A copy of a tool's schema that the provider takes: an object at the root, and no references.
 * It may allow more than the original, against which arguments are checked. A schema that
 * is too large loses its deepest levels first.
 */
export function fitSchema(schema: Fields, rules: SchemaRules): Fields {
  for (let depth = maxDepth; depth > 0; depth--) {
    const fitted = fitToDepth(schema, rules, depth)
    if (fitted && isWithin(fitted, rules)) return fitted
  }
  return { type: 'object', properties: {} }
}

const fittedByRules = new Map<string, WeakMap<Fields, Fields>>()

/** Fits each schema once for these rules. A schema is replaced when it changes, so its identity will do. */
export function schemaFitter(rules: SchemaRules): (schema: Fields) => Fields {
  const { grammar, openApiSubset, plainKeys, typed, basicKeywords, limits } = rules
  const read: Record<keyof SchemaRules, unknown> = {
    grammar,
    openApiSubset,
    plainKeys,
    typed,
    basicKeywords,
    limits,
  }
  const key = JSON.stringify(read)
  const known = fittedByRules.get(key) ?? new WeakMap<Fields, Fields>()
  fittedByRules.set(key, known)
  return (schema) => {
    const fitted = known.get(schema) ?? fitSchema(schema, rules)
    known.set(schema, fitted)
    return fitted
  }
}
