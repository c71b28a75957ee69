import { MurmuraError } from '@murmura/ecs-core'
import { show, suggest } from '@murmura/ecs-core/base'

const MOST_LAYERS = 16
export const ALL_LAYERS = 0xffff

/** A world's collision layers, and the bit of each. */
export class Layers {
  readonly names: readonly string[]
  private readonly masks = new Map([
    ['all', ALL_LAYERS],
    ['none', 0],
  ])

  constructor(given: readonly string[]) {
    if (!Array.isArray(given)) throw new MurmuraError(`physics: "layers" must be an array, but got ${show(given)}.`)
    this.names = Object.freeze([...new Set(['default', ...given])])
    if (this.names.length > MOST_LAYERS) {
      throw new MurmuraError(
        `physics: there can be ${MOST_LAYERS} layers with "default", but got ${this.names.length}.`,
      )
    }
    this.names.forEach((name, bit) => {
      if (
        typeof name !== 'string' ||
        name === '' ||
        name !== name.trim() ||
        name.includes(',') ||
        this.masks.has(name)
      ) {
        throw new MurmuraError(
          `physics: ${show(name)} cannot name a layer. Use a word without commas, other than "all" and "none".`,
        )
      }
      this.masks.set(name, 1 << bit)
    })
  }

  /** The bits of names separated by commas. `place` starts any error. */
  maskOf(text: string, place = 'A collider'): number {
    return this.masks.get(text) ?? this.read(text, place)
  }

  /** The bits of a query's layers. */
  maskOfAll(names: readonly string[] | undefined, place: string): number {
    if (names === undefined) return ALL_LAYERS
    if (!Array.isArray(names)) throw new MurmuraError(`${place}: "layers" must be an array, but got ${show(names)}.`)
    let mask = 0
    for (let index = 0; index < names.length; index++) mask |= this.maskOf(names[index], place)
    return mask
  }

  private read(text: string, place: string): number {
    let mask = 0
    for (const name of String(text).split(',')) {
      const bits = this.masks.get(name.trim())
      if (bits === undefined) {
        const hint = suggest(name.trim(), [...this.names, 'all', 'none'])
        throw new MurmuraError(
          `${place}: there is no layer ${show(name.trim())}. ${hint} List layers in physics({ layers }).`,
        )
      }
      mask |= bits
    }
    this.masks.set(text, mask)
    return mask
  }
}
