export const mcpAppCalls = {}
