import { checkBoolean, checkChoice, checkNumber, checkOptions, checkString, type NumberRule } from './errors.ts'

/** Checks one option and gives what it stands for. `earlier` holds the options above it in its table. */
export type OptionReader<Value, Given = unknown> = (
  place: string,
  given: Given,
  earlier: Record<string, number>,
) => Value

/** A reader for every option, so one that is declared and never checked does not compile. */
export type OptionTable<Options> = { readonly [Key in keyof Options]-?: OptionReader<unknown, Options[Key]> }

/** Refuses unknown keys, and reads the others in the order of the table. An error starts with `place` and the key. */
export function readOptions<Options extends object, Table extends OptionTable<Options>>(
  place: string,
  options: Options,
  table: Table,
): { [Key in keyof Table]: Table[Key] extends OptionReader<infer Value, never> ? Value : never } {
  checkOptions(place, options, Object.keys(table))
  const read: Record<string, number> = {}
  for (const [key, reader] of Object.entries(table as Record<string, OptionReader<number>>))
    read[key] = reader(`${place}: "${key}"`, options[key as keyof Options], read)
  return read as never
}

/** The common readers. `usual` is the default: a number without one must be given, and a choice's is the first. */
export const option = {
  number(usual?: number, rule: NumberRule = { min: 0 }): OptionReader<number> {
    return (place, given) => (given === undefined && usual !== undefined ? usual : checkNumber(place, given, rule))
  },
  flag(usual = false): OptionReader<boolean> {
    return (place, given) => checkBoolean(place, given ?? usual)
  },
  choice<const Choice>(choices: readonly Choice[], usual: NoInfer<Choice> = choices[0]): OptionReader<Choice> {
    return (place, given) => checkChoice(place, given ?? usual, choices)
  },
  text: (place: string, given: unknown): string => checkString(place, given ?? ''),
  /** For an option that is checked where it is used. */
  unchecked: (): undefined => undefined,
}
