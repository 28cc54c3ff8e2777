export function ContextMeter(_props: { chatId: string }) {
  return null
}
