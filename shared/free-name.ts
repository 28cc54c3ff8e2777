/** The name that is wanted, or else the first of `name-2`, `name-3` and so on that is not taken. */
export function freeName(wanted: string, isTaken: (name: string) => unknown): string {
  let name = wanted
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`
  return name
}
