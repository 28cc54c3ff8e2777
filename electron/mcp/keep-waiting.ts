const INTERVAL = 20_000

interface Notification {
  method: 'notifications/progress'
  params: { progressToken: string | number; progress: number; message: string }
}

/** A server's own time limit runs while the person decides. Progress, if it asked for any, extends that. */
export async function keepWaiting<Answer>(
  answer: Promise<Answer>,
  progressToken: string | number | undefined,
  notify: (notification: Notification) => Promise<void>,
): Promise<Answer> {
  if (progressToken === undefined) return answer
  let progress = 0
  const timer = setInterval(() => {
    const params = { progressToken, progress: ++progress, message: 'Waiting for the user' }
    // A connection that has gone withdraws the request by itself.
    notify({ method: 'notifications/progress', params }).catch(() => {})
  }, INTERVAL)
  return answer.finally(() => clearInterval(timer))
}
