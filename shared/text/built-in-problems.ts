import type { Explanations } from './phrase'

export const builtInProblems = {
  'not-sqlite': {
    cause: [
      '{path} is not a SQLite database, or it is encrypted.',
      '{path} 不是 SQLite 数据库，或者已被加密。',
    ],
    fix: [
      'Choose a file whose name usually ends in .db, .sqlite or .sqlite3.',
      '请选择数据库文件，其扩展名通常是 .db、.sqlite 或 .sqlite3。',
    ],
  },
} satisfies Explanations
