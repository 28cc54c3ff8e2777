import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect } from '@playwright/test'

export type Service = { origin: string; stop(): Promise<unknown> }

export async function startWebsite(listener?: RequestListener) {
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections())
  return { origin: `http://127.0.0.1:${port}`, port, stop }
}

/** Runs a program whose last argument is a free port, and waits until it serves HTTP there. */
export async function startProgram(command: string, args: string[], env = {}): Promise<Service> {
  const { origin, port, stop: release } = await startWebsite()
  await release()
  const child = spawn(command, [...args, String(port)], { env: { ...process.env, ...env } })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  const closed = once(child, 'close')
  const stop = () => {
    child.kill('SIGKILL')
    return closed
  }
  const serving = expect(async () => {
    // llama-server answers 503 while it loads the model.
    expect((await fetch(`${origin}/health`)).status).not.toBe(503)
  }).toPass({ timeout: 120_000 })
  const died = closed.then(() => Promise.reject(new Error(`${command} ended: ${output}`)))
  await Promise.race([serving, died]).catch(async (error) => {
    await stop()
    throw error
  })
  return { origin, stop }
}
