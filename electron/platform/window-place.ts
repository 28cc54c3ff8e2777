export interface Rectangle {
  x: number
  y: number
  width: number
  height: number
}

const FIRST_SIZE = { width: 1100, height: 760 }

function overlap(a: Rectangle, b: Rectangle): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y)
  return Math.max(0, width) * Math.max(0, height)
}

/** Puts a window wholly on the screen that showed most of it or, if that is gone, in the middle of the first. */
export function placeOnScreens(
  wanted: Rectangle | undefined,
  screens: [Rectangle, ...Rectangle[]],
): Rectangle {
  const shown = (screen: Rectangle) => (wanted ? overlap(wanted, screen) : 0)
  const screen = screens.reduce((best, other) => (shown(other) > shown(best) ? other : best))
  const width = Math.min((wanted ?? FIRST_SIZE).width, screen.width)
  const height = Math.min((wanted ?? FIRST_SIZE).height, screen.height)
  const place = (start: number, slack: number, at: number | undefined) =>
    at === undefined || !shown(screen)
      ? start + Math.floor(slack / 2)
      : Math.min(Math.max(at, start), start + slack)
  return {
    width,
    height,
    x: place(screen.x, screen.width - width, wanted?.x),
    y: place(screen.y, screen.height - height, wanted?.y),
  }
}
