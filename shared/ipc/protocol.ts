export const protocolCalls = {}
