import { Minus, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { fieldFaultText } from '@shared/text/requests'
import { toolRunnerText } from '@shared/text/tool-runner'
import { useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { Field, FieldNote, Input, RequiredMark, Select, TextArea, type ControlProps } from '../../../ui/field'
import { RowList } from '../../../ui/row-list'
import { placeOf, shownDraft, type Draft, type Faults, type Slot } from './draft'
import type { Shape } from './shape'

interface SlotProps extends Slot {
  label: string
  faults: Faults
  onChange(draft: Draft): void
}

type Of<Kind> = Omit<SlotProps, 'shape'> & { shape: Shape & { kind: Kind } }

function useError({ faults, path }: SlotProps): string | undefined {
  const t = useText(toolRunnerText)
  const faultText = useText(fieldFaultText)
  const fault = faults.get(placeOf(path))
  return fault && ('code' in fault ? faultText(fault.code) : t('badJson', { reason: fault.badJson }))
}

function Box({ shape, draft, path, onChange, control }: SlotProps & { control: ControlProps }) {
  const t = useText(toolRunnerText)
  const preset =
    shape.preset === undefined ? undefined : t('defaultValue', { value: JSON.stringify(shape.preset) })
  if (shape.kind === 'json' || (draft && 'json' in draft)) {
    return (
      <TextArea
        {...control}
        spellCheck={false}
        placeholder={preset ?? t('json')}
        className="max-h-72 min-h-16 font-mono"
        value={draft && 'json' in draft ? draft.json : ''}
        onText={(json) => onChange(json || !path.length ? { json } : undefined)}
      />
    )
  }
  if (shape.kind === 'choice') {
    return (
      <Select
        {...control}
        value={draft && 'option' in draft ? draft.option : ''}
        onText={(index) => onChange(index ? { option: Number(index) } : undefined)}
      >
        <option value="">{preset}</option>
        {shape.options.map(({ label }, index) => (
          <option key={index} value={index}>
            {label}
          </option>
        ))}
      </Select>
    )
  }
  const box = {
    ...control,
    value: draft && 'text' in draft ? draft.text : '',
    onText: (text: string) => onChange({ text }),
  }
  return shape.kind === 'string' ? (
    <TextArea {...box} rows={1} placeholder={preset} className="max-h-48" />
  ) : (
    <Input {...box} inputMode="decimal" placeholder={preset ?? t(shape.kind)} />
  )
}

function Members({
  shape,
  path,
  faults,
  onChange,
  members,
}: Of<'object'> & { members: ReadonlyMap<string, Draft> }) {
  const t = useText(toolRunnerText)
  const listed = shape.members()
  if (!listed.length) return <p className="text-muted">{t('noArguments')}</p>
  return listed.map(({ name, ...member }) => (
    <SlotControl
      key={name}
      {...member}
      label={name}
      path={[...path, name]}
      faults={faults}
      draft={members.get(name)}
      onChange={(next) => onChange({ members: new Map(members).set(name, next) })}
    />
  ))
}

function Items({ shape, draft, label, path, faults, onChange }: Of<'array'>) {
  const t = useText(toolRunnerText)
  const item = shape.item()
  return (
    <RowList<Draft>
      rows={draft && 'items' in draft ? draft.items : []}
      blank={opened(item)}
      addLabel={t('addItem')}
      removeLabel={(number) => t('removeItem', { name: label, number })}
      onChange={(items) => onChange(items.length ? { items } : undefined)}
    >
      {(row, change, index) => (
        <SlotControl
          required
          shape={item}
          draft={row}
          label={t('item', { name: label, number: index + 1 })}
          path={[...path, index]}
          faults={faults}
          onChange={change}
        />
      )}
    </RowList>
  )
}

const opened = (shape?: Shape): Draft => (shape?.kind === 'object' ? { members: new Map() } : undefined)

/** What tells an object from the other variants: its fixed member, or else its members' names. */
function tagOf(shape: Shape): string | undefined {
  if (shape.kind !== 'object') return undefined
  const members = shape.members()
  const fixed = members.flatMap(({ shape: member }) =>
    member.kind === 'choice' && member.options.length === 1 ? member.options : [],
  )
  return fixed[0]?.label ?? members.map(({ name }) => name).join(', ')
}

function Variants({ shape, draft, onChange, ...slot }: Of<'union'>) {
  const t = useText(toolRunnerText)
  const chosen = draft && 'variant' in draft ? draft : undefined
  const variant = chosen && shape.variants[chosen.variant]
  return (
    <>
      <Select
        aria-label={t('typeOf', { name: slot.label })}
        value={chosen?.variant ?? ''}
        onText={(index) =>
          onChange(
            index ? { variant: Number(index), inner: opened(shape.variants[Number(index)]) } : undefined,
          )
        }
      >
        <option value="">{t('chooseType')}</option>
        {shape.variants.map((one, index) => (
          <option key={index} value={index}>
            {one.title ?? tagOf(one) ?? t(one.kind)}
          </option>
        ))}
      </Select>
      {chosen && variant && (
        <SlotControl
          {...slot}
          required
          shape={variant}
          draft={chosen.inner}
          onChange={(inner) => onChange({ ...chosen, inner })}
        />
      )}
    </>
  )
}

function Group({
  slot,
  error,
  action,
  children,
}: {
  slot: SlotProps
  error?: string
  action?: ReactNode
  children: ReactNode
}) {
  const { label, required, shape, path } = slot
  if (!path.length) return children
  return (
    <div role="group" aria-label={label} className="flex flex-col gap-1">
      <div className="flex items-center gap-2">
        <p className="font-medium wrap-anywhere">
          {label}
          {required && <RequiredMark />}
        </p>
        {action}
      </div>
      <FieldNote hint={shape.description} error={error} />
      <div className="flex flex-col gap-2.5 border-l-2 pl-3 empty:hidden">{children}</div>
    </div>
  )
}

/** The controls for one value, and for all that it contains. */
export function SlotControl(slot: SlotProps) {
  const t = useText(toolRunnerText)
  const { shape, label, required, path, onChange } = slot
  const draft = shownDraft(slot)
  const error = useError(slot)
  const kind = draft && 'json' in draft ? 'json' : shape.kind

  if (kind === 'object' && shape.kind === 'object') {
    const members = draft && 'members' in draft ? draft.members : undefined
    const toggle = (!members || !required || shape.nullable) && (
      <Button
        look="quiet"
        icon={members ? Minus : Plus}
        className="h-6!"
        onClick={() => onChange(members ? undefined : opened(shape))}
      >
        {t(members ? 'leaveOut' : 'fillIn')}
      </Button>
    )
    return (
      <Group slot={slot} error={error} action={toggle}>
        {members && <Members {...slot} shape={shape} members={members} />}
      </Group>
    )
  }
  if (kind === 'array' && shape.kind === 'array') {
    return (
      <Group slot={slot}>
        <Items {...slot} shape={shape} />
      </Group>
    )
  }
  if (kind === 'union' && shape.kind === 'union') {
    return (
      <Group slot={slot} error={draft ? undefined : error}>
        <Variants {...slot} shape={shape} />
      </Group>
    )
  }
  const isNamed = typeof path.at(-1) === 'string'
  return (
    <Field
      label={label}
      required={required && isNamed}
      hint={path.length ? shape.description : undefined}
      error={error}
    >
      {(control) => <Box {...slot} control={control} />}
    </Field>
  )
}
