import { create } from 'zustand'
import { toProblem } from '@shared/problem'
import { shellText } from '@shared/text/shell'
import { Button } from '../ui/button'
import { Modal } from '../ui/modal'
import { call } from './bridge'
import { useText } from './text'

type Place = 'memory' | 'file'

const useQuestion = create<{ answer?: (place: Place | undefined) => void }>(() => ({}))

/** Runs a call that stores a secret. Where there is no keychain, asks where to keep it and runs it again. */
export async function storingSecrets<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    if (toProblem(error).code !== 'no-keychain') throw error
    const place = await new Promise<Place | undefined>((answer) => useQuestion.setState({ answer }))
    useQuestion.setState({ answer: undefined })
    if (!place) throw error
    await call('secrets.keepIn', place)
    return work()
  }
}

export function SecretStorageQuestion() {
  const { answer } = useQuestion()
  const t = useText(shellText)
  if (!answer) return null
  return (
    <Modal
      title={t('noKeychain')}
      onClose={() => answer(undefined)}
      footer={
        <>
          <Button onClick={() => answer('file')}>{t('keepInFile')}</Button>
          <Button look="primary" onClick={() => answer('memory')}>
            {t('keepUntilQuit')}
          </Button>
        </>
      }
    >
      <p>{t('noKeychainChoice')}</p>
    </Modal>
  )
}
