import { transferText } from '@shared/text/transfer'
import type { StoredBackup } from '@shared/transfer'
import { useLanguage, useText } from '../../app/text'
import { formatTime } from '../../ui/format'
import { Modal } from '../../ui/modal'
import { formatBytes } from '../../ui/quantities'

interface StoredBackupsProps {
  backups: StoredBackup[]
  onChoose(name: string): void
  onClose(): void
}

const timeIn = (name: string) =>
  Date.parse(name.replace(/^parley-(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\dZ).*/, '$1-$2-$3:$4:$5'))

export function StoredBackups({ backups, onChoose, onClose }: StoredBackupsProps) {
  const t = useText(transferText)
  const language = useLanguage()
  return (
    <Modal title={t('chooseBackup')} onClose={onClose}>
      {!backups.length && <p className="text-muted">{t('noBackups')}</p>}
      <ul>
        {backups.map(({ name, size }) => (
          <li key={name}>
            <button
              type="button"
              data-autofocus
              className="flex w-full items-center gap-3 rounded-md px-2 py-1.5 text-left hover:bg-hover"
              onClick={() => onChoose(name)}
            >
              <span className="min-w-0 flex-1">
                {timeIn(name) > 0 && (
                  <span className="block font-medium">{formatTime(timeIn(name), language)}</span>
                )}
                <span className="block truncate text-xs text-muted">{name}</span>
              </span>
              <span className="text-muted tabular-nums">{formatBytes(size)}</span>
            </button>
          </li>
        ))}
      </ul>
    </Modal>
  )
}
