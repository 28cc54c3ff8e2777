import { expect, test } from 'vitest'
import { installPlan } from './linux-packages.mjs'

test('root on Debian installs what is missing', () => {
  expect(installPlan(['libraries', 'display'], { manager: 'apt-get', isRoot: true })).toEqual({
    packages: ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'xvfb'],
  })
})

test('newer Debian and Ubuntu get the renamed sound library', () => {
  const { packages } = installPlan(['libraries'], { manager: 'apt-get', isRoot: true, hasTime64Names: true })
  expect(packages).toEqual(['libgtk-3-0', 'libnss3', 'libasound2t64', 'libgbm1'])
})

test.each([
  ['apt-get', false, 'Run: sudo apt-get update && sudo apt-get install -y xvfb'],
  ['dnf', true, 'Run: dnf install -y xorg-x11-server-Xvfb'],
  ['pacman', false, 'Run: sudo pacman -S --needed xorg-server-xvfb'],
  [undefined, true, "Install your system's equivalents of Debian's xvfb"],
])('anyone else is told the command: %s, root %s', (manager, isRoot, advice) => {
  expect(installPlan(['display'], { manager, isRoot })).toEqual({ advice })
})
