/** Each gives a function that makes an input from dice, and returns the function that feeds it to our code. */
export const targets = {
  config: async () => (await import('./targets/config')).configCase,
  frames: async () => (await import('./targets/frames')).framesCase,
  streams: async () => (await import('./targets/streams')).streamCase,
  schemas: async () => (await import('./targets/schemas')).schemaCase,
  markdown: async () => (await import('./targets/markdown')).markdownCase,
  chats: async () => (await import('./targets/chats')).chatsCase,
  office: async () => (await import('./targets/office')).officeCase,
  manifests: async () => (await import('./targets/manifests')).manifestCase,
}
