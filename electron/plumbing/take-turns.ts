/** Gives a function that runs work one piece at a time, in the order asked, whether or not earlier work failed. */
export function takeTurns() {
  let queue: Promise<unknown> = Promise.resolve()
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = queue.then(work)
    queue = done.catch(() => {})
    return done
  }
  return Object.assign(inTurn, { idle: () => queue })
}
