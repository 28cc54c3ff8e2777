export type SignIns = ReturnType<typeof createSignIns>

export function createSignIns(_ports: object) {
  return {}
}
