import isGreater from 'semver/functions/gt'
import valid from 'semver/functions/valid'
import { z } from 'zod'
import type { Release } from '@shared/ipc/about'
import { ProblemError, toProblem } from '@shared/problem'
import { readLimited } from '../plumbing/read-limited'

const PATIENCE = 20_000
const LARGEST_ANSWER = 2 ** 21

/** What is used of GitHub's "get the latest release", which leaves out drafts and prereleases. */
const releaseSchema = z.object({ tag_name: z.string(), html_url: z.url({ protocol: /^https?$/ }) })

async function readRelease(response: Response): Promise<Release | undefined> {
  const bytes = await readLimited(response, LARGEST_ANSWER)
  if (!bytes) return undefined
  try {
    const { tag_name: tag, html_url: url } = releaseSchema.parse(JSON.parse(bytes.toString()))
    const version = valid(tag)
    return version ? { version, url } : undefined
  } catch {
    return undefined
  }
}

export async function findNewerRelease(feed: string, version: string, fetch: typeof globalThis.fetch) {
  const { host } = new URL(feed)
  try {
    const response = await fetch(feed, {
      headers: { accept: 'application/vnd.github+json' },
      signal: AbortSignal.timeout(PATIENCE),
    })
    const { ok, status } = response
    if (!ok) {
      await response.body?.cancel()
      const code = status === 404 ? 'update-unpublished' : 'update-refused'
      throw new ProblemError({ code, values: { host, status } })
    }
    const release = await readRelease(response)
    if (!release) throw new ProblemError({ code: 'update-unreadable', values: { host } })
    return isGreater(release.version, version) ? release : undefined
  } catch (error) {
    if (error instanceof ProblemError) throw error
    throw new ProblemError({ code: 'update-unreachable', values: { host }, detail: toProblem(error).detail })
  }
}
