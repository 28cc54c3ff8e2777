import { isDeepStrictEqual } from 'node:util'
import type { SignInStatus } from '@shared/ipc/sign-in'
import { ProblemError, toProblem, type Problem, type ProblemCode } from '@shared/problem'
import type { RemoteEntry } from '@shared/server-entry'
import type { Language } from '@shared/text/phrase'
import type { Masker } from '../../config/mask'
import { takeTurns } from '../../plumbing/take-turns'
import { maskProblem } from '../doctor/mask'
import type { Grant, GrantStore } from './grant-store'

const SIGN_IN_MINUTES = 10

/** What a server said when it turned a request away. */
export interface Challenge {
  wantsScope: boolean
  scope?: string
  resourceMetadataUrl?: string
}

interface Ports {
  fetch: typeof fetch
  store: GrantStore
  masker: Masker
  language(): Language
  openUrl(url: string): Promise<void>
  onChange(): void
}

const scopesOf = (scope = '') => scope.split(' ').filter(Boolean)

/** The sign-in to one server. Only `signIn` opens the browser. */
export class Account {
  /** With its variables expanded. */
  #entry: RemoteEntry
  readonly #key: string
  readonly #ports: Ports
  #grant: Grant | undefined
  /** The grant that the issuer last stopped honouring, whose scopes the next sign-in asks for again. */
  #lapsed: Grant | undefined
  #loaded = false
  /** The grant is newer than the store's. */
  #unsaved = false
  /** Stands from a refusal until there is a new grant. */
  #challenge: Challenge | undefined
  #problem: Problem | undefined
  #pending: AbortController | undefined
  #renewal: Promise<void> | undefined
  /** One change at a time, so that a slow refresh cannot undo a sign-in or a sign-out. */
  readonly #inTurn = takeTurns()

  constructor(key: string, entry: RemoteEntry, ports: Ports) {
    this.#key = key
    this.#entry = entry
    this.#ports = ports
  }

  /** A refusal says nothing of an entry that has since been given another key or other settings. */
  update(entry: RemoteEntry): void {
    const { headers, oauth } = this.#entry
    this.#entry = entry
    if (isDeepStrictEqual([headers, oauth], [entry.headers, entry.oauth])) return
    this.#challenge = undefined
    this.#report(undefined)
  }

