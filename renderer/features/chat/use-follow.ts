import { useCallback, useLayoutEffect, useRef, useState, type RefObject } from 'react'

/** Pixels from the end that still count as the end. */
const SLACK = 6

const UPWARD_KEYS = new Set(['ArrowUp', 'PageUp', 'Home'])

/** Keeps a scroller at its end as its content grows, until the person scrolls up. */
export function useFollow(scroller: RefObject<HTMLElement | null>) {
  const [isFollowing, setIsFollowing] = useState(true)
  const [isAtEnd, setIsAtEnd] = useState(true)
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
    let isPressed = false
    /** Set until two frames after the content last changed its size. */
    let settling = 0

    function settle(frames: number) {
      cancelAnimationFrame(settling)
      settling = frames && requestAnimationFrame(() => settle(frames - 1))
    }

    function note() {
      last = position()
      setIsAtEnd(following.current || last.end - last.top <= SLACK)
    }

    const keepUp = () => {
      if (following.current) element.scrollTop = element.scrollHeight
      settle(2)
      note()
    }

    const resizes = new ResizeObserver(keepUp)
    resizes.observe(element)
    // The list sets its height from within a resize observer. A second one would only hear of that in the next
    // frame, and every new line would be drawn twice.
    const { style } = element.firstElementChild as HTMLElement
    let { height } = style
    const growth = new MutationObserver(() => {
      if (height !== style.height) keepUp()
      height = style.height
    })
    growth.observe(element.firstElementChild, { attributeFilter: ['style'] })

    const listening = new AbortController()
    const options = { signal: listening.signal, passive: true }
    const leave = () => element.scrollTop > 0 && setFollowing(false)
    element.addEventListener(
      'scroll',
      () => {
        const now = position()
        const atEnd = now.end - now.top <= SLACK
        if (now.top < last.top && !atEnd && following.current) {
          // The position also moves up when content shrinks, or when the list makes up for a row that it has
          // just measured. If something else grows in the same frame, that looks like scrolling.
          const isLayout = now.end < last.end || (!isPressed && (now.end > last.end || settling > 0))
          setFollowing(isLayout)
        } else if (now.top > last.top && atEnd && !following.current) setFollowing(true)
        note()
      },
      options,
    )
    // These scroll by animation, and a fast stream would undo its first pixels before they counted.
    element.addEventListener('wheel', ({ deltaY }) => deltaY < 0 && leave(), options)
    element.addEventListener(
      'keydown',
      ({ key, target }) =>
        UPWARD_KEYS.has(key) && !(target as Element).closest('input, textarea, [popover]') && leave(),
      options,
    )
    // What the person opens must stay where they clicked, and not be pushed up by its own content.
    element.addEventListener(
      'click',
      ({ target }) =>
        element.ariaBusy === 'false' &&
        (target as Element).closest('[aria-expanded=false], summary') &&
        setFollowing(false),
      options,
    )
    element.addEventListener('touchmove', leave, options)
    element.addEventListener('pointerdown', () => (isPressed = true), options)
    for (const type of ['pointerup', 'pointercancel'])
      addEventListener(type, () => (isPressed = false), options)
    return () => {
      settle(0)
      resizes.disconnect()
      growth.disconnect()
      listening.abort()
    }
  }, [scroller, setFollowing])

  return {
    /** There is more below, and the view will not go there by itself. */
    isAway: !isFollowing && !isAtEnd,
    follow: useCallback(() => setFollowing(true), [setFollowing]),
    stopFollowing: useCallback(() => setFollowing(false), [setFollowing]),
  }
}
