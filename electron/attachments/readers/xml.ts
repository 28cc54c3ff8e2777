import { Parser } from 'htmlparser2'
import { LIMITS } from '@shared/attachment-limits'
import { ProblemError } from '@shared/problem'

/** Names have no prefix, since programs choose their own. A relationship's attribute keeps `r:`. */
export interface Element {
  name: string
  attributes: Record<string, string | undefined>
  children: Element[]
  text: string
}

/** Elements with these names are handed over as they end and not kept, so a large part never becomes a tree. */
export type Consumers = Record<string, (element: Element) => void>

const localName = (name: string) => name.slice(name.indexOf(':') + 1)

export function parseXml(xml: string, consumers: Consumers = {}): Element {
  const top: Element = { name: '', attributes: {}, children: [], text: '' }
  const open = [top]
  const current = () => open.at(-1) ?? top
  const parser = new Parser(
    {
      onopentagname(name) {
        const { levels } = LIMITS
        if (open.length > levels) throw new ProblemError({ code: 'attachment-too-deep', values: { levels } })
        open.push({ name: localName(name), attributes: {}, children: [], text: '' })
      },
      onattribute(name, value) {
        current().attributes[name.startsWith('r:') ? name : localName(name)] = value
      },
      ontext(text) {
        current().text += text
      },
      onclosetag() {
        const element = open.pop() ?? top
        if (Object.hasOwn(consumers, element.name)) consumers[element.name]?.(element)
        // A fallback says again what the choice before it says, for older programs.
        else if (element.name !== 'Fallback') current().children.push(element)
      },
    },
    { xmlMode: true },
  )
  parser.write(xml)
  const [root] = top.children
  if (!root || open.length > 1) throw new Error('A part of the file ends too early.')
  return root
}

/** The first element down a path of names. */
export function child(element: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((parent, name) => parent?.children.find((inner) => inner.name === name), element)
}

export function children(element: Element | undefined, name: string): Element[] {
  return element?.children.filter((inner) => inner.name === name) ?? []
}

/** The outermost elements with any of these names, at any depth, in document order. */
export function outermost(element: Element | undefined, ...names: string[]): Element[] {
  return (element?.children ?? []).flatMap((inner) =>
    names.includes(inner.name) ? [inner] : outermost(inner, ...names),
  )
}

export const valueAt = (element: Element | undefined, ...path: string[]) =>
  child(element, ...path)?.attributes.val

export const isOn = (value: string | undefined) => value === '1' || value === 'true'
