import { type AnyComponent, f64, i32, oneOf, type Part, u8 } from '@murmura/ecs-core'
import { checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { checkValues } from '@murmura/ecs-core/kit'
import type { Channel } from './track.ts'

/** How many layers an entity has. */
export const LAYER_COUNT = 8

/** How to play a clip. Times are seconds into the clip. */
export interface PlayOptions {
  /** From 0 to 7. Each plays one clip, on top of the layers below it. Default: 0. */
  readonly layer?: number
  /** `pingPong` goes back and forth for good. Default: `once`. */
  readonly mode?: 'once' | 'loop' | 'pingPong'
  /** Default: 0. */
  readonly start?: number
  /** If it is before `start`, the clip plays backwards. Default: the clip's duration. */
  readonly end?: number
  /** 0 holds the clip still. Default: 1. */
  readonly speed?: number
  /** How much the layer counts, from 0 to 1. Default: 1. */
  readonly weight?: number
  /** `mix` moves values toward the clip's; `add` adds the clip's to them. Default: `mix`. */
  readonly blend?: 'mix' | 'add'
  /** Seconds over which to fade from the pose that the entity had. Default: 0. */
  readonly blendIn?: number
  /** A playing clip gives way only to one with the same or a lower number. Default: 0. */
  readonly priority?: number
}

/** Keyframes for some fields. It is a component: add it to play it, and remove it to stop it. */
export interface Clip extends AnyComponent<typeof PLAY_FIELDS> {
  /** The clip with options, as a part: `world.spawn(Bob({ mode: 'loop' }))`. */
  (options?: PlayOptions): Part
  /** The time of its last key. */
  readonly duration: number
  readonly channels: readonly Channel[]
}

/** `PlayOptions` as fields. */
export const PLAY_FIELDS = {
  layer: u8(),
  mode: oneOf(['once', 'loop', 'pingPong']),
  start: f64(),
  end: f64(),
  speed: f64(1),
  weight: f64(1),
  blend: oneOf(['mix', 'add']),
  blendIn: f64(),
  priority: i32(),
}

const OPTION_NAMES = Object.keys(PLAY_FIELDS)

/** Refuses a number that is no layer. */
export function checkLayer(place: string, layer: number): void {
  if (layer >>> 0 === layer && layer < LAYER_COUNT) return
  checkNumber(`${place}: "layer"`, layer, { integer: true, min: 0, max: LAYER_COUNT - 1 })
}

/** Refuses options with which no clip can be played. */
export function checkPlayOptions(place: string, options: PlayOptions): void {
  checkOptions(place, options, OPTION_NAMES)
  checkLayer(place, options.layer ?? 0)
  for (const name of ['start', 'end', 'speed', 'blendIn'] as const) {
    checkNumber(`${place}: "${name}"`, options[name] ?? 0, { min: 0 })
  }
  checkNumber(`${place}: "weight"`, options.weight ?? 1, { min: 0, max: 1 })
  checkValues(place, PLAY_FIELDS, options)
}
