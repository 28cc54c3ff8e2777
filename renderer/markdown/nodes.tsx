import type { Nodes, RootContent, Table, TableRow } from 'mdast'
import { createContext, Fragment, lazy, Suspense, use, type ReactNode } from 'react'
import { ErrorBoundary } from '../ui/error-boundary'
import { tabStopIfScrolls } from '../ui/focus'
import { CodeBlock } from './code/code-block'
import type { Definitions } from './definitions'
import { FootnoteCall, Image, Link } from './links'

const Formula = lazy(async () => ({ default: (await import('./formula')).Formula }))

export const DefinitionsContext = createContext<Definitions>(new Map())

export interface Place {
  /** The offset at which more text may yet arrive. */
  growsAt?: number
  inCell?: boolean
}

export function Maths({ source, isBlock }: { source: string; isBlock: boolean }) {
  const plain = <span className={isBlock ? 'formula text-muted' : 'text-muted'}>{source.trim()}</span>
  return (
    <ErrorBoundary fallback={plain}>
      <Suspense fallback={plain}>
        <Formula source={source} isBlock={isBlock} />
      </Suspense>
    </ErrorBoundary>
  )
}

function Reference({ label, children }: { label: string; children(url: string): ReactNode }) {
  return children(use(DefinitionsContext).get(label) ?? '')
}

function drawRow({ children }: TableRow, { align }: Table, Cell: 'th' | 'td') {
  return align?.map((side, index) => (
    <Cell key={index} style={side ? { textAlign: side } : undefined}>
      {drawAll(children[index]?.children ?? [], { inCell: true })}
    </Cell>
  ))
}

export function drawRows(table: Table) {
  return table.children.slice(1).map((row, index) => <tr key={index}>{drawRow(row, table, 'td')}</tr>)
}

export function TableFrame({
  table,
  columns,
  children,
}: {
  table: Table
  columns?: string
  children: ReactNode
}) {
  const [header] = table.children
  return (
    <div ref={tabStopIfScrolls} className="table-frame">
      <table className={columns && 'long'} style={{ gridTemplateColumns: columns }}>
        <thead>
          <tr>{header && drawRow(header, table, 'th')}</tr>
        </thead>
        {children}
      </table>
    </div>
  )
}

function draw(node: Nodes, place: Place): ReactNode {
  const children = 'children' in node && node.type !== 'table' ? drawAll(node.children, place) : undefined
  switch (node.type) {
    case 'text':
      if (!place.inCell) return node.value
      return node.value.replaceAll(/<br ?\/?>/gi, '\n')
    case 'paragraph':
      return <p>{children}</p>
    case 'heading': {
      const Heading = `h${node.depth}` as const
      return <Heading>{children}</Heading>
    }
    case 'strong':
      return <strong>{children}</strong>
    case 'emphasis':
      return <em>{children}</em>
    case 'delete':
      return <del>{children}</del>
    case 'inlineCode':
      return <code>{node.value.replaceAll('\n', ' ')}</code>
    case 'break':
      return <br />
    case 'thematicBreak':
      return <hr />
    case 'blockquote':
      return <blockquote>{children}</blockquote>
    case 'list':
      return node.ordered ? <ol start={node.start ?? 1}>{children}</ol> : <ul>{children}</ul>
    case 'listItem':
      if (typeof node.checked !== 'boolean') return <li>{children}</li>
      return (
        <li className="task">
          <span role="img" aria-label={node.checked ? '☑' : '☐'} data-done={node.checked} />
          {children}
        </li>
      )
    case 'table':
      return (
        <TableFrame table={node}>
          <tbody>{drawRows(node)}</tbody>
        </TableFrame>
      )
    case 'code': {
      const isOpen = (node.position?.end.offset ?? 0) >= (place.growsAt ?? Infinity)
      return <CodeBlock language={node.lang ?? ''} parts={[`${node.value}\n`]} isOpen={isOpen} />
    }
    case 'math':
    case 'inlineMath':
      return <Maths source={node.value} isBlock={node.type === 'math'} />
    case 'link':
      return <Link url={node.url}>{children}</Link>
    case 'linkReference':
      return <Reference label={node.identifier}>{(url) => <Link url={url}>{children}</Link>}</Reference>
    case 'image':
      return <Image url={node.url} alt={node.alt ?? ''} />
    case 'imageReference':
      return (
        <Reference label={node.identifier}>{(url) => <Image url={url} alt={node.alt ?? ''} />}</Reference>
      )
    case 'footnoteReference':
      return <FootnoteCall identifier={node.identifier} label={node.label ?? node.identifier} />
    case 'footnoteDefinition':
      return (
        <div className="footnote" data-footnote={node.identifier} tabIndex={-1}>
          <span>[{node.label}]</span>
          <div>{children}</div>
        </div>
      )
    default:
      return children
  }
}

export function drawAll(nodes: RootContent[], place: Place): ReactNode {
  return nodes.map((node, index) => <Fragment key={index}>{draw(node, place)}</Fragment>)
}
