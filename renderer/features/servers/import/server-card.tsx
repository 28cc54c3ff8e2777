import { fillNeeds, findUnfilled } from '@shared/needs'
import type { Problem } from '@shared/problem'
import { importText } from '@shared/text/server-import'
import { useText } from '../../../app/text'
import { Badge } from '../../../ui/badge'
import { Field, FieldNote, Input, Select } from '../../../ui/field'
import { joinFacts } from '../../../ui/format'
import { hasHidden, Revealed } from '../../../ui/revealed'
import { EntrySummary } from '../entry-text'
import { useWording } from '../wording'
import { entryOf, isDuplicate, type Choice } from './plan'

const HIDDEN_ANSWER = '••••••'

interface CardProps {
  choice: Choice
  fault?: Problem
  onChange(choice: Choice): void
}

function Needs({ choice, onChange }: CardProps) {
  const t = useText(importText)
  const { server, answers } = choice
  return (
    <div className="grid grid-cols-2 gap-x-3 gap-y-2 empty:hidden">
      {server.needs.map(({ name, placeholder, secret, description }) => {
        const hint = [description ?? t('inPlaceOf', { placeholder }), secret && t('toKeychain')]
        return (
          <Field key={name} label={name} hint={joinFacts(hint)}>
            {(control) => (
              <Input
                {...control}
                data-need
                type={secret ? 'password' : 'text'}
                spellCheck={false}
                value={answers.get(name) ?? ''}
                onText={(text) => onChange({ ...choice, answers: new Map(answers).set(name, text) })}
              />
            )}
          </Field>
        )
      })}
    </div>
  )
}

export function ServerCard({ choice, fault, onChange }: CardProps) {
  const t = useText(importText)
  const wording = useWording()
  const { server, action, clash, answers } = choice
  const { name, suggestion } = server
  const isTaken = action !== 'skip'
  const shownAnswers = server.needs.map((need) => {
    const answer = answers.get(need.name)?.trim() ?? ''
    return [need.name, answer && need.secret ? HIDDEN_ANSWER : answer]
  })
  const entry = fillNeeds(entryOf(choice), Object.fromEntries(shownAnswers))
  const unfilled = findUnfilled(entry)

  return (
    <li
      aria-label={name}
      className="card flex flex-col gap-2 p-3 [contain-intrinsic-size:auto_8rem] [content-visibility:auto]"
    >
      <div className="flex items-center gap-2">
        <input
          type="checkbox"
          aria-label={t('include', { name })}
          checked={isTaken}
          onChange={() => onChange({ ...choice, action: isTaken ? 'skip' : 'add' })}
        />
        <Input
          aria-label={t('nameOf', { name })}
          aria-invalid={Boolean(fault)}
          disabled={action !== 'add'}
          className="w-52! shrink-0 font-medium"
          value={action === 'add' ? choice.name : name}
          onText={(text) => onChange({ ...choice, name: text })}
        />
        {hasHidden(choice.name) && <Revealed text={choice.name} />}
        {!entry.enabled && <Badge>{t('staysOff')}</Badge>}
        {clash && (
          <>
            <p className="flex-1 text-right text-xs text-warn wrap-anywhere">
              {t(isDuplicate(choice) ? 'sameClash' : 'clash', { name })}
            </p>
            <Select
              aria-label={t('onClash', { name })}
              className="w-28!"
              value={action}
              onText={(next) => onChange({ ...choice, action: next as Choice['action'] })}
            >
              <option value="add">{t('rename')}</option>
              <option value="replace">{t('replace')}</option>
              <option value="skip">{t('skip')}</option>
            </Select>
          </>
        )}
      </div>
      <FieldNote error={fault && wording(fault)} />
      <EntrySummary entry={entry} className={isTaken ? '' : 'opacity-60'} />
      {isTaken && suggestion && (
        <div className="text-xs">
          <p className="text-warn">{wording(suggestion.problem)}</p>
          <label className="mt-1 flex w-fit items-center gap-2">
            <input
              type="checkbox"
              checked={choice.takesSuggestion}
              onChange={() => onChange({ ...choice, takesSuggestion: !choice.takesSuggestion })}
            />
            {t('applySuggestion')}
          </label>
        </div>
      )}
      {isTaken && <Needs choice={choice} onChange={onChange} />}
      {isTaken && unfilled && <p className="text-xs text-warn">{t('unfilled', { name: unfilled.name })}</p>}
    </li>
  )
}
