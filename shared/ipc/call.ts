import type { z } from 'zod'

/** One thing that the window may ask of the main process. Main parses the input with `input`. */
export interface Call<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  input: Schema
  /** Carries a type only. */
  output?: Output
}

export function call<Schema extends z.ZodType>(input: Schema) {
  return { returns: <Output = void>(): Call<Schema, Output> => ({ input }) }
}

export type OutputOf<Entry> = Entry extends Call<z.ZodType, infer Output> ? Output : never

export type Handlers<Calls extends Record<string, Call>> = {
  [Name in keyof Calls]: (
    input: z.output<Calls[Name]['input']>,
  ) => OutputOf<Calls[Name]> | Promise<OutputOf<Calls[Name]>>
}
