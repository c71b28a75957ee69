import {
  type BehaviorView,
  bool,
  type Component,
  component,
  entity,
  f32,
  f64,
  Position,
  string,
  type World,
} from '@murmura/ecs-core'
import { checkName, fingerprintOf } from '@murmura/ecs-core/base'
import { type EmitterOptions, type Pattern, settlePattern } from './pattern.ts'

const FIELDS = {
  direction: f32(),
  team: string(),
  target: entity(),
  firing: bool(true),
  time: f64(),
  fired: f64(),
  fromX: f32(NaN),
  fromY: f32(NaN),
}

/**
 * A component that fires bullets from its entity. An entity may hold several.
 *
 * - `direction` is added to the pattern's.
 * - `team` is given to the bullets. Default: that of the entity's `Hurtbox` or `Bullet`.
 * - `target` is what `aim: 'target'` and homing bullets go for.
 * - While `firing` is false, the next volley waits.
 * - `time` is its clock, `fired` counts volleys, and `fromX` and `fromY` are where it was a tick ago.
 */
export type Emitter = Component<typeof FIELDS>

/** The pattern of every emitter. */
export const patterns = new WeakMap<object, Pattern>()

/** Defines an emitter. */
export function emitter(name: string, options: EmitterOptions): Emitter {
  checkName('An emitter', name)
  const pattern = settlePattern(`Emitter "${name}"`, options)
  const { kinds, delay, rate, burst, volleys } = pattern
  const isDone = (world: World, id: number): boolean => world.store(made).fired[id] >= volleys
  const made: Emitter = component(name, FIELDS, {
    kind: 'emitter',
    plugin: 'bullets',
    requires: [Position],
    uses: kinds.flatMap((kind) => (kind.pool ? [kind, kind.pool] : kind)),
    fingerprint: fingerprintOf([delay, rate, burst]),
    status: (world, id) => (isDone(world, id) ? 'done' : 'running'),
    describe(world: World, id: number): BehaviorView {
      const { firing, fired } = world.get(id, made)
      const state = isDone(world, id) ? 'success' : firing ? 'active' : 'idle'
      return {
        label: `${name} (emitter)`,
        state,
        detail: `${fired}${volleys < Infinity ? ` of ${volleys}` : ''} volleys`,
      }
    },
  })
  patterns.set(made, pattern)
  return made
}
