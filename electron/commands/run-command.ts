import { toProblem } from '@shared/problem'
import type { Host } from '../host'
import { describe, type Command, type CommandResult } from './command'

interface Row {
  name: string
  operands: string
  count: [least: number, most: number]
  load(): Promise<Command>
}

const commands: Row[] = [
  {
    name: 'config check',
    operands: 'FILE',
    count: [1, 1],
    load: async () => (await import('./config-check')).configCheck,
  },
  {
    name: 'doctor',
    operands: '[SERVER]',
    count: [0, 1],
    load: async () => (await import('./doctor')).doctor,
  },
  {
    name: 'tools call',
    operands: 'SERVER TOOL JSON [--frames]',
    count: [3, 4],
    load: async () => (await import('./tools-call')).toolsCall,
  },
  {
    name: 'tools search',
    operands: '[--limit N] QUERY...',
    count: [1, Infinity],
    load: async () => (await import('./tools-search')).toolsSearch,
  },
]

export async function runCommand(words: string[], openHost: () => Promise<Host>): Promise<CommandResult> {
  const row = commands.find(({ name }) => name.split(' ').every((word, index) => words[index] === word))
  const args = words.slice(row?.name.split(' ').length)
  if (!row || args.length < row.count[0] || args.length > row.count[1]) {
    const usage = (row ? [row] : commands).map(({ name, operands }) => `${name} ${operands}`)
    return { ok: false, output: { error: { cause: 'The command is not one of these.', usage } } }
  }

  let opening: Promise<Host> | undefined
  try {
    const command = await row.load()
    return await command(args, () => (opening ??= openHost()))
  } catch (error) {
    return { ok: false, output: { error: describe(toProblem(error)) } }
  } finally {
    await opening?.then((host) => host.close()).catch(console.error)
  }
}
