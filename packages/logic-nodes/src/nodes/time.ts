import type { Easing } from '@murmura/animation'
import { EASINGS } from '@murmura/animation/internal'
import { f64, list, resource } from '@murmura/ecs-core'
import { ticksIn } from '@murmura/ecs-core/base'
import { nodeType } from '../authoring/node-type.ts'
import { choiceSetting, socket } from '../authoring/sockets.ts'

// Memory holds times on the graph's own clock, in ticks.

/** Each evaluation with `when` met moves the deadline to `seconds` from now. True from the deadline on, and before it is ever set. */
export const timer = nodeType('timer', {
  kind: 'condition',
  inputs: { when: socket('boolean'), seconds: socket('number') },
  memory: { deadline: f64() },
  setup:
    ({ world, inputs: { when, seconds }, outputs: { out }, memory: { deadline }, age }) =>
    (lane, owner) => {
      if (when.at(lane)) deadline[owner] = age(owner) + ticksIn(seconds.at(lane), world.dt)
      out.set(lane, age(owner) >= deadline[owner])
    },
})

/** Replays each evaluation with `when` met `seconds` later, at most one in a tick. */
export const delay = nodeType('delay', {
  kind: 'condition',
  inputs: { when: socket('boolean'), seconds: socket('number') },
  memory: { queue: list(f64()) },
  setup:
    ({ world, inputs: { when, seconds }, outputs: { out }, memory: { queue }, age }) =>
    (lane, owner) => {
      if (when.at(lane)) {
        const due = age(owner) + (ticksIn(seconds.at(lane), world.dt) || 0)
        let at = queue.length(owner)
        queue.push(owner, due)
        // The queue stays sorted even if `seconds` shrinks.
        for (; at > 0 && queue.at(owner, at - 1) > due; at--) queue.put(owner, at, queue.at(owner, at - 1))
        queue.put(owner, at, due)
      }
      out.set(lane, queue.length(owner) > 0 && queue.at(owner, 0) <= age(owner))
      if (out.at(lane)) queue.remove(owner, 0)
    },
})

/** Passes a met `when`, then blocks for `gap` seconds. */
export const pulsify = nodeType('pulsify', {
  kind: 'condition',
  inputs: { when: socket('boolean', true), gap: socket('number', 1) },
  memory: { opens: f64() },
  setup:
    ({ world, inputs: { when, gap }, outputs: { out }, memory: { opens }, age }) =>
    (lane, owner) => {
      out.set(lane, when.at(lane) && age(owner) >= opens[owner])
      if (out.at(lane)) opens[owner] = age(owner) + ticksIn(gap.at(lane), world.dt)
    },
})

/** True once `when` has held unbroken for `seconds`, until it lapses. */
export const barrier = nodeType('barrier', {
  kind: 'condition',
  inputs: { when: socket('boolean'), seconds: socket('number') },
  memory: { held: f64() },
  setup:
    ({ world, inputs: { when, seconds }, outputs: { out }, memory: { held } }) =>
    (lane, owner) => {
      held[owner] = when.at(lane) ? held[owner] + 1 : 0
      out.set(lane, held[owner] > ticksIn(seconds.at(lane), world.dt))
    },
})

/** The graph's own clock in seconds, the step, the ticks in a second, and the world's time. */
export const timeData = nodeType('timeData', {
  kind: 'parameter',
  outputs: { out: 'number', dt: 'number', tickRate: 'number', worldTime: 'number' },
  setup: ({ world, outputs: { out, dt, tickRate, worldTime }, owners, age }) => ({
    all(lanes, count): void {
      const [start, end, step] = [lanes[0], lanes[count - 1] + 1, world.dt]
      dt.values.fill(step, start, end)
      tickRate.values.fill(1 / step, start, end)
      worldTime.values.fill(world.time, start, end)
      for (let index = 0; index < count; index++) out.values[lanes[index]] = age(owners[lanes[index]]) * step
    },
  }),
})

/** `world.timeScale` belongs to the host and is not saved, so graphs read back only what they have asked for. */
const TimeScale = resource('LogicTimeScale', { value: 1 })

/** The time scale that a graph last set. */
export const getTimeScale = nodeType('getTimeScale', {
  kind: 'parameter',
  outputs: { out: 'number' },
  reads: 'time scale',
  setup:
    ({ world, outputs }) =>
    (lane) =>
      outputs.out.set(lane, world.resource(TimeScale).value),
})

/** Sets how many ticks run in a second of the host's time. The length of a tick stays the same. */
export const setTimeScale = nodeType('setTimeScale', {
  kind: 'action',
  inputs: { scale: socket('number') },
  writes: 'time scale',
  setup:
    ({ world, inputs: { scale } }) =>
    (lane) => {
      world.timeScale = scale.at(lane)
      world.resource(TimeScale).value = scale.at(lane)
    },
})

/** Goes from `from` to `to` in `seconds` while `when` is met, and returns while only `back` is. */
export const tween = nodeType('tween', {
  kind: 'parameter',
  inputs: {
    when: socket('boolean', true),
    back: socket('boolean', false),
    from: socket('number', 0),
    to: socket('number', 1),
    seconds: socket('number', 1),
  },
  settings: { easing: choiceSetting('linear', ...(Object.keys(EASINGS) as Easing[])) },
  outputs: { out: 'number', factor: 'number', reached: 'boolean' },
  memory: { progress: f64() },
  setup:
    ({ world, inputs: { when, back, from, to, seconds }, settings: { easing }, outputs, memory: { progress } }) =>
    (lane, owner) => {
      const step = seconds.at(lane) > 0 ? world.dt / seconds.at(lane) : 1
      const moved = progress[owner] + (when.at(lane) ? step : back.at(lane) ? -step : 0)
      progress[owner] = moved > 1 - 1e-9 ? 1 : moved < 1e-9 ? 0 : moved
      const factor = easing === 'linear' ? progress[owner] : EASINGS[easing](progress[owner])
      outputs.out.set(lane, from.at(lane) + (to.at(lane) - from.at(lane)) * factor)
      outputs.factor.set(lane, factor)
      outputs.reached.set(lane, progress[owner] === 1)
    },
})
