/** Seeded choices, for making a program. What the program does as it runs is drawn from its world. */
export class Dice {
  private state: number

  constructor(seed: number) {
    this.state = seed
  }

  /** A whole number from 0 to `sides - 1`. */
  roll(sides: number): number {
    this.state = (this.state + 0x9e3779b9) | 0
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad)
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
    return ((bits ^ (bits >>> 15)) >>> 0) % sides
  }

  /** True once in so many times. */
  oneIn(times: number): boolean {
    return this.roll(times) === 0
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.roll(items.length)]
  }

  /** Up to `most` different items. */
  some<Item>(items: readonly Item[], most: number): Item[] {
    return [...new Set(this.times(items.length === 0 ? 0 : this.roll(most + 1), () => this.pick(items)))]
  }

  times<Item>(count: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: count }, (_, index) => make(index))
  }

  /** A few ticks, in seconds. */
  moment(): number {
    return (1 + this.roll(5)) / TICK_RATE
  }
}

export const TICK_RATE = 20
