/** A promise that the test resolves, to hold a scripted answer in mid-stream. */
export function gate() {
  let open
  const opened = new Promise<void>((resolve) => (open = resolve))
  return { opened, open }
}
