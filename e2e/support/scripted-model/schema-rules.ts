import type { Body } from './step'

/** Gives the provider's complaint, or something falsy. */
export type SchemaRule = (node: Body, isRoot: boolean) => string | false | undefined

const has = (node: Body, ...keywords: string[]) => keywords.find((keyword) => keyword in node)

function childrenOf(node: Body): Body[] {
  const named = [node.properties, node.$defs, node.definitions].flatMap((map) => Object.values(map ?? {}))
  const children = [
    ...named,
    ...[node.items, node.additionalProperties, node.anyOf, node.oneOf, node.allOf].flat(),
  ]
  return children.filter((child) => typeof child === 'object' && child !== null)
}

const depthOf = (node: Body): number => Math.max(-1, ...childrenOf(node).map(depthOf)) + 1

const objectRoot: SchemaRule = (node, isRoot) =>
  isRoot && node.type !== 'object' && "schema must have type 'object'"
const typed: SchemaRule = (node) => !has(node, 'type', 'anyOf', '$ref') && 'type is not defined'
const items: SchemaRule = (node) =>
  [node.type].flat().includes('array') && !node.items && 'array schema missing items'

const geminiKeywords =
  'type format title description nullable enum items minItems maxItems properties required minLength maxLength pattern anyOf default minimum maximum'.split(
    ' ',
  )

export const schemaRules = {
  openai: [
    objectRoot,
    items,
    (node, isRoot) =>
      isRoot &&
      has(node, 'oneOf', 'anyOf', 'allOf', 'enum', 'not') &&
      "schema must not have 'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level",
    (node, isRoot) => isRoot && !node.properties && 'object schema missing properties',
  ],
  anthropic: [
    objectRoot,
    (node, isRoot) =>
      isRoot &&
      has(node, 'oneOf', 'anyOf', 'allOf') &&
      'input_schema does not support oneOf, allOf, or anyOf at the top level',
    (node) => has(node, '$ref') && '$ref is not supported',
    (node) =>
      Object.keys(node.properties ?? {}).some((key) => !/^[\w.-]{1,64}$/.test(key)) &&
      'Property keys should match pattern',
  ],
  moonshot: [
    objectRoot,
    (node) => depthOf(node) > 10 && 'schema depth exceeds maximum limit of 10',
    typed,
    (node) =>
      node.anyOf &&
      node.type &&
      'when using anyOf, type should be defined in anyOf items instead of the parent schema',
    (node) => node.$ref && node.description && 'conflicting keywords found after $ref expansion: description',
    (node, isRoot) =>
      isRoot && Buffer.byteLength(JSON.stringify(node)) > 15_000 && 'schema exceeds maximum allowed size',
  ],
  gemini: [
    objectRoot,
    typed,
    items,
    (node) => {
      const unknown = Object.keys(node).find((keyword) => !geminiKeywords.includes(keyword))
      return unknown && `Unknown name "${unknown}" at 'tools[0].function_declarations[0].parameters'`
    },
    (node) => Array.isArray(node.type) && 'Proto field is not repeating, cannot start list',
    (node) =>
      node.enum?.some((value: unknown) => typeof value !== 'string') && 'Invalid value at enum (TYPE_STRING)',
    (node) =>
      node.required?.some((name: string) => !node.properties?.[name]) && 'required: property is not defined',
  ],
  llamacpp: [
    (node) =>
      node.pattern && !/^\^.*\$$/.test(node.pattern) && "Pattern must start with '^' and end with '$'",
    (node) => Math.max(node.maxLength ?? 0, node.maxItems ?? 0) >= 2000 && 'failed to parse grammar',
  ],
} satisfies Record<string, SchemaRule[]>

export function schemaFault(node: Body, rules: SchemaRule[], isRoot = true): string | undefined {
  return (
    rules.map((rule) => rule(node, isRoot)).find(Boolean) ||
    childrenOf(node)
      .map((child) => schemaFault(child, rules, false))
      .find(Boolean)
  )
}
