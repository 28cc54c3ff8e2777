import { useCallback, useLayoutEffect, useRef, useState, type RefObject } from 'react'

/** Pixels from the end that still count as the end. */
const SLACK = 6

/** Keeps a scroller at its end as its content grows, until the person scrolls up. */
export function useFollow(scroller: RefObject<HTMLElement | null>) {
  const [isFollowing, setIsFollowing] = useState(true)
  const following = useRef(true)

  const setFollowing = useCallback(
    (next: boolean) => {
      following.current = next
      setIsFollowing(next)
      if (next) scroller.current?.scrollTo({ top: scroller.current.scrollHeight })
    },
    [scroller],
  )

  useLayoutEffect(() => {
    const element = scroller.current
    if (!element?.firstElementChild) return undefined
    const position = () => ({ top: element.scrollTop, end: element.scrollHeight - element.clientHeight })
    let last = position()

    const resizes = new ResizeObserver(() => {
      if (following.current) element.scrollTop = element.scrollHeight
      last = position()
    })
    resizes.observe(element)
    resizes.observe(element.firstElementChild)

    const listening = new AbortController()
    const options = { signal: listening.signal, passive: true }
    element.addEventListener(
      'scroll',
      () => {
        const now = position()
        const atEnd = now.end - now.top <= SLACK
        // Content that shrinks also moves the position up, and that is not the person's doing.
        if (now.top < last.top && now.end >= last.end && !atEnd) setFollowing(false)
        else if (now.top > last.top && atEnd && !following.current) setFollowing(true)
        last = now
      },
      options,
    )
    // A wheel turn is animated, and a fast stream would undo its first pixels before they counted as scrolling.
    element.addEventListener(
      'wheel',
      ({ deltaY }) => deltaY < 0 && element.scrollTop > 0 && setFollowing(false),
      options,
    )
    return () => {
      resizes.disconnect()
      listening.abort()
    }
  }, [scroller, setFollowing])

  return {
    isFollowing,
    follow: useCallback(() => setFollowing(true), [setFollowing]),
    stopFollowing: useCallback(() => setFollowing(false), [setFollowing]),
  }
}
