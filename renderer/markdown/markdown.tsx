import { memo, useMemo, useState } from 'react'
import { BlockView } from './block-view'
import type { Block } from './blocks'
import { createDefinitionFinder } from './definitions'
import { BacklogContext, createBacklog, Gradual } from './gradual'
import { KeepSelection } from './keep-selection'
import './markdown.css'
import { DefinitionsContext } from './nodes'
import { skipWhenOffScreen } from './off-screen'
import { createReader } from './reader'

export interface MarkdownProps {
  text: string
  isStreaming: boolean
}

/** React and the layout engine both skip a finished group in one step. */
const GROUP_SIZE = 16

/** Characters. A text that is already longer than this when it is first shown is drawn over several frames. */
const LONG_TEXT = 12_000

const sizeOf = (blocks: Block[]) =>
  blocks.flatMap(({ parts }) => parts).reduce((sum, part) => sum + part.length, 0)

const Group = memo(
  function Group({ blocks, isLast }: { blocks: Block[]; isLast: boolean }) {
    return (
      <Gradual size={sizeOf(blocks)}>
        <div ref={!isLast && blocks.length === GROUP_SIZE ? skipWhenOffScreen : undefined}>
          {blocks.map((block, index) => (
            <BlockView key={index} block={block} isLast={isLast && index === blocks.length - 1} />
          ))}
        </div>
      </Gradual>
    )
  },
  (before, after) =>
    before.isLast === after.isLast &&
    before.blocks.length === after.blocks.length &&
    before.blocks.every((block, index) => block === after.blocks[index]),
)

export function Markdown({ text, isStreaming }: MarkdownProps) {
  const [read] = useState(createReader)
  const [findDefinitions] = useState(createDefinitionFinder)
  const [backlog] = useState(() => (text.length > LONG_TEXT ? createBacklog() : undefined))
  return useMemo(() => {
    const blocks = read(text, isStreaming)
    const groups = Math.ceil(blocks.length / GROUP_SIZE)
    return (
      <DefinitionsContext value={findDefinitions(blocks)}>
        <BacklogContext value={backlog}>
          <KeepSelection className="markdown">
            {Array.from({ length: groups }, (_, index) => (
              <Group
                key={index}
                blocks={blocks.slice(index * GROUP_SIZE, (index + 1) * GROUP_SIZE)}
                isLast={isStreaming && index === groups - 1}
              />
            ))}
          </KeepSelection>
        </BacklogContext>
      </DefinitionsContext>
    )
  }, [read, findDefinitions, backlog, text, isStreaming])
}
