// Changes of input as the numbers of a recording. docs/saves.md describes them.
import { setOwn } from '../../base/plain-data.ts'
import type { CommandChange } from '../commands.ts'
import type { InputChange } from '../input.ts'
import { corrupt } from './container.ts'

const TYPES = ['press', 'release', 'axis', 'move', 'nudge', 'place', 'resize', 'scroll', 'text', 'command'] as const

/** Reads one tick's numbers, which cannot be trusted. */
class Reader {
  private at = 0
  private readonly numbers: Float64Array
  private readonly texts: readonly string[]

  constructor(numbers: Float64Array, texts: readonly string[]) {
    this.numbers = numbers
    this.texts = texts
  }

  get left(): number {
    return this.numbers.length - this.at
  }

  change(): InputChange {
    const type = this.valid(TYPES[this.number()])
    if (type === 'press' || type === 'release') return { type, control: this.text() }
    if (type === 'axis') return { type, control: this.text(), value: this.finite() }
    if (type === 'scroll') return { type, value: this.finite() }
    if (type === 'text') return { type, text: this.text() }
    return type === 'command' ? this.command() : { type, x: this.finite(), y: this.finite() }
  }

  private command(): CommandChange {
    const command = { type: 'command', name: this.text(), player: this.whole(Infinity), values: {} } as const
    for (let fields = this.whole(this.left); fields > 0; fields--) {
      const [name, isText, length] = [this.text(), this.whole(1), this.whole(this.left)]
      setOwn(
        command.values,
        name,
        Array.from({ length }, () => (isText ? this.text() : this.number())),
      )
    }
    return command
  }

  private number(): number {
    return this.valid(this.numbers[this.at++])
  }

  private finite(): number {
    const number = this.number()
    return this.valid(Number.isFinite(number) ? number : undefined)
  }

  private whole(most: number): number {
    const number = this.number()
    return this.valid(Number.isInteger(number) && number >= 0 && number <= most ? number : undefined)
  }

  private text(): string {
    return this.valid(this.texts[this.number()])
  }

  private valid<Value>(value: Value | undefined): Value {
    if (value === undefined) throw corrupt('its input is not valid')
    return value
  }
}

/** Turns changes into numbers and back. A text is its index in `texts`. */
export class InputCodec {
  readonly texts: string[]
  private readonly codes = new Map<string, number>()

  constructor(texts: string[] = []) {
    this.texts = texts
  }

  encode(changes: readonly InputChange[]): number[] {
    return changes
      .flatMap((change) => [TYPES.indexOf(change.type), ...itemsOf(change)])
      .map((item) => (typeof item === 'string' ? this.codeOf(item) : item))
  }

  decode(numbers: Float64Array): InputChange[] {
    const reader = new Reader(numbers, this.texts)
    const changes: InputChange[] = []
    while (reader.left > 0) changes.push(reader.change())
    return changes
  }

  private codeOf(text: string): number {
    if (!this.codes.has(text)) this.codes.set(text, this.texts.push(text) - 1)
    return this.codes.get(text) as number
  }
}

function itemsOf(change: InputChange): (number | string)[] {
  switch (change.type) {
    case 'press':
    case 'release':
      return [change.control]
    case 'axis':
      return [change.control, change.value]
    case 'scroll':
      return [change.value]
    case 'text':
      return [change.text]
    case 'command': {
      const fields = Object.entries(change.values)
      const items = fields.flatMap(([name, all]) => [name, Number(typeof all[0] === 'string'), all.length, ...all])
      return [change.name, change.player, fields.length, ...items]
    }
    default:
      return [change.x, change.y]
  }
}
