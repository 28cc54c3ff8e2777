/** Milliseconds of work between two frames. */
const STINT = 30

/** Each answer's Markdown is parsed, so a long chat would hold up the window if it were written in one go. */
export async function writeTurns<Turn>(turns: Turn[], write: (turn: Turn) => string) {
  const written: string[] = []
  let since = performance.now()
  for (const turn of turns) {
    written.push(write(turn))
    if (performance.now() - since < STINT) continue
    await new Promise((resume) => setTimeout(resume))
    since = performance.now()
  }
  return written
}
