import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { JSONParser, TokenType } from '@streamparser/json'
import { ProblemError } from '@shared/problem'
import { TRANSFER_LIMITS } from '@shared/transfer'
import { damaged, itemTooLarge, type Input } from './archive'

const DEPTH_CHANGES: Partial<Record<TokenType, number>> = {
  [TokenType.LEFT_BRACE]: 1,
  [TokenType.LEFT_BRACKET]: 1,
  [TokenType.RIGHT_BRACE]: -1,
  [TokenType.RIGHT_BRACKET]: -1,
}

/** The values at `paths`, each with the keys that lead to it. Only one is in memory at a time. */
export async function* readJson(
  input: Input,
  paths: string[],
): AsyncGenerator<{ keys: string[]; value: unknown }> {
  const parser = new JSONParser({ paths, keepStack: false, stringBufferSize: 65_536 })
  const found: { keys: string[]; value: unknown }[] = []
  let decoder: TextDecoder | undefined
  let depth = 0
  let itemSize = 0

  parser.onToken = ({ token }) => {
    depth += DEPTH_CHANGES[token] ?? 0
    if (depth > TRANSFER_LIMITS.depth)
      throw new ProblemError({ code: 'transfer-too-deep', values: { name: input.name, ...TRANSFER_LIMITS } })
  }
  parser.onValue = ({ value, key, stack }) => {
    itemSize = 0
    found.push({ keys: [...stack.slice(1).map((level) => level.key), key].map(String), value })
  }

  try {
    for await (const chunk of input.chunks()) {
      itemSize += chunk.length
      if (itemSize > TRANSFER_LIMITS.itemMegabytes * 2 ** 20) throw itemTooLarge(input.name)
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8', { fatal: true })
      parser.write(decoder.decode(chunk, { stream: true }))
      yield* found.splice(0)
    }
    if (!parser.isEnded) throw new Error('Unexpected end of JSON')
  } catch (error) {
    throw damaged(input.name, error)
  }
}

export async function readWholeJson(input: Input): Promise<unknown> {
  const [whole] = await Array.fromAsync(readJson(input, ['$']))
  return whole?.value
}

/** The first character that is not blank, which tells a zip, a list and an object apart. */
export async function firstCharacter(input: Input): Promise<string | undefined> {
  for await (const chunk of input.chunks())
    return new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8').decode(chunk).trimStart()[0]
  return undefined
}
