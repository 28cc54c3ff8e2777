import { searchProviderIds } from '@shared/built-in'
import type { LocalEntry } from '@shared/server-entry'

/** The part of an entry that a built-in server's form edits. */
export type Setup = Pick<LocalEntry, 'args' | 'env'>

export interface FieldsProps {
  setup: Setup
  onChange(setup: Setup): void
}

export type Flag = '--read-only' | '--allow-private'

const isFlag = (argument: string) => argument.startsWith('--')

export const hasFlag = ({ args = [] }: Setup, flag: Flag) => args.includes(flag)

export function withFlag(setup: Setup, flag: Flag, isOn: boolean): Setup {
  const others = (setup.args ?? []).filter((argument) => argument !== flag)
  return { ...setup, args: isOn ? [flag, ...others] : others }
}

export const pathsOf = ({ args = [] }: Setup) => args.filter((argument) => !isFlag(argument))

export const withPaths = (setup: Setup, paths: string[]): Setup => ({
  ...setup,
  args: [...(setup.args ?? []).filter(isFlag), ...new Set(paths)],
})

export const providerOf = ({ args }: Setup) => searchProviderIds.find((id) => id === args?.[0])
