import type { Dice } from './dice'

/** A linear reader takes a fraction of a second over this, and a quadratic one passes the cap. */
const RUN_CHARACTERS = 300_000
const DEPTHS = [60, 190, 3000, 50_000]

const MARKS = [...' \t\n\r"\'`\\/.,:;=-_*#$%&@!?|~^+<>()[]{}0aA', '\r\n', '汉', '“', '\u3000', '\0', '\ud83d']
const INHERITED = ['__proto__', 'constructor', 'toString', 'length']
const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  0.5,
  1e308,
  '',
  ' ',
  [],
  {},
  [null],
  [[]],
  { toString: 1 },
  ...INHERITED,
]

/** Copies of `unit` up to the size of a run. In each, `№` becomes its number. */
function run(unit: string): string {
  const count = Math.ceil(RUN_CHARACTERS / unit.length)
  return Array.from({ length: count }, (_, at) => unit.replaceAll('№', `${at}`)).join('')
}

/** `words` are the format's own. Those with `…` in the middle are pairs that nest. */
function mutateOnce(dice: Dice, text: string, words: string[]): string {
  const edges = [
    0,
    text.length,
    ...Array.from(text.slice(0, 20_000).matchAll(/\b|\W/g), ({ index }) => index),
  ]
  const at = dice.oneIn(5) ? dice.pick([0, text.length]) : dice.pick(edges)
  const end = at + 1 + dice.below(dice.pick([2, 10, 100]))
  const word = () => dice.pick(dice.pick(words.length ? [MARKS, words, words] : [MARKS])).split('…')[0]
  const line = () => `${dice.pick(text.slice(0, 20_000).split('\n')).replace(/\w+/, '$&№')}\n`
  const [open, close] = dice.pick(['[…]', '{"a":…}', ...words.filter((one) => /.…./s.test(one))]).split('…')
  const depth = dice.pick(DEPTHS)
  const [kind, unit, change] = dice.pick<[string, string, (unit: string) => [string, number]]>([
    ['insert', word(), (one) => [one, at]],
    ['replace', dice.pick(INHERITED), (one) => [one, at + /^\w*/.exec(text.slice(at))[0].length]],
    ['delete', '', () => ['', end]],
    ['cut', '', () => ['', text.length]],
    ['run of', word(), (one) => [run(one), at]],
    ['run of', word(), (one) => [run(one) + word(), dice.pick([at, text.length])]],
    ['run of', word() + word(), (one) => [run(one), at]],
    ['run of', text.slice(at, end) || line(), (one) => [run(one), at]],
    ['run of', line(), (one) => [run(one), at]],
    [`nest ${depth}`, open, () => [open.repeat(depth) + text.slice(at, end) + close.repeat(depth), end]],
  ])
  dice.tell(kind, unit, 'after', text.slice(Math.max(0, at - 30), at))
  const [middle, resume] = change(unit)
  return text.slice(0, at) + middle + text.slice(resume)
}

export function mutateText(dice: Dice, text: string, words: string[] = []): string {
  const mutated = mutateOnce(dice, text, words)
  return mutated.length < RUN_CHARACTERS && dice.oneIn(2) ? mutateText(dice, mutated, words) : mutated
}

function placesIn(parent, path = '') {
  return Object.entries(parent).flatMap(([key, value]) => [
    { parent, key, value, path: `${path}/${key}` },
    ...(value && typeof value === 'object' ? placesIn(value, `${path}/${key}`) : []),
  ])
}

/** Gives JSON text, which can hold what `JSON.stringify` cannot write: any depth, and a key twice. */
export function mutateJson(dice: Dice, sample: unknown, words: string[] = []): string {
  const root = JSON.parse(JSON.stringify(sample))
  const places = placesIn(root)
  const texts = places.filter(({ value }) => typeof value === 'string')
  const written: string[] = []
  const verbatim = (text) => `\0${written.push(text) - 1}\0`
  const numbered = (value) => JSON.stringify(value).replace(/("(?:\w*id|name|\w*index)":"?[\w-]*)/gi, '$1№')

  for (let left = dice.pick([1, 1, 2, 3]); left > 0; left--) {
    const isText = dice.oneIn(3)
    const { parent, key, value, path } = dice.pick(isText ? texts : places)
    const depth = dice.pick(DEPTHS)
    const changes = {
      odd: () => dice.pick(ODD_VALUES),
      missing: () => undefined,
      // A parent's id that is swapped for another makes a loop, as does a reference.
      swapped: () => dice.pick(texts).value,
      deep: () => verbatim(`${'['.repeat(depth)}${']'.repeat(depth)}`),
      deepMember: () =>
        verbatim(JSON.stringify({ ...Object(value), deep: '№' }).replace('"№"', nested(depth))),
      inherited: () => ({ ...Object(value), [dice.pick(INHERITED)]: dice.pick([{ polluted: true }, value]) }),
      many() {
        const [name, member] = dice.pick(Object.entries(value instanceof Object ? value : [value])) ?? ['', 0]
        const isObject = value instanceof Object && !Array.isArray(value)
        const members = run(`${isObject ? `"${name}№":` : ''}${numbered(member ?? null)},`).slice(0, -1)
        return verbatim(isObject ? `{${members}}` : `[${members}]`)
      },
    }
    const change = isText ? 'text' : dice.pick(Object.keys(changes))
    parent[key] = isText ? mutateText(dice, value, words) : changes[change]()
    dice.tell(change, path, change.startsWith('deep') ? depth : parent[key])
    if (written.length) break
  }
  return JSON.stringify(root).replace(/"\\u0000(\d)\\u0000"/, (whole, at) => written[at] ?? whole)
}

const nested = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`

export function mutateBytes(dice: Dice, sample: Buffer): Buffer {
  const bytes = Buffer.from(sample)
  for (let left = dice.pick([1, 2, 8]); left > 0; left--) {
    // An archive keeps its sizes and offsets at its end.
    const at = bytes.length - 1 - dice.below(Math.min(bytes.length, dice.pick([22, 300, bytes.length])))
    bytes.fill(dice.pick([0, 255, 127, dice.below(256)]), at, Math.min(bytes.length, at + dice.pick([1, 4])))
    dice.tell('overwrite', at, bytes[at])
  }
  return dice.oneIn(8) ? bytes.subarray(0, dice.below(bytes.length)) : bytes
}
