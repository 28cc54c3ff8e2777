import type { Explanations } from './phrase'

export const appProblems = {
  unexpected: {
    cause: ['Something unexpected went wrong.', '发生了意外错误。'],
  },
} satisfies Explanations
