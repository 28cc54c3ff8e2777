import { listTexts } from '@shared/entry-texts'
import { headerProblem } from '@shared/headers'
import { isStoredSecret, type Answers, type InstallField } from '@shared/install'
import { isWebAddress } from '@shared/links'
import type { Problem } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import { findVariable } from '../config/variables'

/** A bundle or a listing, reduced to its questions and to the entry that their answers make. */
export interface Recipe {
  fields: InstallField[]
  build(answers: Answers): ServerEntry
  warnings: Problem[]
}

export const answersTo = (answers: Answers, key: string) =>
  (Object.hasOwn(answers, key) && answers[key]) || []

/** One text for each answer of the longest list that `pattern` draws on. A shorter list repeats its last. */
export function substitute(
  template: string,
  pattern: RegExp,
  lookUp: (name: string) => readonly string[] | undefined,
) {
  const lengths = [...template.matchAll(pattern)].map(([, name = '']) => lookUp(name)?.length ?? 0)
  return Array.from({ length: lengths.reduce((most, length) => Math.max(most, length), 1) }, (_, index) =>
    template.replace(pattern, (whole, name: string) => {
      const values = lookUp(name)
      return values ? (values[index] ?? values.at(-1) ?? '') : whole
    }),
  )
}

/** Only the answers that the fields ask for, without blanks and in the form in which they are used. */
export function cleanAnswers(fields: InstallField[], answers: Answers): Answers {
  return Object.fromEntries(
    fields.map(({ key, multiple }) => {
      const given = answersTo(answers, key)
        .map((value) => value.toWellFormed().trim())
        .filter(Boolean)
      return [key, multiple ? given : given.slice(0, 1)]
    }),
  )
}

/** Slashes and colons stay, since an answer may be a host or a path as well as a key. */
export const forAddress = (value: string) =>
  isStoredSecret(value) ? value : value.replace(/[^\w.~/:@-]/gu, encodeURIComponent)

export async function mapSecrets(
  fields: InstallField[],
  answers: Answers,
  change: (value: string, field: InstallField) => string | Promise<string>,
): Promise<Answers> {
  const changed = new Map(Object.entries(answers))
  for (const field of fields.filter(({ secret }) => secret)) {
    const values: string[] = []
    for (const value of answersTo(answers, field.key)) values.push(await change(value, field))
    changed.set(field.key, values)
  }
  return Object.fromEntries(changed)
}

function valueFault(
  { kind, choices, min = -Infinity, max = Infinity }: InstallField,
  value: string,
): Problem | undefined {
  const allowed = kind === 'boolean' ? ['true', 'false'] : choices
  if (allowed && !allowed.includes(value)) return { code: 'install-not-a-choice' }
  if (kind !== 'number') return undefined
  if (!/^-?\d+(\.\d+)?$/.test(value)) return { code: 'install-not-a-number' }
  if (Number(value) < min) return { code: 'install-too-small', values: { min } }
  return Number(value) > max ? { code: 'install-too-large', values: { max } } : undefined
}

export function findFaults(fields: InstallField[], answers: Answers): Record<string, Problem> {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const values = answersTo(answers, field.key)
      const fault: Problem | undefined =
        field.required && !values.length
          ? { code: 'install-answer-needed' }
          : values.map((value) => valueFault(field, value)).find(Boolean)
      return fault ? [[field.key, fault] as const] : []
    }),
  )
}

/** Judges the finished texts, since harmless pieces can join into a variable. Pass an entry with no secret in it. */
export function entryProblem(entry: ServerEntry): Problem | undefined {
  const variable = listTexts(entry)
    .map(({ text }) => findVariable(text))
    .find(Boolean)
  if (variable) return { code: 'install-variable', values: { variable } }
  if (entry.transport === 'stdio') {
    const name = Object.keys(entry.env ?? {}).find((key) => !/^[A-Za-z_][\w.()-]*$/.test(key))
    return name === undefined ? undefined : { code: 'install-bad-name', values: { name } }
  }
  if (!isWebAddress(entry.url)) return { code: 'install-bad-address', values: { address: entry.url } }
  return Object.entries(entry.headers ?? {})
    .map(([name, value]) => headerProblem(name, value))
    .find(Boolean)
}
