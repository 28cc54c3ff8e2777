import type { Problem } from '@shared/problem'
import type { Diagnosis } from '@shared/server'

const MAX_DETAIL = 4000

type Mask = (text: string) => string

export function maskProblem({ code, values, detail }: Problem, mask: Mask): Problem {
  const entries = Object.entries(values ?? {}).map(([name, value]) => [
    name,
    typeof value === 'string' ? mask(value) : value,
  ])
  const whole = detail && mask(detail)
  return {
    code,
    ...(entries.length > 0 && { values: Object.fromEntries(entries) }),
    // Both ends are kept: a page of errors opens with its point, and a traceback closes with it.
    ...(whole && {
      detail:
        whole.length > MAX_DETAIL
          ? `${whole.slice(0, MAX_DETAIL / 2)}\n…\n${whole.slice(-MAX_DETAIL / 2)}`
          : whole,
    }),
  }
}

export function maskDiagnosis({ problem, command, cwd, exitCode, stderr }: Diagnosis, mask: Mask): Diagnosis {
  return {
    problem: maskProblem(problem, mask),
    ...(command && { command: mask(command) }),
    ...(cwd && { cwd: mask(cwd) }),
    ...(exitCode !== undefined && { exitCode }),
    ...(stderr && { stderr: mask(stderr) }),
  }
}
