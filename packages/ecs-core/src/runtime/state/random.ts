import type { Entity } from '../../api/definition.ts'
import type { Random } from '../../api/random.ts'
import { checkName, checkNumber, MurmuraError, show } from '../../base/errors.ts'
import { Hasher, mix32 } from '../../base/hasher.ts'
import { cos, exp, log, pow } from '../../base/math/index.ts'
import type { Clock } from '../clock.ts'
import type { Cells } from './cells.ts'
import { boundedNormal, gamma } from './draws.ts'

const WORD_SPAN = 4_294_967_296
const GOLDEN = 0x9e3779b9

/** A counter-based stream: its only state is how many numbers it has given. */
export class RandomStream implements Random {
  private lowKey = 0
  private highKey = 0
  private readonly name: string
  private readonly state: { draws: number }
  private readonly clock: Clock

  constructor(name: string, state: { draws: number }, clock: Clock) {
    this.name = name
    this.state = state
    this.clock = clock
  }

  seedWith(seed: number): void {
    // As signed integers, so that a draw needs no floating point until its end.
    ;[this.lowKey, this.highKey] = new Hasher()
      .number(seed)
      .text(this.name)
      .halves()
      .map((half) => half | 0)
  }

  /** 32 bits that depend on the seed, the stream and the tick, for kernels that draw per entity. */
  get tickKey(): number {
    return mix32(mix32(this.highKey + Math.imul(this.clock.tick, GOLDEN)) ^ this.lowKey)
  }

  get drawKey(): number {
    return this.highKey
  }

  next(): number {
    const draw = this.state.draws++
    const scrambled = mix32((Math.imul(draw, GOLDEN) + this.lowKey) | 0)
    const wraps = draw < WORD_SPAN ? 0 : Math.floor(draw / WORD_SPAN)
    return (mix32(scrambled ^ (this.highKey + wraps)) >>> 0) / WORD_SPAN
  }

  range(min: number, max: number): number {
    return min + (max - min) * this.next()
  }

  int(min: number, max: number): number {
    if (!(Number.isInteger(min) && Number.isInteger(max) && min <= max)) {
      checkNumber('random.int: "min"', min, { integer: true })
      checkNumber('random.int: "max"', max, { integer: true, min })
    }
    return min + Math.floor((max - min + 1) * this.next())
  }

  chance(probability: number): boolean {
    return this.next() < probability
  }

  normal(mean = 0, deviation = 1): number {
    return mean + deviation * Math.sqrt(-2 * log(1 - this.next())) * cos(2 * Math.PI * this.next())
  }

  boundedNormal(mean: number, deviation: number, min: number, max: number): number {
    return boundedNormal(this, mean, deviation, min, max)
  }

  logNormal(meanOfLog: number, deviationOfLog: number): number {
    checkNumber('random.logNormal: the mean', meanOfLog)
    return exp(this.normal(meanOfLog, checkNumber('random.logNormal: the deviation', deviationOfLog, { min: 0 })))
  }

  gamma(shape: number, scale = 1): number {
    checkNumber('random.gamma: the scale', scale, { above: 0 })
    return scale * gamma(this, checkNumber('random.gamma: the shape', shape, { above: 0 }))
  }

  weibull(shape: number, scale = 1): number {
    checkNumber('random.weibull: the scale', scale, { above: 0 })
    const power = 1 / checkNumber('random.weibull: the shape', shape, { above: 0 })
    return scale * pow(-log(1 - this.next()), power)
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    if (!(items?.length > 0)) throw new MurmuraError('random.pick needs a list with at least one item.')
    return items[Math.floor(items.length * this.next())]
  }

  shuffle<Items extends { readonly length: number; [index: number]: unknown }>(items: Items): Items {
    if (typeof items !== 'object' || !(items?.length >= 0)) {
      throw new MurmuraError(`random.shuffle needs an array or a typed array, but got ${show(items)}.`)
    }
    if ((items as { buffer?: object }).buffer?.constructor.name === 'SharedArrayBuffer') {
      throw new MurmuraError("random.shuffle would reorder the world's own memory. Give it a copy: ids.slice().")
    }
    for (let last = items.length - 1; last > 0; last--) {
      const other = Math.floor((last + 1) * this.next())
      const item = items[last]
      items[last] = items[other]
      items[other] = item
    }
    return items
  }

  at(entity: Entity, draw = 0): number {
    const forEntity = mix32(this.tickKey + Math.imul(entity, GOLDEN))
    return (mix32((forEntity ^ this.highKey) + Math.imul(draw, GOLDEN)) >>> 0) / WORD_SPAN
  }
}

/** The random streams of a world. */
export class RandomStreams {
  seed: number
  private readonly streams = new Map<string, RandomStream>()
  private readonly cells: Cells
  private readonly clock: Clock

  constructor(seed: number, cells: Cells, clock: Clock) {
    this.seed = seed
    this.cells = cells
    this.clock = clock
  }

  of(name: string): RandomStream {
    let stream = this.streams.get(name)
    if (stream === undefined) {
      checkName('A random stream', name)
      stream = new RandomStream(name, this.cells.open(`random "${name}"`, { draws: 0 }, true), this.clock)
      stream.seedWith(this.seed)
      this.streams.set(name, stream)
    }
    return stream
  }

  reseed(seed: number): void {
    if (seed === this.seed) return
    this.seed = seed
    for (const stream of this.streams.values()) stream.seedWith(seed)
  }
}
