import { app } from 'electron'

const FEATURES = {
  // A sandboxed `srcdoc` frame within an app would get a process of its own, where its WebRTC could not be removed.
  'disable-features': 'IsolateSandboxedIframes',
  // An app could otherwise take the focus by script, and read what the person goes on typing.
  'enable-features': 'BlockingFocusWithoutUserActivation',
}

/** Sets Chromium up to confine the frames of MCP Apps. Must run before the app is ready. */
export function confineFrames() {
  for (const [name, feature] of Object.entries(FEATURES)) {
    const given = app.commandLine.getSwitchValue(name)
    app.commandLine.appendSwitch(name, given ? `${given},${feature}` : feature)
  }
}
