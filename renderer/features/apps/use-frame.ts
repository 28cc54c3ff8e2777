import { useLayoutEffect, useState, type RefObject } from 'react'
import type { AppPlace } from '@shared/ipc/mcp-apps'
import type { OpenedApp } from '@shared/mcp-app'
import type { Problem } from '@shared/problem'
import { mountFrame, type FrameNews } from './frame'
import { TALLEST } from './surroundings'

const SHORTEST = 40
const FIRST_HEIGHT = 320

interface FrameState {
  /** Counts the times that the app was opened. Missing while it is closed. */
  showing?: number
  height: number
  app?: OpenedApp
  canFill?: boolean
  isFull?: boolean
  modelContext?: string
  problem?: Problem
}

/** By call. A row that scrolls back into view keeps its height, and an app that was closed stays closed. */
const remembered = new Map<string, Pick<FrameState, 'showing' | 'height'>>()

const CLOSED = { showing: undefined, isFull: false, canFill: false, problem: undefined }

function changeFor(news: FrameNews): Partial<FrameState> {
  switch (news.kind) {
    case 'opened':
      return { app: news.app }
    case 'ready':
      return { canFill: news.canFill }
    case 'height':
      return { height: Math.min(Math.max(news.height, SHORTEST), TALLEST) }
    case 'display':
      return { isFull: news.mode === 'fullscreen' }
    case 'model-context':
      return { modelContext: news.text }
    case 'problem':
      return { problem: news.problem }
    case 'stopped':
      return { ...CLOSED, problem: news.problem }
    case 'close':
      return CLOSED
  }
}

export function useFrame(holder: RefObject<HTMLElement | null>, { chatId, callId }: AppPlace) {
  const [state, setState] = useState<FrameState>(
    remembered.get(callId) ?? { showing: 0, height: FIRST_HEIGHT },
  )
  const { showing, height } = state

  useLayoutEffect(() => void remembered.set(callId, { showing, height }), [callId, showing, height])

  // A layout effect is undone while the frame is still in the page.
  useLayoutEffect(() => {
    if (showing === undefined || !holder.current) return undefined
    return mountFrame(holder.current, { chatId, callId }, (news) =>
      setState((now) => (now.isFull && news.kind === 'height' ? now : { ...now, ...changeFor(news) })),
    )
  }, [holder, chatId, callId, showing])

  return {
    ...state,
    open: () => setState((now) => ({ ...now, showing: (now.showing ?? 0) + 1, problem: undefined })),
    close: () => setState((now) => ({ ...now, ...CLOSED })),
    setFull: (isFull: boolean) => setState((now) => ({ ...now, isFull })),
  }
}
