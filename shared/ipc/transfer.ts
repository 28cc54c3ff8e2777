export const transferCalls = {}
