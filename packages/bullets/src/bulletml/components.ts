import {
  array,
  bool,
  type Component,
  component,
  entity,
  f32,
  f64,
  i32,
  list,
  shared,
  string,
  u32,
} from '@murmura/ecs-core'
import { Motion, Thread } from './thread.ts'

/** The name of the plugin that runs patterns. */
export const PLUGIN = 'bulletPatterns'

export const emitterFields = (rank: number, speed: number) => ({
  rank: f64(rank),
  target: entity(),
  team: string(),
  direction: f64(180),
  speed: f64(speed),
  vanished: bool(),
})

/**
 * A component that runs a BulletML file from its entity. Its `status` is done once the file's actions are.
 *
 * - `rank` is the difficulty, which bullets keep from when they were fired.
 * - `target` is what it aims at. Default: the nearest hurtbox that its bullets could hit, or else straight down.
 * - `team` is given to the bullets. Default: that of the entity's `Hurtbox` or `Bullet`.
 * - `direction` and `speed` are the emitter's own, in BulletML's terms: 180 is down.
 * - `vanished` turns true when the file tells the emitter to vanish.
 */
export type BulletPattern = Component<ReturnType<typeof emitterFields>>

/**
 * On every BulletML bullet. Its step is in world units per frame. Its place is `Position` plus the rest that 32 bits
 * cannot hold, so that patterns keep their shape and `Position` can still be written.
 */
export const Flight = component(
  'BulletML.Flight',
  { stepX: f64(), stepY: f64(), restX: f32(), restY: f32() },
  { plugin: PLUGIN, drives: true },
)

/** On a bullet whose direction or speed is changing, in place of its step. Each is `base + slope * frame`. */
export const Steering = component('BulletML.Steering', { direction: f64(), turn: f64(), speed: f64(), gain: f64() })

/** On a steered bullet with an extra velocity, in the same form. */
export const Drift = component('BulletML.Drift', { x: f64(), gainX: f64(), y: f64(), gainY: f64() })

/** On a bullet until its actions are over. Its thread is left alone until the frame `wake`. */
export const Script = component('BulletML.Script', {
  wake: i32(),
  pattern: shared<BulletPattern>('pattern'),
  /** The pattern's `layout` when the bullet was fired. */
  layout: u32(),
  rank: f64(),
  target: entity(),
  motion: array(f64(), Motion.length),
  thread: array(f64(), Thread.length),
  stack: list(f64()),
})
