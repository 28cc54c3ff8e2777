import { expect, test } from 'vitest'
import { placeOnScreens } from './window-place'

const laptop = { x: 0, y: 25, width: 1280, height: 700 }
const left = { x: -1920, y: 0, width: 1920, height: 1080 }
const onLeft = { x: -1500, y: 100, width: 1400, height: 900 }

test.each([
  ['a first window is centred and fits', undefined, [laptop], { x: 90, y: 25, width: 1100, height: 700 }],
  ['a window stays where it was', onLeft, [laptop, left], onLeft],
  ['a window whose screen is gone comes back', onLeft, [laptop], laptop],
  [
    'a title bar is never out of reach',
    { x: 900, y: -50, width: 800, height: 500 },
    [laptop],
    { x: 480, y: 25, width: 800, height: 500 },
  ],
])('%s', (_name, wanted, screens, place) => {
  expect(placeOnScreens(wanted, screens)).toEqual(place)
})
