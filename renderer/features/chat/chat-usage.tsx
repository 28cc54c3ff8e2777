export function ChatUsage(_props: { chatId: string }) {
  return null
}
