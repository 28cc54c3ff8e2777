import type { Problem } from '@shared/problem'
import { keepInView } from '../../../ui/focus'
import { ProblemNote } from '../../../ui/problem-note'
import type { Probe } from './use-probes'

interface FormProblemProps {
  saving: { problem?: Problem }
  test: Probe<unknown>
  listing: Probe<unknown>
}

/** One note at a time. A test says more than a listing, which some providers do not offer. */
export function FormProblem({ saving, test, listing }: FormProblemProps) {
  const asked = saving.problem ?? test.problem
  const problem = asked ?? (test.busy || test.value ? undefined : listing.problem)
  if (!problem) return null
  return (
    <div ref={asked && keepInView} className="scroll-mb-14">
      <ProblemNote problem={problem} tone={asked ? 'bad' : 'warn'} />
    </div>
  )
}
