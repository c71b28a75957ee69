import {
  any,
  type Entity,
  entity,
  event,
  type Plugin,
  plugin,
  service,
  shared,
  system,
  u8,
  type World,
} from '@murmura/ecs-core'
import { checkNumber, checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import { playClips } from './animated.ts'
import { Binding } from './binding.ts'
import { LAYERS, Layer } from './layer.ts'
import { type Clip, checkLayer, checkPlayOptions, PLAY_FIELDS, type PlayOptions } from './playback.ts'

/** Plays clips on a world's entities. `layer` is 0 unless it is given. */
export interface Animations {
  /** Starts a clip, and adds the components that it moves. Returns false if the layer's clip has priority. */
  play(entity: Entity, clip: Clip, options?: PlayOptions): boolean
  /** Stops a layer where it is. */
  stop(entity: Entity, layer?: number): void
  /** Lets a looping layer reach the end of its pass, and stop there. */
  finish(entity: Entity, layer?: number): void
  /** Jumps to a time between the layer's `start` and `end`. A stopped layer shows it too. */
  seek(entity: Entity, time: number, layer?: number): void
  /** Changes a layer while it plays. */
  adjust(entity: Entity, changes: Pick<PlayOptions, 'layer' | 'speed' | 'weight'>): void
  isPlaying(entity: Entity, layer?: number): boolean
  /** The clip that the layer plays, or last played. */
  clip(entity: Entity, layer?: number): Clip | undefined
  /** Seconds into that clip, or 0 without one. */
  time(entity: Entity, layer?: number): number
}

/** The service of the `animation` plugin: `world.use(Animations)`. */
export const Animations = service<Animations>('Animations', 'animation()')

/** A clip has played to its end. */
export const ClipFinished = event('ClipFinished', { entity: entity(), clip: shared<Clip>('clip'), layer: u8() })

/** Refuses anything but a clip. */
export function checkClip(place: string, clip: Clip): void {
  if (clip?.kind !== 'clip') throw new MurmuraError(`${place}: ${show(clip)} is not a clip. Make one with clip().`)
}

class Player implements Animations {
  private readonly world: World
  private readonly layers: readonly Layer[]
  private readonly bindings: (readonly Binding[] | undefined)[] = []

  constructor(world: World) {
    this.world = world
    this.layers = LAYERS.map((_, index) => new Layer(world, index, (code) => this.bindingsOf(code)))
  }

  play(entity: Entity, clip: Clip, options: PlayOptions = {}): boolean {
    const kit = kitOf(this.world)
    const { entities } = kit
    entities.checkAlive('animations.play', entity)
    checkClip('animations.play', clip)
    checkPlayOptions('animations.play', options)
    const { mode = 'once', start = 0, end = clip.duration, speed = 1, weight = 1, blend = 'mix' } = options
    const { blendIn = 0, priority = 0 } = options
    const layer = this.layers[options.layer ?? 0]
    if (layer.isPlaying(entity) && layer.store.priority[entity] < priority) return false
    const bindings = this.bindingsOf(kit.codeOf(clip))
    const ref = entities.ref(entity)
    for (const { table } of [...bindings, layer]) {
      kit.add(entity, table)
      if (entities.resolve(ref) === undefined) return false
    }
    layer.prepare(entity, bindings)
    const settings = { clip, mode, start, end, speed, weight, blend, blendIn, priority }
    layer.table.columns.write(entity, { ...settings, time: start, age: 0, playing: true })
    return true
  }

  stop(entity: Entity, layer = 0): void {
    if (this.isPlaying(entity, layer)) this.layers[layer].halt(entity)
  }

  finish(entity: Entity, layer = 0): void {
    if (this.isPlaying(entity, layer)) this.layers[layer].store.mode[entity] = PLAY_FIELDS.mode.code('once')
  }

  seek(entity: Entity, time: number, layer = 0): void {
    checkNumber('animations.seek: "time"', time)
    if (this.clip(entity, layer) === undefined) return
    const { start, end, time: now } = this.layers[layer].store
    const [first, last] = [Math.min(start[entity], end[entity]), Math.max(start[entity], end[entity])]
    now[entity] = Math.min(last, Math.max(first, time))
    if (!this.isPlaying(entity, layer)) this.pose(entity, undefined, layer)
  }

  adjust(entity: Entity, changes: Pick<PlayOptions, 'layer' | 'speed' | 'weight'>): void {
    checkOptions('animations.adjust', changes, ['layer', 'speed', 'weight'])
    checkPlayOptions('animations.adjust', changes)
    const { table, store } = this.layers[changes.layer ?? 0]
    if (!table.has(entity)) return
    store.speed[entity] = changes.speed ?? store.speed[entity]
    store.weight[entity] = changes.weight ?? store.weight[entity]
  }

  isPlaying(entity: Entity, layer = 0): boolean {
    checkLayer('Animations', layer)
    return this.layers[layer].isPlaying(entity)
  }

  clip(entity: Entity, layer = 0): Clip | undefined {
    checkLayer('Animations', layer)
    return this.layers[layer].clip(entity)
  }

  time(entity: Entity, layer = 0): number {
    return this.clip(entity, layer) === undefined ? 0 : this.layers[layer].store.time[entity]
  }

  /** Plays `dt` of every entity's layers. */
  tick(entities: Uint32Array, dt: number): void {
    const { layers } = this
    for (let index = 0; index < entities.length; index++) {
      let layer = 0
      while (layer < layers.length && !layers[layer].isPlaying(entities[index])) layer++
      if (layer < layers.length) this.pose(entities[index], dt, -1)
    }
  }

  /** Takes the layers off from the top down, and lays them on again. The layer `shown` counts even if it is stopped. */
  private pose(entity: Entity, dt: number | undefined, shown: number): void {
    const { layers } = this
    for (let index = layers.length - 1; index >= 0; index--)
      if (layers[index].table.has(entity)) layers[index].lift(entity)
    for (let index = 0; index < layers.length; index++) {
      const layer = layers[index]
      if (!layer.table.has(entity)) continue
      const playing = layer.isPlaying(entity)
      if (!playing && layer.store.applied[entity] === 0 && index !== shown) continue
      const goesOn = playing && (dt === undefined || layer.advance(entity, dt))
      layer.apply(entity)
      if (!goesOn) layer.halt(entity)
      if (playing && !goesOn) this.world.events(ClipFinished).emit({ entity, clip: layer.clip(entity), layer: index })
    }
  }

  private bindingsOf(code: number): readonly Binding[] {
    this.bindings[code] ??= (kitOf(this.world).definitions[code] as Clip).channels.map(
      (channel) => new Binding(this.world, channel),
    )
    return this.bindings[code]
  }
}

const animate = system(
  'animation',
  (world) => {
    const player = world.use(Animations) as Player
    const animated = world.query(any(...LAYERS))
    return ({ dt }) => player.tick(animated.ids(), dt)
  },
  { phase: 'move' },
)

/** The plugin that plays clips, in the `move` phase, and those of `Animated` entities in the `late` phase. */
export function animation(): Plugin {
  return plugin('animation', {
    systems: [animate, playClips],
    definitions: [ClipFinished],
    setup: (world) => world.provide(Animations, new Player(world)),
  })
}
