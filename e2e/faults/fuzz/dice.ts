import { hash } from 'node:crypto'

export type Dice = ReturnType<typeof createDice>

/** The same name gives the same throws, so any one case can be played again alone. */
export function createDice(name: string) {
  let throws = 0
  const below = (limit: number) => hash('sha256', `${name} ${throws++}`, 'buffer').readUInt32BE() % limit
  const pick = <Item>(items: ArrayLike<Item>) => items[below(items.length)]
  /** What was done to the sample, for the report of a fault. */
  const story: string[] = []
  return {
    below,
    pick,
    story,
    oneIn: (count: number) => below(count) === 0,
    tell: (what: string, ...about: unknown[]) => story.push(`${what} ${JSON.stringify(about).slice(0, 160)}`),
    /** Cuts a text or bytes into a few pieces, or into many. */
    pieces<Whole extends string | Buffer>(whole: Whole): Whole[] {
      const size = Math.ceil(whole.length / pick([1, 3, 40, 200])) + below(7)
      const cut = (at) => whole.slice(at * size, (at + 1) * size) as Whole
      return Array.from({ length: Math.ceil(whole.length / size) }, (_, at) => cut(at))
    },
  }
}
