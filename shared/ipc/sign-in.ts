import { z } from 'zod'
import type { Problem } from '../problem'
import { call } from './call'

export interface SignInStatus {
  /** `none`: the server has not asked for a sign-in. */
  stage: 'none' | 'needed' | 'waiting' | 'signed-in'
  /** Who signed the person in. While it is set, there is something to sign out of. */
  issuer?: string
  /** Why a sign-in is needed, or why the last one failed. */
  problem?: Problem
}

/** Each takes the name of a server. */
export const signInCalls = {
  'signIn.status': call(z.string()).returns<SignInStatus>(),
  /** Ends with the sign-in, whose outcome is in the status. Fails with `no-keychain` before the browser opens. */
  'signIn.start': call(z.string()).returns(),
  'signIn.cancel': call(z.string()).returns(),
  'signIn.signOut': call(z.string()).returns(),
}
