import type { Explanations } from './phrase'

export const storageProblems = {
  'disk-full': {
    cause: ['The disk that holds {folder} is full.', '{folder} 所在的磁盘已满。'],
    fix: ['Free some space, then try again.', '请清理出一些空间后重试。'],
  },
  'disk-failed': {
    cause: ['The disk that holds {folder} could not be read or written.', '无法读写 {folder} 所在的磁盘。'],
    fix: [
      'Check that it is connected and has room, then try again.',
      '请确认磁盘已连接且空间充足，然后重试。',
    ],
  },
  'data-read-only': {
    cause: ['The data folder {folder} is read-only.', '数据文件夹 {folder} 是只读的。'],
    fix: [
      'Allow your account to change the folder and its files, then try again.',
      '请为你的账户开启该文件夹及其中文件的写入权限，然后重试。',
    ],
  },
  'result-not-saved': {
    cause: ['The tool ran, but its result could not be saved.', '工具已经运行，但结果未能保存。'],
    fix: [
      'Check that the disk has room and that the data folder can be changed.',
      '请确认磁盘空间充足，且数据文件夹可以写入。',
    ],
  },
  'database-busy': {
    cause: ['Another program has locked the database in {folder}.', '{folder} 中的数据库被其他程序占用。'],
    fix: ['Close that program, then try again.', '请关闭该程序后重试。'],
  },
  'database-damaged': {
    cause: ['The database in {folder} is damaged.', '{folder} 中的数据库已损坏。'],
    fix: [
      'When Parley next starts, it keeps the file aside and rescues what can be read.',
      'Parley 下次启动时会另存该文件，并找回仍可读取的内容。',
    ],
  },
  'database-newer': {
    cause: [
      '{path} was written by a newer Parley, and has been left as it is.',
      '{path} 由较新版本的 Parley 写入，当前版本没有改动它。',
    ],
    fix: ['Install the newer version.', '请升级 Parley。'],
  },
  'settings-newer': {
    cause: [
      'settings.json was written by a newer Parley, and has been left as it is.',
      'settings.json 由较新版本的 Parley 写入，当前版本没有改动它。',
    ],
    fix: [
      'Install the newer version, or move {path} away to start afresh.',
      '请升级 Parley，或移走 {path} 后重新设置。',
    ],
  },
} satisfies Explanations
