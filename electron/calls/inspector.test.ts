import { expect, test } from 'vitest'
import { fileNameOf } from './inspector'

test.each([
  ['file:///reports/%E6%8A%A5%E5%91%8A.pdf?v=2', '报告.pdf'],
  ['demo://x/..%2F..%5C.bashrc', 'bashrc'],
  ['demo://photo\u202egnp.exe', 'photo_gnp.exe'],
  ['memo:100%', 'memo_100%'],
  ['file:///..', 'result'],
])('%s is offered as %s', (address, name) => {
  expect(fileNameOf(address)).toBe(name)
})
