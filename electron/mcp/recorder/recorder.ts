export function createRecorder(_ports: object) {
  return { record() {} }
}
