import type { Explanations } from './phrase'

export const transferProblems = {
  'transfer-unknown': {
    cause: ['Parley finds no chats that it can read in this file.', '此文件中没有 Parley 能读取的对话。'],
    fix: [
      'Choose a Parley backup or JSON export, ChatGPT’s export (the zip or conversations.json), or a Cherry Studio backup.',
      '请选择 Parley 的备份或 JSON 导出文件、ChatGPT 的导出文件（zip 或 conversations.json），或 Cherry Studio 的备份。',
    ],
  },
  'transfer-damaged': {
    cause: ['{name} is damaged or incomplete.', '{name} 已损坏或不完整。'],
    fix: ['Download or export it again.', '请重新下载或导出。'],
  },
  'transfer-newer': {
    cause: [
      'Parley {app} wrote this file in version {version} of the {format} format. This release reads up to version {known}.',
      '此文件由 Parley {app} 生成，格式为 {format} 第 {version} 版，当前版本最高支持第 {known} 版。',
    ],
    fix: ['Update Parley, and try again.', '请升级 Parley 后重试。'],
  },
  'transfer-cherry-storage': {
    cause: [
      'This Cherry Studio backup is a raw copy of its browser storage, which only Cherry Studio can read.',
      '这份 Cherry Studio 备份是其浏览器存储的原始副本，只有 Cherry Studio 能读取。',
    ],
    fix: [
      'Update to Cherry Studio 2, and make a new backup there.',
      '请升级到 Cherry Studio 2，再重新备份。',
    ],
  },
  'transfer-too-large': {
    cause: [
      'This is more than Parley reads at once: {readGigabytes} GB unpacked, or {archiveEntries} files.',
      '超出了单次读取的上限：解压后 {readGigabytes} GB，或 {archiveEntries} 个文件。',
    ],
  },
  'transfer-item-too-large': {
    cause: [
      '{name} holds a chat or a file of more than {itemMegabytes} MB.',
      '{name} 中有单个对话或文件超过 {itemMegabytes} MB。',
    ],
  },
  'transfer-too-deep': {
    cause: ['{name} is nested more than {depth} levels deep.', '{name} 的嵌套超过 {depth} 层。'],
  },
  'transfer-passphrase': {
    cause: ['The passphrase is wrong, or the backup was altered.', '口令不正确，或备份已被改动。'],
    fix: ['Try again, or go on without the secrets.', '请重试，或跳过密钥继续恢复。'],
  },
  'transfer-cancelled': { cause: ['It was cancelled.', '操作已取消。'] },
  'imported-failure': {
    cause: ['This answer failed in the app that it was imported from.', '这条回答在原应用中生成失败。'],
  },
  'backup-no-place': {
    cause: ['No place for backups is set up.', '尚未设置备份位置。'],
    fix: ['Choose a folder or a WebDAV server.', '请选择文件夹或 WebDAV 服务器。'],
  },
  'backup-folder': {
    cause: ['The folder “{path}” cannot be opened.', '无法打开文件夹“{path}”。'],
    fix: [
      'Check that it exists and that its drive is connected, or choose another.',
      '请确认该文件夹存在且所在磁盘已连接，或另选一个文件夹。',
    ],
  },
  'backup-settings': {
    cause: ['{path} cannot be read.', '无法读取 {path}。'],
    fix: ['Correct it, or delete it and set up backups again.', '请修正该文件，或删除后重新设置备份。'],
  },
  'backup-secret-gone': {
    cause: [
      'The saved backup password or passphrase is no longer on this computer.',
      '本机上找不到已保存的备份密码或口令。',
    ],
    fix: ['Enter it again in the backup settings.', '请在备份设置中重新填写。'],
  },
  'webdav-address': {
    cause: ['That is not the address of a WebDAV folder.', '这不是有效的 WebDAV 文件夹地址。'],
    fix: [
      'Write it as https://example.com/dav/Parley/, with the user name and password in their own fields.',
      '请按 https://example.com/dav/Parley/ 的格式填写，用户名和密码填在各自的输入框中。',
    ],
  },
  'webdav-login': {
    cause: ['{host} refused this account (HTTP {status}).', '{host} 拒绝了此账号（HTTP {status}）。'],
    fix: [
      'Check the user name, the password and the right to write there. Many services need an app password.',
      '请检查用户名、密码及该文件夹的写入权限。坚果云等服务需要使用应用密码。',
    ],
  },
  'webdav-refused': {
    cause: ['{host} answered {method} with HTTP {status}.', '{host} 对 {method} 请求返回了 HTTP {status}。'],
    fix: ['Check that the address is that of a WebDAV folder.', '请确认地址指向 WebDAV 文件夹。'],
  },
  'webdav-full': {
    cause: [
      '{host} has no room for this backup (HTTP {status}).',
      '{host} 无法容纳这份备份（HTTP {status}）。',
    ],
    fix: ['Free some space there, or back up to a folder.', '请清理服务器空间，或改为备份到文件夹。'],
  },
  'webdav-unreachable': {
    cause: ['The exchange with {host} failed.', '与 {host} 的通信失败。'],
    fix: ['Check the address, the network and the proxy.', '请检查地址、网络和代理设置。'],
  },
  'webdav-incomplete': {
    cause: ['{host} took the backup but does not show all of it.', '{host} 已接收备份，但保存的文件不完整。'],
    fix: ['Try again. No older backup was removed.', '请重试。较早的备份均未删除。'],
  },
  'webdav-too-large': {
    cause: [
      'This is more than the {megabytes} MB that Parley moves over WebDAV.',
      '超出了 WebDAV 传输的上限 {megabytes} MB。',
    ],
    fix: ['Use a folder instead.', '请改用文件夹。'],
  },
} satisfies Explanations
