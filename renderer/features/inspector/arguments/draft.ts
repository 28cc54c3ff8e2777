import { parseExactly } from '@shared/json-text'
import { readField, type Fault as FieldFault } from '../../approvals/form/fields'
import { isRecord, type Shape } from './shape'

/** What the controls of one shape hold. `json` stands in for any control that cannot hold the value. */
export type Draft =
  | undefined
  | { text: string }
  | { json: string }
  | { option: number }
  | { members: ReadonlyMap<string, Draft> }
  | { items: Draft[] }
  | { variant: number; inner: Draft }

type Fault = FieldFault | { badJson: string }

/** By `placeOf` the path to the control. */
export type Faults = Map<string, Fault>

export type Path = (string | number)[]

export const placeOf = (path: Path) => JSON.stringify(path)

/** Required objects start open down to here. Deeper ones wait for a click, or a schema could unfold for ever. */
const OPEN_DEPTH = 2
/** A value that nests deeper is edited as JSON. */
const FORM_DEPTH = 8

const optionIndex = ({ options }: Shape & { kind: 'choice' }, value: unknown) =>
  options.findIndex((option) => JSON.stringify(option.value) === JSON.stringify(value))

/** Whether the control itself, leaving its parts aside, can hold the value. */
function fits(shape: Shape, value: unknown): boolean {
  switch (shape.kind) {
    case 'string':
      // A text box reads as left out when it is empty, and drops carriage returns.
      return typeof value === 'string' && value !== '' && !value.includes('\r')
    case 'number':
      return typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER
    case 'integer':
      return Number.isSafeInteger(value)
    case 'choice':
      return optionIndex(shape, value) >= 0
    case 'array':
      return Array.isArray(value)
    case 'object': {
      const names = new Set(shape.members().map(({ name }) => name))
      return isRecord(value) && Object.keys(value).every((name) => names.has(name))
    }
    case 'union':
      return shape.variants.some((variant) => fits(variant, value))
    case 'json':
      return false
  }
}

/** Variants of an object mostly differ in a member that has one allowed value. */
function isTaggedAs(shape: Shape, value: unknown): boolean {
  if (shape.kind !== 'object' || !isRecord(value)) return true
  return shape
    .members()
    .every(({ name, required, shape: member }) =>
      Object.hasOwn(value, name) ? member.kind !== 'choice' || fits(member, value[name]) : !required,
    )
}

export function toDraft(shape: Shape, value: unknown, depth = 0): Draft {
  const asJson = () => ({ json: JSON.stringify(value, null, 2) })
  if (depth > FORM_DEPTH || !fits(shape, value)) return asJson()
  switch (shape.kind) {
    case 'choice':
      return { option: optionIndex(shape, value) }
    case 'array':
      return { items: (value as unknown[]).map((item) => toDraft(shape.item(), item, depth + 1)) }
    case 'object': {
      const given = new Map(Object.entries(value as object))
      const members = shape.members().filter(({ name }) => given.has(name))
      return {
        members: new Map(
          members.map(({ name, shape: member }) => [name, toDraft(member, given.get(name), depth + 1)]),
        ),
      }
    }
    case 'union': {
      const fitting = shape.variants.filter((variant) => fits(variant, value))
      const best = fitting.find((variant) => isTaggedAs(variant, value)) ?? fitting[0]
      return best ? { variant: shape.variants.indexOf(best), inner: toDraft(best, value, depth) } : asJson()
    }
    default:
      return { text: String(value) }
  }
}

/** The draft that a form starts with, given the arguments of a past call as JSON text or nothing. */
export function firstDraft(shape: Shape, json?: string): Draft {
  if (json === undefined) return shape.kind === 'json' ? { json: '{}' } : undefined
  try {
    return toDraft(shape, parseExactly(json))
  } catch {
    return { json }
  }
}

/** A draft in its place in the form. */
export interface Slot {
  shape: Shape
  draft: Draft
  required: boolean
  path: Path
}

/** The draft as it shows: an untouched object that is required stands open. */
export function shownDraft({ shape, draft, required, path }: Slot): Draft {
  const isOpen = shape.kind === 'object' && required && !shape.nullable && path.length <= OPEN_DEPTH
  return draft ?? (isOpen ? { members: new Map() } : undefined)
}

function readBlank({ shape, required, path }: Slot, faults: Faults): unknown {
  if (!required) return undefined
  if (shape.preset !== undefined) return shape.preset
  if (shape.nullable) return null
  if (shape.kind === 'array') return []
  if (shape.kind === 'choice' && shape.options.length === 1) return shape.options[0]?.value
  faults.set(placeOf(path), { code: 'required' })
  return undefined
}

/** The value to send, or nothing for what is left out. What is wrong is added to `faults`. */
export function readSlot(slot: Slot, faults: Faults): unknown {
  const { shape, path } = slot
  const draft = shownDraft(slot)
  const fail = (fault: Fault) => void faults.set(placeOf(path), fault)
  if (!draft) return readBlank(slot, faults)
  if ('json' in draft) {
    try {
      return draft.json.trim() ? parseExactly(draft.json) : readBlank(slot, faults)
    } catch (error) {
      return fail({ badJson: (error as Error).message })
    }
  }
  if ('text' in draft && draft.text) {
    if (shape.kind !== 'number' && shape.kind !== 'integer') return draft.text
    const reading = readField({ name: '', required: true, schema: { type: shape.kind } }, draft.text)
    return reading.fault ? fail(reading.fault) : reading.value
  }
  if ('option' in draft && shape.kind === 'choice') return shape.options[draft.option]?.value
  if ('items' in draft && shape.kind === 'array') {
    const item = shape.item()
    return draft.items.map((inner, index) =>
      readSlot({ shape: item, draft: inner, required: true, path: [...path, index] }, faults),
    )
  }
  if ('members' in draft && shape.kind === 'object') {
    const values = shape
      .members()
      .map(
        ({ name, ...member }) =>
          [
            name,
            readSlot({ ...member, draft: draft.members.get(name), path: [...path, name] }, faults),
          ] as const,
      )
    return Object.fromEntries(values.filter(([, value]) => value !== undefined))
  }
  if ('variant' in draft && shape.kind === 'union') {
    const variant = shape.variants[draft.variant]
    if (variant) return readSlot({ shape: variant, draft: draft.inner, required: true, path }, faults)
  }
  return readBlank(slot, faults)
}
