import { MurmuraError, show } from '@murmura/ecs-core/base'
import { type KeyReference, referencedKey, type Setting } from '../blackboard/port.ts'
import { asNumber, parseDecimal } from '../blackboard/value.ts'

/** An element's ports by name, as version 4 writes them. */
export type PortTexts = Readonly<Record<string, string>>

/** The types whose literals are checked. */
export type LiteralType = 'whole number' | 'number' | 'boolean'

/** The value of a literal, or an error that names the port. */
export function parseLiteral(port: string, text: string, type: LiteralType): number {
  const number = type === 'boolean' ? asNumber(text) : parseDecimal(text)
  const fits = type === 'boolean' ? number === 0 || number === 1 : type === 'number' || Number.isInteger(number)
  if (number !== undefined && fits) return number
  const wanted = type === 'boolean' ? 'true or false' : `a ${type}`
  const fix = /^\d+,\d+$/.test(text) ? 'Write decimals with a point.' : 'A blackboard key goes in braces.'
  throw new MurmuraError(`${port} must be ${wanted}, but is ${show(text)}. ${fix}`)
}

/** The ports of an element that stands for a built-in node. An empty attribute counts as absent. */
export class Attributes {
  private readonly attributes: PortTexts

  constructor(attributes: PortTexts) {
    this.attributes = attributes
  }

  /** The text as written, except that `{=}` is spelt out. */
  optional(port: string): string | undefined {
    const text = this.attributes[port]
    return referencedKey(port, text) === port ? `{${port}}` : text
  }

  text(port: string): string {
    const text = this.optional(port)
    if (text === undefined) throw new MurmuraError(`the port "${port}" is missing.`)
    return text
  }

  number(port: string, type: LiteralType, fallback?: number): Setting {
    if (fallback !== undefined && !this.optional(port)) return fallback
    const text = this.text(port)
    return referencedKey(port, text) === undefined ? parseLiteral(port, text, type) : (text as KeyReference)
  }

  whole(port: string, fallback?: number): Setting {
    return this.number(port, 'whole number', fallback)
  }

  flag(port: string, fallback: boolean): Setting<boolean> {
    const value = this.number(port, 'boolean', +fallback)
    return typeof value === 'number' ? value === 1 : value
  }

  script(port: string): string {
    const text = this.text(port)
    if (referencedKey(port, text) === undefined) return text
    throw new MurmuraError(
      `${port} must be the script itself, but is the key ${text}. Write keys without braces in it.`,
    )
  }
}
