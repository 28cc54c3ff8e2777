import { MessageSquareText, Pencil, Undo2 } from 'lucide-react'
import { prettyJson } from '@shared/json-text'
import type { ToolRequest } from '@shared/request'
import { approvalText } from '@shared/text/approvals'
import { useText } from '../../app/text'
import { Button, IconButton } from '../../ui/button'
import { Input, TextArea } from '../../ui/field'
import { tabStopIfScrolls } from '../../ui/focus'
import { later } from '../../ui/later'
import { Note, ProblemNote } from '../../ui/problem-note'
import { CodeBox, hasHidden, Revealed } from '../../ui/revealed'
import { useDecision } from './decide'
import { ToolBadges } from './tool-badges'
import { applyRules, decisionFor, editDraft, useToolDrafts } from './tool-drafts'

const ChangeList = later(async () => (await import('./change-list')).ChangeList)

export function ToolApproval({ request, proposed }: { request: ToolRequest; proposed: string }) {
  const t = useText(approvalText)
  const { id, tool, reason: why, unchecked } = request
  const { editedArguments, reason } = useToolDrafts((drafts) => drafts[id]) ?? {}
  const { send, problem, disabled } = useDecision(id)
  const shown = editedArguments ?? prettyJson(proposed.trim() || '{}')
  const isEditing = editedArguments !== undefined
  const answer = (choice: Parameters<typeof decisionFor>[1]) => ({
    disabled,
    onClick: () =>
      send(decisionFor(id, choice), choice === 'chat' || choice === 'always' ? applyRules : undefined),
  })

  return (
    <>
      {tool.description && (
        <p
          ref={tabStopIfScrolls}
          className="max-h-15 overflow-y-auto whitespace-pre-line text-muted wrap-anywhere"
        >
          <Revealed text={tool.description.trim()} />
        </p>
      )}
      {isEditing && (
        <TextArea
          aria-label={t('arguments')}
          autoFocus
          value={shown}
          onText={(text) => editDraft(id, { editedArguments: text })}
          className="font-mono text-xs!"
        />
      )}
      {/* No height limit: nothing that is approved may sit out of sight in a scroller. */}
      {(!isEditing || hasHidden(shown)) && (
        <CodeBox className="">{shown === '{}' ? t('noArguments') : <Revealed text={shown} />}</CodeBox>
      )}
      {hasHidden(shown) && <Note tone="warn">{t('hiddenCharacters')}</Note>}
      {unchecked && <ProblemNote tone="warn" problem={unchecked} />}
      <div className="flex flex-wrap items-center gap-1.5 text-xs">
        <span className={`mr-auto ${why.kind === 'changed' ? 'font-medium text-warn' : 'text-muted'}`}>
          {t(why.kind === 'changed' ? 'whyChanged' : 'whyNoRule')}
        </span>
        <ToolBadges tool={tool} />
      </div>
      {why.kind === 'changed' && <ChangeList changes={why.changes} />}
      {reason !== undefined && (
        <Input
          aria-label={t('reason')}
          placeholder={t('reasonHint')}
          autoFocus
          value={reason}
          onText={(text) => editDraft(id, { reason: text })}
        />
      )}
      {problem && <ProblemNote problem={problem} />}
      <div className="flex flex-wrap items-center gap-1.5">
        <Button look="primary" {...answer('once')}>
          {t('allowOnce')}
        </Button>
        <Button {...answer('chat')}>{t('allowChat')}</Button>
        <Button {...answer('always')}>{t('allowAlways')}</Button>
        <Button look="danger" {...answer('deny')}>
          {t('deny')}
        </Button>
        <div className="ml-auto flex">
          {!request.runBy && (
            <IconButton
              icon={isEditing ? Undo2 : Pencil}
              label={t(isEditing ? 'discardEdits' : 'editArguments')}
              onClick={() => editDraft(id, { editedArguments: isEditing ? undefined : shown })}
            />
          )}
          {!request.app && (
            <IconButton
              icon={MessageSquareText}
              label={t('addReason')}
              onClick={() => editDraft(id, { reason: reason ?? '' })}
            />
          )}
        </div>
      </div>
    </>
  )
}
