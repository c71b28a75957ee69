import { InvalidArgumentError } from 'commander'

/** Turns the text of a flag into its value. */
export type Parser<Value> = (text: string) => Value

const MULTIPLES: Readonly<Record<string, string>> = { '': '', k: 'e3', m: 'e6' }

/** Takes `250000`, `250_000`, `2.5e5`, `250k` and `0.25M` alike. */
export function wholeNumber(least = -Infinity): Parser<number> {
  return (text) => {
    const [, digits, multiple] = /^(-?[\d.]+(?:e\d+)?)([km]?)$/i.exec(text.trim().replaceAll('_', '')) ?? []
    const value = Number(digits + MULTIPLES[multiple?.toLowerCase()])
    if (Number.isSafeInteger(value) && value >= least) return value
    const bound = least > -Infinity ? ` of at least ${least}` : ''
    throw new InvalidArgumentError(`It must be a whole number${bound}, written as 2000, 2_000 or 2k.`)
  }
}

export function seconds(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text)
  throw new InvalidArgumentError('It must be a number of seconds above 0, such as 0.5.')
}

export function listOf<Item>(parse: Parser<Item>): Parser<Item[]> {
  return (text) => {
    if (/\d,0\d\d(,|$)/.test(text)) throw new InvalidArgumentError('Commas separate values. Write 100000 or 100k.')
    return text.split(',').map(parse)
  }
}

/** Collects repeated `--param NAME=VALUE` flags. */
export function addParam(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? []
  if (name === undefined) throw new InvalidArgumentError('Write it as NAME=VALUE.')
  return { ...earlier, [name]: value }
}

/** The value that `text` means for a parameter with this default. Text that does not fit is left for the core to refuse. */
export function paramValue(text: string, initial: unknown): number | string | boolean {
  if (typeof initial === 'number' && text.trim() !== '' && Number.isFinite(Number(text))) return Number(text)
  if (typeof initial === 'boolean' && (text === 'true' || text === 'false')) return text === 'true'
  return text
}
