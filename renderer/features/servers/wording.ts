import { explain, type Problem } from '@shared/problem'
import { useLanguage } from '../../app/text'

/** A problem's cause and fix on one line, for where a whole note has no room. */
export function useWording(): (problem: Problem) => string {
  const language = useLanguage()
  return (problem) => Object.values(explain(problem, language)).join(' ').trim()
}
