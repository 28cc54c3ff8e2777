// These run in the page, so each must stand alone.

export const shows = (text) => {
  const log = document.querySelector('[role=log]')
  return (log?.value ?? log?.textContent)?.includes(text)
}

export const isIdle = () => document.querySelector('[role=log]')?.ariaBusy === 'false'

export const newChat = () => window.parley.invoke('chat.new')

export function press(label) {
  const target = [...document.querySelectorAll('button')].find(
    (button) => button.textContent === label && !button.disabled,
  )
  target?.click()
  return Boolean(target)
}
