import type { Entity, EntityRef } from '@murmura/ecs-core'
import { grown } from '@murmura/ecs-core/base'
import { type DiagramEvent, ID_SPAN } from '@murmura/ecs-core/kit'

/** An event at a node, or with `taken`, on an edge. */
export interface Happening {
  readonly index: number
  readonly event: DiagramEvent
}

/** What happened to one entity on the way to a tick. */
export interface Moment {
  /** The first tick at which the world shows it. */
  readonly tick: number
  readonly happenings: readonly Happening[]
  /** By edge, for a graph that was evaluated. */
  readonly values?: readonly (string | undefined)[]
}

/** The same for all the entities that were traced. */
export interface Frame {
  readonly tick: number
  readonly hasEveryone: boolean
  /** Tells an entity from earlier holders of its id. */
  readonly lastGeneration: number
  /** Each event as its entity and its code. */
  readonly pairs: Int32Array
  readonly values: ReadonlyMap<Entity, (string | undefined)[]>
  /** Its share of the budget. */
  readonly size: number
}

const EVENTS: readonly DiagramEvent[] = [
  'running',
  'success',
  'failure',
  'skipped',
  'halted',
  'entered',
  'left',
  'taken',
  'positive',
  'negative',
  'ran',
]
const EVENT_CODES = new Map(EVENTS.map((event, code) => [event, code]))
const EVENT_BITS = 4
const MAX_FRAMES = 1200
/** The most numbers that are kept: 8 MB. The newest frame stays whatever its size. */
const BUDGET = 2_000_000
const NUMBERS_PER_VALUE = 8

export const codeOf = (index: number, event: DiagramEvent): number =>
  (index << EVENT_BITS) | (EVENT_CODES.get(event) as number)

export const happeningOf = (code: number): Happening => ({
  index: code >> EVENT_BITS,
  event: EVENTS[code & ((1 << EVENT_BITS) - 1)],
})

/** An entity's part of a frame, if it has any. */
export function momentIn({ tick, lastGeneration, pairs, values }: Frame, ref: EntityRef): Moment | undefined {
  const entity = ref % ID_SPAN
  if (Math.floor(ref / ID_SPAN) > lastGeneration) return undefined
  const happenings: Happening[] = []
  for (let at = 0; at < pairs.length; at += 2) if (pairs[at] === entity) happenings.push(happeningOf(pairs[at + 1]))
  return happenings.length > 0 || values.has(entity) ? { tick, happenings, values: values.get(entity) } : undefined
}

/** The recent events of one behaviour, tick by tick. */
export class EventLog {
  frames: Frame[] = []
  private pairs = new Int32Array(256)
  private length = 0
  private values = new Map<Entity, (string | undefined)[]>()
  private valueCount = 0
  private size = 0

  add(entity: Entity, code: number): void {
    if (this.length === this.pairs.length) this.pairs = grown(this.pairs, 2 * this.length)
    this.pairs[this.length++] = entity
    this.pairs[this.length++] = code
  }

  addValue(entity: Entity, edge: number, text: string | undefined): void {
    if (!this.values.has(entity)) this.values.set(entity, [])
    ;(this.values.get(entity) as (string | undefined)[])[edge] = text
    this.valueCount++
  }

  /** Makes a frame of what has been added, if anything has. */
  close(about: Pick<Frame, 'tick' | 'hasEveryone' | 'lastGeneration'>): Frame | undefined {
    const size = this.length + this.valueCount * NUMBERS_PER_VALUE
    if (size === 0) return undefined
    const frame = { ...about, size, pairs: this.pairs.slice(0, this.length), values: this.values }
    this.discard()
    this.frames.push(frame)
    this.size += size
    while (this.frames.length > MAX_FRAMES || (this.size > BUDGET && this.frames.length > 1))
      this.size -= (this.frames.shift() as Frame).size
    return frame
  }

  /** Forgets what has been added since the last frame. */
  discard(): void {
    this.length = 0
    this.valueCount = 0
    this.values = new Map()
  }

  dropFrom(tick: number): void {
    while ((this.frames.at(-1)?.tick ?? -1) >= tick) this.size -= (this.frames.pop() as Frame).size
  }
}