  async status(): Promise<SignInStatus> {
    await this.#load().catch(() => {})
    const issuer = this.#ports.store.issuerOf(this.#key)
    if (this.#pending) return { stage: 'waiting', issuer }
    const problem = this.#problem && maskProblem(this.#problem, this.#ports.masker.text)
    if (this.#challenge && problem) return { stage: 'needed', issuer, problem }
    return { stage: this.#grant ? 'signed-in' : 'none', issuer, problem }
  }

  async token(): Promise<string | undefined> {
    await this.#load()
    const grant = this.#grant
    const isDue = grant && (grant.renewAt ?? Infinity) <= Date.now()
    // The old token may yet do. If not, the server's refusal brings the failure up again.
    if (isDue && (grant.refreshToken || this.#isClient)) await this.#renew(grant.accessToken).catch(() => {})
    return this.#grant?.accessToken
  }

  /** A token to try in place of the one that was refused. Otherwise rejects with what the person can do. */
  async answer(challenge: Challenge, refused: string | undefined, isRetry: boolean): Promise<string> {
    const lacksScope = challenge.wantsScope && this.#grant !== undefined
    const asked = scopesOf(this.#grant?.scope)
    const wanted = scopesOf(challenge.scope)
    const other = () =>
      isRetry || this.#grant?.accessToken === refused ? undefined : this.#grant?.accessToken
    const values = { host: this.#server.host, scope: wanted.join(' ') }
    // Signing in again for the same scopes would end the same way.
    if (lacksScope && !other() && wanted.every((scope) => asked.includes(scope))) {
      throw new ProblemError({ code: 'sign-in-scope-refused', values })
    }
    const earlier = this.#challenge?.wantsScope ? scopesOf(this.#challenge.scope) : []
    const standing = { ...challenge, scope: [...new Set([...earlier, ...wanted])].join(' ') || undefined }
    let problem: Problem
    try {
      if (!isRetry && (this.#isClient || !lacksScope)) await this.#renew(refused, standing)
      const token = other()
      if (token) return token
      const code: ProblemCode = lacksScope
        ? 'sign-in-more-scope'
        : isRetry
          ? 'sign-in-token-rejected'
          : refused
            ? 'sign-in-expired'
            : 'sign-in-needed'
      problem = { code, values }
    } catch (error) {
      problem = this.#explain(error)
      // An issuer that is out of reach is no reason to sign in again.
      if (this.#grant && !/^sign-in-(?!unavailable)/.test(problem.code)) throw new ProblemError(problem)
    }
    this.#challenge = standing
    this.#report(problem)
    throw new ProblemError(problem)
  }

  /** Whether the person is now signed in. Rejects only when there is nowhere to keep the tokens. */
  async signIn(): Promise<boolean> {
    if (!this.#isClient) await this.#ports.store.check()
    if (this.#pending) return false
    const pending = (this.#pending = new AbortController())
    const timedOut = new ProblemError({ code: 'sign-in-timed-out', values: { minutes: SIGN_IN_MINUTES } })
    const timer = setTimeout(() => pending.abort(timedOut), SIGN_IN_MINUTES * 60_000).unref()
    this.#ports.onChange()
    try {
      await this.#authorize(pending.signal)
      return true
    } catch (error) {
      const { aborted, reason } = pending.signal
      if (!aborted || reason === timedOut) this.#problem = this.#explain(aborted ? timedOut : error)
      return false
    } finally {
      clearTimeout(timer)
      this.#pending = undefined
      this.#ports.onChange()
    }
  }

  cancel(): void {
    this.#pending?.abort()
  }

  async signOut(): Promise<void> {
    this.cancel()
    await this.#load().catch(() => {})
    await this.#inTurn(async () => {
      const grant = this.#grant
      await this.#ports.store.remove(this.#key)
      this.#hold(undefined)
      this.#lapsed = undefined
      this.#challenge = undefined
      this.#report(undefined)
      // Signing out must work with no network, so the issuer is only told.
      if (grant) this.#revoke(grant).catch(() => {})
    })
  }

  /** Resolves when no token is on its way to the store. */
  async idle(): Promise<void> {
    await this.#inTurn.idle()
  }

  get #server(): URL {
    return new URL(this.#entry.url)
  }

  get #settings() {
    return this.#entry.oauth ?? {}
  }

  get #isClient(): boolean {
    return this.#settings.grantType === 'client_credentials'
  }

  #explain(error: unknown): Problem {
    const problem = toProblem(error)
    return problem.code === 'unexpected' ? { ...problem, code: 'sign-in-failed' } : problem
  }

  #report(problem: Problem | undefined): void {
    this.#problem = problem
    this.#ports.onChange()
  }

  #hold(grant: Grant | undefined): void {
    const { accessToken = '', refreshToken = '', client } = grant ?? {}
    this.#ports.masker.remember(accessToken, refreshToken, client?.client_secret ?? '')
    this.#grant = grant
    if (grant) this.#lapsed = undefined
    this.#loaded = true
    this.#unsaved = false
  }

  async #load(): Promise<void> {
    if (this.#loaded && !this.#unsaved) return
    await this.#inTurn(async () => {
      if (this.#unsaved) await this.#save()
      else if (!this.#loaded) this.#hold(await this.#ports.store.read(this.#key))
    })
  }

  /** A grant that cannot be written stays in use, and is written with a later request. */
  async #save(): Promise<void> {
    const { store } = this.#ports
    const grant = this.#grant
    if (!grant) return
    try {
      // A client can always get another token, so its own are never stored.
      await (this.#isClient ? store.bind(this.#key, grant.issuer) : store.save(this.#key, grant))
      this.#unsaved = false
      this.#problem = undefined
    } catch (error) {
      this.#unsaved = true
      this.#problem = toProblem(error)
    }
  }

  async #keep(grant: Grant, challenge: Challenge | undefined): Promise<void> {
    this.#hold(grant)
    // A mere refresh does not bring the scopes that a call is still short of.
    const unmet = this.#challenge?.wantsScope && !challenge?.wantsScope ? this.#problem : undefined
    if (!unmet) this.#challenge = undefined
    await this.#save()
    this.#report(unmet ?? this.#problem)
  }

  /** Asked afresh each time, since a server may move to another issuer. */
  async #discover(challenge?: Challenge, signal?: AbortSignal) {
    const { discover } = await import('./authority')
    const resourceMetadataUrl = challenge?.resourceMetadataUrl ?? this.#grant?.resourceMetadataUrl
    const bound = this.#ports.store.issuerOf(this.#key)
    const authority = await discover(this.#server, { resourceMetadataUrl, bound }, this.#ports.fetch, signal)
    const { issuer } = authority.metadata
    if (this.#settings.clientId && bound && bound !== issuer) {
      throw new ProblemError({ code: 'sign-in-issuer-changed', values: { issuer, bound } })
    }
    const last = this.#grant ?? this.#lapsed
    return {
      authority,
      held: last?.issuer === issuer && last.resource === authority.resource ? last : undefined,
    }
  }

  /** Calls that race share one renewal, which outlives any of them: a refresh token works only once. */
  #renew(stale: string | undefined, challenge?: Challenge): Promise<void> {
    return (this.#renewal ??= this.#inTurn(async () => {
      // The command line, on the same data folder, may have refreshed or signed out meanwhile.
      if (!this.#isClient && !this.#unsaved) this.#hold(await this.#ports.store.read(this.#key))
      if (this.#grant && this.#grant.accessToken !== stale) return
      await (this.#isClient ? this.#grantToClient(challenge) : this.#refresh(challenge))
    }).finally(() => (this.#renewal = undefined)))
  }

  async #grantToClient(challenge?: Challenge): Promise<void> {
    const { chooseScope, grantToClient } = await import('./tokens')
    const { authority, held } = await this.#discover(challenge)
    const scope = chooseScope(authority, this.#settings, challenge?.scope, held?.scope)
    await this.#keep(await grantToClient(authority, this.#settings, scope), challenge)
  }

  async #refresh(challenge?: Challenge): Promise<void> {
    const { store } = this.#ports
    const old = this.#grant
    if (!old?.refreshToken) return
    await store.check().catch((error: unknown) => {
      throw toProblem(error).code === 'no-keychain' ? new ProblemError({ code: 'sign-in-no-storage' }) : error
    })
    const { refresh } = await import('./tokens')
    const { authority, held } = await this.#discover(challenge)
    const grant = held && (await refresh(authority, this.#settings, held, old.refreshToken))
    if (grant) return this.#keep(grant, undefined)
    this.#hold(undefined)
    this.#lapsed = held
    await store.bind(this.#key, old.issuer)
  }

  async #authorize(signal: AbortSignal): Promise<void> {
    const challenge = this.#challenge
    if (this.#isClient) return this.#inTurn(() => this.#grantToClient(challenge))
    if (this.#problem?.code === 'sign-in-no-storage') {
      await this.#renew(this.#grant?.accessToken, challenge)
      if (this.#grant) return
    }
    const [{ signInWithBrowser }, { chooseScope }] = await Promise.all([
      import('./browser-flow'),
      import('./tokens'),
    ])
    const { authority, held } = await this.#discover(challenge, signal)
    await signInWithBrowser({
      ...this.#ports,
      server: this.#server,
      authority,
      settings: this.#settings,
      scope: chooseScope(authority, this.#settings, challenge?.scope, held && (held.scope ?? '')),
      signal,
      remember: this.#ports.masker.remember,
      keep: (grant) =>
        this.#inTurn(async () => {
          signal.throwIfAborted()
          await this.#keep(grant, challenge)
        }),
    })
  }

  async #revoke(grant: Grant): Promise<void> {
    const [{ revoke }, { discover }] = await Promise.all([import('./tokens'), import('./authority')])
    const known = { resourceMetadataUrl: grant.resourceMetadataUrl, bound: grant.issuer }
    const authority = await discover(this.#server, known, this.#ports.fetch)
    await revoke(authority, this.#settings, grant)
  }
}
