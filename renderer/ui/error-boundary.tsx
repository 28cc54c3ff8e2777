import { Component, type ReactNode } from 'react'
import { commonText } from '@shared/text/common'
import { useText } from '../app/text'
import { Note } from './problem-note'

function CannotDraw() {
  return <Note>{useText(commonText)('cannotDraw')}</Note>
}

/** Keeps one bad message or page from blanking the window. */
export class ErrorBoundary extends Component<
  { children: ReactNode; fallback?: ReactNode },
  { failed: boolean }
> {
  override state = { failed: false }

  static getDerivedStateFromError() {
    return { failed: true }
  }

  override render() {
    return this.state.failed ? (this.props.fallback ?? <CannotDraw />) : this.props.children
  }
}
