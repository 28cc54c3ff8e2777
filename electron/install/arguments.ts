import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isBundleName } from '@shared/install'

function pathOf(argument: string, folder: string): string[] {
  try {
    // A Linux desktop may hand over a file as an address. One on another host is no file of ours.
    return [/^[a-z]+:\/\//i.test(argument) ? fileURLToPath(argument) : resolve(folder, argument)]
  } catch {
    return []
  }
}

/** The bundles that a command line names, as absolute paths. `folder` is where it was typed. */
export const bundlesAmong = (args: string[], folder: string) =>
  args.filter((word) => !word.startsWith('--') && isBundleName(word)).flatMap((word) => pathOf(word, folder))
