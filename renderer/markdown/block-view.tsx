import type { Nodes, Table } from 'mdast'
import { memo, use, useMemo } from 'react'
import type { Block } from './blocks'
import { CodeBlock } from './code/code-block'
import { labelsUsed } from './definitions'
import { Gradual } from './gradual'
import { DefinitionsContext, drawAll, drawRows, Maths, TableFrame } from './nodes'
import { skipWhenOffScreen } from './off-screen'
import { parse } from './parse'

/** Past this many parts a table's columns are fixed, so that a new row does not lay out the others again. */
const LONG_TABLE = 8

function useParsed(source: string) {
  const labels = labelsUsed(source, use(DefinitionsContext)).join('\n')
  return useMemo(() => parse(source, labels ? labels.split('\n') : []), [source, labels])
}

interface TextProps {
  source: string
  isOpen: boolean
  inList?: boolean
}

function ParsedText({ source, isOpen, inList }: TextProps) {
  const nodes = useParsed(source)
  return useMemo(() => {
    const [first] = nodes
    const place = { growsAt: isOpen ? nodes.at(-1)?.position?.end.offset : undefined }
    if (!inList) return drawAll(nodes, place)
    if (first?.type !== 'list') return <li>{drawAll(nodes, place)}</li>
    return drawAll([...first.children, ...nodes.slice(1)], place)
  }, [nodes, isOpen, inList])
}

const Text = memo(function Text(props: TextProps) {
  return (
    <Gradual size={props.source.length}>
      <ParsedText {...props} />
    </Gradual>
  )
})

interface RowsProps {
  head: string
  rows: string
  canSkip: boolean
}

function ParsedRows({ head, rows, canSkip }: RowsProps) {
  const nodes = useParsed(head + rows)
  return (
    <tbody ref={canSkip ? skipWhenOffScreen : undefined}>
      {nodes.map((node, index) =>
        node.type === 'table' ? (
          drawRows(node)
        ) : (
          <tr key={index}>
            <td colSpan={99}>{drawAll([node], {})}</td>
          </tr>
        ),
      )}
    </tbody>
  )
}

const Rows = memo(function Rows(props: RowsProps) {
  return (
    <Gradual as="tbody" size={props.rows.length} height={props.rows.length}>
      <ParsedRows {...props} />
    </Gradual>
  )
})

function widthOf(node: Nodes | undefined): number {
  if (node && 'value' in node) return node.value.replaceAll(/[^ -\u2E7F]/g, '00').length
  return node && 'children' in node ? node.children.reduce((sum, child) => sum + widthOf(child), 0) : 0
}

function columnsFor({ align, children: rows }: Table): string | undefined {
  return align
    ?.map((_, column) => Math.max(...rows.map(({ children }) => widthOf(children[column]))) + 6)
    .map((width) => `minmax(${Math.min(width, 14)}ch, ${Math.min(width, 60)}fr)`)
    .join(' ')
}

function TableBlock({ head, parts }: Block) {
  const sample = parts.length > LONG_TABLE ? parts.slice(0, LONG_TABLE).join('') : ''
  const [table] = useParsed(head)
  const columns = useMemo(() => {
    const [sampled] = sample ? parse(head + sample) : []
    return sampled?.type === 'table' ? columnsFor(sampled) : undefined
  }, [head, sample])
  if (table?.type !== 'table') return <Text source={head + parts.join('')} isOpen={false} />
  return (
    <TableFrame table={table} columns={columns}>
      {parts.map((rows, index) => (
        <Rows key={index} head={head} rows={rows} canSkip={!!columns && index < parts.length - 1} />
      ))}
    </TableFrame>
  )
}

/** `isLast` holds for the last block of a text that is still arriving. */
export const BlockView = memo(function BlockView({ block, isLast }: { block: Block; isLast: boolean }) {
  const { kind, head, parts } = block
  const isOpen = isLast && !block.isClosed
  if (kind === 'code') return <CodeBlock language={head} parts={parts} isOpen={isOpen} />
  if (kind === 'table') return <TableBlock {...block} />
  if (kind === 'math') {
    if (isOpen) return <span className="formula text-muted">…</span>
    return <Maths source={parts.join('')} isBlock />
  }
  const drawn = parts.map((source, index) => (
    <Text
      key={index}
      source={source}
      isOpen={isOpen && index === parts.length - 1}
      inList={kind === 'list'}
    />
  ))
  if (kind === 'text') return block.continues ? <div className="continued">{drawn}</div> : drawn
  return head.length > 1 ? <ol start={parseInt(head)}>{drawn}</ol> : <ul>{drawn}</ul>
})
