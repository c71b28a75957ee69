import { InvalidArgumentError } from 'commander'
import { listOf, type Parser, paramValue, wholeNumber } from '../commands/arguments.ts'
import type { StudyOptions, StudyRange } from './options.ts'

function rangeIn(text: string, parse: Parser<number>): StudyRange | undefined {
  const [, min, max, step] = /^([^,:]*[^.,:])\.\.([^,:]+)(?::([^,:]+))?$/.exec(text) ?? []
  if (min === undefined) return undefined
  return { min: parse(min), max: parse(max), ...(step !== undefined && { step: parse(step) }) }
}

/** Takes `1,2,5`, `1..30` and `10k..50k:10k`. */
export function wholeNumbers(least?: number): Parser<number[] | StudyRange> {
  return (text) => {
    const range = rangeIn(text, wholeNumber(least))
    if (!range && text.includes('..'))
      throw new InvalidArgumentError('Write a list such as 1,2,5, or one range such as 1..30.')
    return range ?? listOf(wholeNumber(least))(text)
  }
}

/** What `--param` flags mean for a scenario with these defaults. In a text, `\,` is a comma that does not end a value. */
export function readSweeps(
  texts: Readonly<Record<string, string>>,
  defaults: Readonly<Record<string, unknown>>,
): StudyOptions['params'] {
  const read = (text: string, initial: unknown): NonNullable<StudyOptions['params']>[string] =>
    (typeof initial === 'number' && rangeIn(text, (end) => paramValue(end, initial) as number)) ||
    text.split(/(?<!\\),/).map((each) => paramValue(each.replaceAll('\\,', ','), initial))
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, read(text, defaults[name])]))
}
