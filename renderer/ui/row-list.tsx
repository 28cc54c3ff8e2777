import { Plus, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { Button, IconButton } from './button'

interface RowListProps<Row> {
  rows: Row[]
  blank: Row
  addLabel: string
  removeLabel(number: number): string
  onChange(rows: Row[]): void
  /** `isNew` marks the row that was just added, which should take the focus. */
  children(row: Row, change: (row: Row) => void, index: number, isNew: boolean): ReactNode
}

/** Rows of controls that can be added and removed. */
export function RowList<Row>({ rows, blank, addLabel, removeLabel, onChange, children }: RowListProps<Row>) {
  const [added, setAdded] = useState<number>()
  return (
    <div className="flex flex-col gap-1.5">
      {rows.map((row, index) => (
        <div key={index} className="flex items-start gap-1">
          <div className="min-w-0 flex-1">
            {children(row, (next) => onChange(rows.with(index, next)), index, index === added)}
          </div>
          <IconButton
            icon={X}
            label={removeLabel(index + 1)}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        look="quiet"
        icon={Plus}
        className="self-start"
        onClick={() => {
          setAdded(rows.length)
          onChange([...rows, blank])
        }}
      >
        {addLabel}
      </Button>
    </div>
  )
}
