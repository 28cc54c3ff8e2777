// The package's entry point acts only on the platform it runs on. Its quoting rules are pure.
declare module 'cross-spawn/lib/util/escape.js' {
  const escape: { batchCommand(file: string): string; batchArgument(argument: string): string }
  export default escape
}
