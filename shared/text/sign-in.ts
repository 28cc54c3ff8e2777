import type { Phrases } from './phrase'

export const signInText = {
  signIn: ['Sign in', '登录'],
  signOut: ['Sign out', '退出登录'],
  cancel: ['Cancel sign-in', '取消登录'],
  needed: ['This server needs you to sign in.', '此服务器需要登录。'],
  waiting: ['Finish signing in with your browser.', '请在浏览器中完成登录。'],
  signedIn: ['Signed in through {issuer}', '已通过 {issuer} 登录'],
  pageDone: [
    'You are signed in. Close this tab and go back to Parley.',
    '登录成功。请关闭此标签页，返回 Parley。',
  ],
  pageFailed: [
    'You are not signed in. Go back to Parley to see why.',
    '登录未成功。请返回 Parley 查看原因。',
  ],
  pageUnknown: [
    'This is not the sign-in that Parley is waiting for. Start again from Parley.',
    '这不是 Parley 正在等待的登录。请回到 Parley 重新开始。',
  ],
} satisfies Phrases
