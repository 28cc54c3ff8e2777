export const inspectorCalls = {}
