import { isSecretName } from '@shared/entry-texts'
import type { Answers, InstallField } from '@shared/install'
import { findVariable } from '../config/variables'
import { answersTo, forAddress, substitute } from './recipe'
import type { Argument, ListedInput } from './server-json'

/** Many listings write `${name}` where the format has `{name}`. */
const PLACEHOLDER = /\$?\{([^{}]+)\}/g
const KINDS = new Map<string | undefined, InstallField['kind']>([
  ['number', 'number'],
  ['boolean', 'boolean'],
  ['filepath', 'file'],
])

/** A piece of an entry: what it asks for, and the texts that it then stands for. None means that it is left out. */
export interface Slot {
  fields: InstallField[]
  texts(answers: Answers): string[]
}

interface Traits {
  multiple?: boolean
  inAddress?: boolean
}

function toField(key: string, title: string, input: ListedInput, traits: Traits): InstallField {
  const kind = KINDS.get(input.format) ?? 'string'
  const choices = input.choices?.length ? input.choices : undefined
  const defaults = input.default && !findVariable(input.default) ? [input.default] : []
  return {
    key,
    title,
    description: input.description,
    kind,
    required: input.isRequired ?? false,
    // Not every publisher remembers to mark a key.
    secret:
      kind === 'string' && !choices && (input.isSecret === true || (!defaults.length && isSecretName(title))),
    multiple: kind !== 'boolean' && traits.multiple === true,
    defaults: kind === 'boolean' && input.isRequired && !defaults.length ? ['false'] : defaults,
    choices,
    placeholder: input.placeholder,
    inAddress: traits.inAddress,
  }
}

/** `key` must be the same in every version of a listing, since it is what carries an answer over. */
export function slotFor(key: string, title: string, input: ListedInput, traits: Traits = {}): Slot {
  const { value, variables = {} } = input
  // Publishers write `${TOKEN}` to mean "yours goes here".
  const isAsked = !value || (/^\$\{\w+\}$/.test(value) && !Object.hasOwn(variables, value.slice(2, -1)))
  if (isAsked)
    return { fields: [toField(key, title, input, traits)], texts: (answers) => answersTo(answers, key) }

  const names = new Set([...value.matchAll(PLACEHOLDER)].map(([, name]) => name))
  const used = Object.entries(variables).filter(([name]) => names.has(name))
  const fixed = new Map(
    used.flatMap(([name, variable]) => (variable.value ? [[name, [variable.value]] as const] : [])),
  )
  const fields = new Map(
    used
      .filter(([name]) => !fixed.has(name))
      .map(([name, variable]) => {
        const inherited = {
          ...variable,
          description: variable.description ?? input.description,
          isSecret: variable.isSecret || input.isSecret,
          isRequired: variable.isRequired || input.isRequired,
        }
        return [name, toField(`${key} ${name}`, name, inherited, traits)]
      }),
  )
  return {
    fields: [...fields.values()],
    texts(answers) {
      const lookUp = (name: string) => {
        const field = fields.get(name)
        if (!field) return fixed.get(name)
        return answersTo(answers, field.key).map((answer) => (traits.inAddress ? forAddress(answer) : answer))
      }
      const isUnanswered = fields.size > 0 && [...fields.keys()].every((name) => !lookUp(name)?.length)
      return isUnanswered && !traits.inAddress ? [] : substitute(value, PLACEHOLDER, lookUp)
    },
  }
}

function argumentSlot(key: string, title: string, argument: Argument): Slot {
  const { type, name: flag, isRepeated, ...input } = argument
  const slot = slotFor(key, title, input, { multiple: isRepeated })
  if (type === 'positional' || !flag) return slot
  const saysNothingOfValue = Object.entries(input).every(
    ([trait, stated]) => !stated || trait === 'isRequired',
  )
  if (saysNothingOfValue && input.isRequired) return { fields: [], texts: () => [flag] }
  const isSwitch = input.format === 'boolean' && !input.value
  const words = (value: string) => {
    if (!isSwitch) return [flag, value]
    if (value === 'true') return [flag]
    return input.default === 'true' ? [`${flag}=false`] : []
  }
  return { fields: slot.fields, texts: (answers) => slot.texts(answers).flatMap(words) }
}

export function argumentSlots(group: string, list: Argument[] = []): Slot[] {
  const counts = new Map<string, number>()
  return list.map((argument) => {
    const label = argument.name || argument.valueHint || ''
    const count = (counts.get(label) ?? 0) + 1
    counts.set(label, count)
    return argumentSlot(`${group} ${label} ${count}`, label || `#${count}`, argument)
  })
}

/** Environment variables or headers. One without a value is left out. */
export function pairSlots(group: string, list: (ListedInput & { name: string })[] = []) {
  const slots = new Map(list.map((pair) => [pair.name, slotFor(`${group} ${pair.name}`, pair.name, pair)]))
  return {
    fields: [...slots.values()].flatMap(({ fields }) => fields),
    record: (answers: Answers): Record<string, string> =>
      Object.fromEntries(
        [...slots].flatMap(([name, slot]) => slot.texts(answers).map((text) => [name, text])),
      ),
  }
}
