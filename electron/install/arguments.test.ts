import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { bundlesAmong } from './arguments'

test('bundles are told from the rest of a command line, as paths or as addresses', () => {
  const folder = resolve('downloads')
  const far = resolve('我的 100%.dxt')
  const others = ['parley', '.', '--log-file=a.mcpb', 'notes.txt', 'https://example.com/a.mcpb']
  expect(bundlesAmong([...others, 'a b.MCPB', far, pathToFileURL(far).href], folder)).toEqual([
    resolve(folder, 'a b.MCPB'),
    far,
    far,
  ])
})
