import {
  bool,
  type Component,
  component,
  type Entity,
  f64,
  list,
  math,
  type Store,
  shared,
  type World,
} from '@murmura/ecs-core'
import { type ArenaList, type Kit, kitOf, type Members } from '@murmura/ecs-core/kit'
import { quat } from 'gl-matrix'
import type { Binding } from './binding.ts'
import { type Clip, LAYER_COUNT, PLAY_FIELDS } from './playback.ts'

const { layer: _, ...SETTINGS } = PLAY_FIELDS
const FIELDS = {
  clip: shared<Clip>('clip'),
  ...SETTINGS,
  time: f64(),
  /** Seconds since the clip started, until it has blended in. */
  age: f64(),
  playing: bool(),
  /** Whether the fields hold something of this layer that must be taken off before the next pose is worked out. */
  applied: bool(),
  /** For each channel: the value found under the layer, the value written, and the value to blend in from. */
  memory: list(f64()),
}
const UNDER = 0
const WRITTEN = 1
const FROM = 2
const ONCE = SETTINGS.mode.code('once')
const LOOP = SETTINGS.mode.code('loop')
const ADD = SETTINGS.blend.code('add')
const NO_TURN = [0, 0, 0, 1]
/** Ticks that add up to a clip's length may fall short of it by rounding. */
const SLACK = 1e-9

/** One component for each layer, so that an entity pays only for those it uses. */
export const LAYERS: readonly Component<typeof FIELDS>[] = Array.from({ length: LAYER_COUNT }, (_, index) =>
  component(`animation.Layer${index}`, FIELDS, { plugin: 'animation' }),
)

/** The `start` and `end` of each layer, for those who must tell apart spans of one clip. */
export function spansOf(world: World, layer: number): Pick<Store<typeof FIELDS>, 'start' | 'end'> {
  return world.store(LAYERS[layer])
}

const value = new Float64Array(4)
const other = new Float64Array(4)
const third = new Float64Array(4)

function mix(out: Float64Array, from: Float64Array, to: Float64Array, width: number, fraction: number): void {
  if (width === 4) math.quatSlerp(out, from, to, fraction)
  else out[0] = from[0] + (to[0] - from[0]) * fraction
}

/** One layer of every entity in a world: its clock, and what it does to their fields. */
export class Layer {
  readonly table: Members
  readonly store: Store<typeof FIELDS>
  private readonly memory: ArenaList<Float64Array>
  private readonly kit: Kit
  private readonly bindingsOf: (clipCode: number) => readonly Binding[]

  constructor(world: World, index: number, bindingsOf: (clipCode: number) => readonly Binding[]) {
    this.kit = kitOf(world)
    this.table = this.kit.members(LAYERS[index])
    this.store = world.store(LAYERS[index])
    this.memory = this.store.memory as ArenaList<Float64Array>
    this.bindingsOf = bindingsOf
  }

  isPlaying(entity: Entity): boolean {
    return this.table.has(entity) && this.store.playing[entity] === 1
  }

  adds(entity: Entity): boolean {
    return this.store.blend[entity] === ADD
  }

  clip(entity: Entity): Clip | undefined {
    return this.table.has(entity) ? (this.kit.definitions[this.store.clip[entity]] as Clip) : undefined
  }

  /** Notes the present pose, as the one from which a clip blends in. The layer's own pose is then taken off. */
  prepare(entity: Entity, bindings: readonly Binding[]): void {
    const memory = bindings.flatMap((binding) => {
      binding.read(value, entity)
      return [UNDER, WRITTEN, FROM].flatMap(() => Array.from(value.subarray(0, binding.width)))
    })
    if (this.adds(entity)) this.lift(entity)
    this.store.applied[entity] = 0
    this.memory.assign(entity, memory)
  }

  /** Moves the clock on. Returns false if the clip has reached its end. */
  advance(entity: Entity, dt: number): boolean {
    const { start, end, time, speed, mode, age, blendIn } = this.store
    age[entity] = Math.min(blendIn[entity], age[entity] + dt)
    if (speed[entity] === 0) return true
    const length = Math.abs(end[entity] - start[entity])
    let played = Math.abs(time[entity] - start[entity]) + speed[entity] * dt
    if (played >= length - SLACK) {
      if (mode[entity] === ONCE || length === 0) {
        time[entity] = end[entity]
        return mode[entity] !== ONCE
      }
      const cycles = Math.floor((played + SLACK) / length)
      played = Math.max(0, played - cycles * length)
      if (mode[entity] !== LOOP && cycles % 2 === 1) {
        const turn = end[entity]
        end[entity] = start[entity]
        start[entity] = turn
      }
    }
    time[entity] = start[entity] + (end[entity] < start[entity] ? -played : played)
    return true
  }

  /** Takes the layer's last pose off the fields, keeping what others have done to them since. */
  lift(entity: Entity): void {
    if (this.store.applied[entity] === 0) return
    let at = this.memory.start(entity)
    for (const binding of this.bindingsOf(this.store.clip[entity])) {
      if (binding.table.has(entity)) this.liftChannel(entity, binding, at)
      at += 3 * binding.width
    }
  }

  /** Lays the clip's pose over the fields. */
  apply(entity: Entity): void {
    let at = this.memory.start(entity)
    for (const binding of this.bindingsOf(this.store.clip[entity])) {
      if (binding.table.has(entity)) this.applyChannel(entity, binding, at)
      at += 3 * binding.width
    }
    this.store.applied[entity] = 1
  }

  /** Ends play. A mixed pose becomes the fields' own; an added one stays on top of whatever else happens to them. */
  halt(entity: Entity): void {
    this.store.playing[entity] = 0
    if (!this.adds(entity)) this.store.applied[entity] = 0
  }

  private liftChannel(entity: Entity, binding: Binding, at: number): void {
    const { width } = binding
    binding.read(value, entity)
    this.recall(other, at, WRITTEN, width)
    this.recall(third, at, UNDER, width)
    let untouched = true
    for (let part = 0; part < width; part++) untouched &&= value[part] === other[part]
    if (untouched) binding.write(entity, third)
    else if (this.adds(entity)) {
      if (width === 1) value[0] -= other[0] - third[0]
      else quat.normalize(value, quat.multiply(value, quat.multiply(value, value, quat.conjugate(other, other)), third))
      binding.write(entity, value)
    }
  }

  private applyChannel(entity: Entity, binding: Binding, at: number): void {
    const { time, weight, age, blendIn } = this.store
    const { width } = binding
    binding.read(other, entity)
    this.remember(other, at, UNDER, width)
    binding.curve.sample(value, time[entity])
    if (!this.adds(entity)) {
      if (weight[entity] < 1) mix(value, other, value, width, weight[entity])
    } else if (width === 1) value[0] = other[0] + value[0] * weight[entity]
    else quat.multiply(value, other, math.quatSlerp(value, NO_TURN, value, weight[entity]))
    if (age[entity] < blendIn[entity] - SLACK) {
      this.recall(other, at, FROM, width)
      mix(value, other, value, width, age[entity] / blendIn[entity])
    }
    binding.write(entity, value)
    binding.read(value, entity)
    this.remember(value, at, WRITTEN, width)
  }

  private recall(out: Float64Array, at: number, slot: number, width: number): void {
    for (let part = 0; part < width; part++) out[part] = this.memory.items[at + slot * width + part]
  }

  private remember(from: Float64Array, at: number, slot: number, width: number): void {
    for (let part = 0; part < width; part++) this.memory.items[at + slot * width + part] = from[part]
  }
}
