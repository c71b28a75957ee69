import {
  type BehaviorStatus,
  bool,
  component,
  type Entity,
  f32,
  f64,
  string,
  system,
  u8,
  Velocity,
  type World,
} from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import playheadsKernel, { AdvanceTable } from './generated/playheads.generated.ts'

const WORDS_WORTH_A_THREAD = 256

/**
 * Where an `Animated` entity is in its clip, and in the one that it fades from. It outlasts `Animated`, so that one
 * state's clip can fade into the next state's. A `step` is what the last tick added, to draw between ticks.
 */
export const Playhead = component('animation.Playhead', {
  playing: string(),
  played: f64(),
  step: f32(),
  offset: f32(),
  mode: u8(),
  fromPlaying: string(),
  fromPlayed: f64(),
  fromStep: f32(),
  fromOffset: f32(),
  fromMode: u8(),
  fading: f32(),
  fadeStep: f32(),
})

/** Only a single pass of known length can be waited for. Any other keeps nobody waiting. */
function statusOf(world: World, entity: Entity): BehaviorStatus {
  const { clip, loop, seconds, stride, restart } = world.store(Animated)
  if (loop[entity] || !(seconds[entity] > 0) || stride[entity] > 0) return 'done'
  const { playing, played } = world.store(Playhead)
  const hasBegun = !restart[entity] && playing[entity] === clip[entity]
  return hasBegun && Math.abs(played[entity]) > 1 - 1e-6 ? 'done' : 'running'
}

/**
 * Plays a clip of the model or sprite sheet that the entity is drawn with. Changing `clip` starts the new one.
 *
 * - `phase`: how far into a loop it begins, from 0 to 1. `stagger` adds an amount that differs between entities.
 * - `speed`: 1 is as the clip was made, and below 0 plays it backwards.
 * - `seconds`: how long a pass takes, if not as long as the clip. A state can wait for one that does not `loop`.
 * - `stride`: the metres that a pass covers. The clip then follows `Velocity`, and gives way to `rest` at a standstill.
 * - `fade`: seconds to cross-fade from the clip before.
 * - `restart`: set it to play the same clip again.
 */
export const Animated = component(
  'animation.Animated',
  {
    clip: string(),
    phase: f32(),
    stagger: bool(),
    speed: f32(1),
    loop: bool(true),
    seconds: f32(),
    stride: f32(),
    rest: string(),
    fade: f32(0.2),
    restart: bool(true),
  },
  { plugin: 'animation', requires: [Playhead], status: (world, entity): BehaviorStatus => statusOf(world, entity) },
)

/** Advances the clips of models and sprite sheets. */
export const playClips = system(
  'animation.playheads',
  (world) => {
    const kit = kitOf(world)
    const [playheads, animated, moving] = [kit.query(Playhead), kit.query(Animated), kit.query(Velocity)]
    const { x: velocityX, y: velocityY, z: velocityZ } = world.store(Velocity)
    const columns = { ...world.store(Animated), ...world.store(Playhead), velocityX, velocityY, velocityZ }
    const table = new AdvanceTable(kit.memory).write(columns)
    const run = kit.memory.job(playheadsKernel, 'advance', WORDS_WORTH_A_THREAD)
    return ({ dt }) => {
      table.playheads = playheads.bits()
      table.animated = animated.bits()
      table.moving = moving.bits()
      table.dt = dt
      run(0, kit.words, table.address)
    }
  },
  { phase: 'late' },
)
