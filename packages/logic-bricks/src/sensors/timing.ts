import { bool, u32 } from '@murmura/ecs-core'
import { option, readOptions } from '@murmura/ecs-core/base'
import { PULSES, type PulseOptions, type Sensor } from '../brick.ts'
import { builtInSensor } from '../built-in.ts'
import { type Duration, readDuration } from '../duration.ts'

/** Always true. It triggers once when it wakes, and on later ticks only with `pulseTrue`. */
export function always(options: PulseOptions = {}): Sensor<undefined> {
  readOptions('sensor.always', options, PULSES)
  return builtInSensor(options, { type: 'Always', first: 'always', setup: () => ({ sampleBlock: () => -1 }) })
}

/** Options of `sensor.delay`. */
export interface DelayOptions extends PulseOptions {
  readonly delay?: Duration
  /** Default: for good, or with `repeat`, one tick. */
  readonly duration?: Duration
  /** Starts again. After a `duration`, one false tick closes the cycle. */
  readonly repeat?: boolean
}

/** From waking: false for `delay`, then true for `duration`, then false. */
export function delay(options: DelayOptions = {}): Sensor<undefined> {
  const table = { ...PULSES, delay: readDuration, duration: readDuration, repeat: option.flag() }
  const { delay: delayIn, duration: durationIn, repeat } = readOptions('sensor.delay', options, table)
  const blips = repeat && durationIn(1) === 0
  return builtInSensor(options, {
    type: 'Delay',
    fields: { count: u32() },
    first: 'raw',
    events: blips ? 'reported' : 'changes',
    setup({ world, store: { count }, report }) {
      const rise = delayIn(world.dt)
      const fall = rise + durationIn(world.dt)
      return {
        wake(entity) {
          count[entity] = 0
        },
        sample(entity) {
          if (count[entity] < fall) return count[entity]++ >= rise
          if (repeat) count[entity] = 0
          if (blips) report(entity)
          return fall === rise
        },
      }
    },
  })
}

/** Flips a fair coin on every (`skip` + 1)th tick, and holds the result. `seed` picks a stream under the world's seed. */
export function random(options: PulseOptions & { readonly seed?: number } = {}): Sensor<undefined> {
  const { seed, skip } = readOptions('sensor.random', options, { ...PULSES, seed: option.number(0) })
  return builtInSensor(options, {
    type: 'Random',
    fields: { count: u32(), heads: bool() },
    first: 'raw',
    levelIsEvent: false,
    setup({ world, place, store: { count, heads } }) {
      const stream = world.random(`${place} ${seed}`)
      return {
        wake(entity) {
          count[entity] = 0
          heads[entity] = 0
        },
        sample(entity) {
          if (count[entity]++ === skip) {
            count[entity] = 0
            heads[entity] = stream.at(entity) < 0.5 ? 1 : 0
          }
          return heads[entity] === 1
        },
      }
    },
  })
}
