import { parameterRanges, type ChatSetup, type Parameter } from '@shared/assistant'
import { parseTypedNumber } from '@shared/typed-number'

export const parameters = Object.keys(parameterRanges) as Parameter[]

/** A setup as its form holds it, with numbers as they were typed. Only a chat has `offServers`. */
export type SetupDraft = Omit<ChatSetup, Parameter> & Record<Parameter, string> & { offServers?: string[] }

const eachParameter = <Value>(valueOf: (name: Parameter) => Value) =>
  Object.fromEntries(parameters.map((name) => [name, valueOf(name)])) as Record<Parameter, Value>

export function toDraft(setup: ChatSetup): SetupDraft {
  const { systemPrompt, model, servers, offTools } = setup
  return { systemPrompt, model, servers, offTools, ...eachParameter((name) => String(setup[name] ?? '')) }
}

export function isFaulty(draft: SetupDraft, name: Parameter): boolean {
  if (!draft[name].trim()) return false
  const { least, most, isWhole } = parameterRanges[name]
  const value = parseTypedNumber(draft[name])
  return value === undefined || value < least || value > most || (isWhole && !Number.isInteger(value))
}

export const fromDraft = (draft: SetupDraft) => ({
  ...draft,
  ...eachParameter((name) => parseTypedNumber(draft[name])),
})
