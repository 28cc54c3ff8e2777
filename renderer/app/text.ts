import { fill, type Phrases, type Values } from '@shared/text/phrase'
import { useApp } from './state'

export const useLanguage = () => useApp((state) => state.settings.shownLanguage)

export type Translate<Dictionary> = (key: keyof Dictionary, values?: Values) => string

export function useText<Dictionary extends Phrases>(dictionary: Dictionary): Translate<Dictionary> {
  const language = useLanguage()
  return (key, values) => fill(dictionary[key] as Phrases[string], language, values)
}
