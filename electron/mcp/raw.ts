import type { Client, RequestOptions } from '@modelcontextprotocol/client'
import { z } from 'zod'
import type { Fields } from '../plumbing/json'
import { rawResult } from './transport/wire'
import { NEVER } from './until-aborted'

const anyResult = z.looseObject({})

/** Sends a request past the SDK's cache and checks, for a caller that reads the result item by item. */
export async function sendRaw(client: Client, method: string, params: Fields, options: RequestOptions) {
  return rawResult(await client.request({ method, params }, anyResult, { timeout: NEVER, ...options }))
}
