import {
  array,
  bool,
  CursorRequest,
  type Entity,
  f64,
  Rotation,
  SoundRequest,
  u32,
  VibrationRequest,
} from '@murmura/ecs-core'
import { checkChoice, checkName, checkOptions, clamp, option, readOptions } from '@murmura/ecs-core/base'
import { type Actuator, customActuator } from '../brick.ts'
import { detailOf, signedAxis } from '../built-in.ts'
import { type Duration, readDuration } from '../duration.ts'
import { posesOf } from '../operations/poses.ts'
import type { SignedAxis } from '../operations/vectors.ts'

const SOUND_MODES = [
  'playStop',
  'playEnd',
  'loopStop',
  'loopEnd',
  'loopBidirectional',
  'loopBidirectionalStop',
] as const

/** Options of `actuator.sound`. */
export interface SoundOptions {
  /**
   * A negative pulse cuts a `Stop` mode off, and lets the others finish their pass. A bidirectional pass is the sound
   * and then its reverse. Default: `playStop`.
   */
  readonly mode?: (typeof SOUND_MODES)[number]
  readonly volume?: number
  /** Semitones. */
  readonly pitch?: number
  /** Whether it is heard from the owner's position. */
  readonly spatial?: boolean
  /** How long the sound is. Without it, the sound counts as playing until a negative pulse. */
  readonly length?: Duration
}

/** Asks the host to play a sound, with a `SoundRequest`. It does not start again while it is playing. */
export function sound(name: string, options: SoundOptions = {}): Actuator<never, undefined> {
  checkName('actuator.sound', name)
  const { mode, length, ...heard } = readOptions('actuator.sound', options, {
    mode: option.choice(SOUND_MODES),
    volume: option.number(1),
    pitch: option.number(0, {}),
    spatial: option.flag(),
    length: readDuration,
  })
  const request = { ...heard, sound: name, bidirectional: mode.startsWith('loopBidirectional') }
  return customActuator({
    type: 'Sound',
    detail: `${name} ${detailOf(options)}`.trim(),
    fields: { played: u32(), looping: bool() },
    uses: [SoundRequest],
    setup({ world, store: { played, looping } }) {
      const ticks = length(world.dt) * (request.bidirectional ? 2 : 1)
      const ask = (source: Entity, action: 'play' | 'loop' | 'finish' | 'stop'): void =>
        world.events(SoundRequest).emit({ ...request, source, action })
      return {
        update(entity, positive, negative, wasOn) {
          if (positive && !wasOn) {
            played[entity] = 0
            looping[entity] = Number(mode.startsWith('loop'))
            ask(entity, looping[entity] ? 'loop' : 'play')
          } else if (!wasOn) return false
          else if (negative && !positive) {
            if (mode.endsWith('Stop') || looping[entity]) ask(entity, mode.endsWith('Stop') ? 'stop' : 'finish')
            looping[entity] = 0
            if (mode.endsWith('Stop') || ticks === 0) return false
          }
          if (ticks > 0) played[entity] = (played[entity] + 1) % ticks
          return ticks === 0 || looping[entity] === 1 || played[entity] !== 0
        },
      }
    },
  })
}

/** Options of `actuator.vibration`. */
export interface VibrationOptions {
  readonly pad?: number
  /** Strengths from 0 to 1. Defaults: 0.4 and 0. */
  readonly left?: number
  readonly right?: number
  /** 0 stops a vibration. Default: 0.5. */
  readonly seconds?: number
}

/** Asks the host to rumble a gamepad, with a `VibrationRequest`. A negative pulse on the same tick cancels that. */
export function vibration(options: VibrationOptions = {}): Actuator<never, undefined> {
  const request = readOptions('actuator.vibration', options, {
    pad: option.number(0, { integer: true, min: 0, max: 7 }),
    left: option.number(0.4, { min: 0, max: 1 }),
    right: option.number(0, { min: 0, max: 1 }),
    seconds: option.number(0.5),
  })
  return customActuator({
    type: 'Vibration',
    detail: detailOf(options),
    uses: [VibrationRequest],
    setup: ({ world }) => ({
      update(_, positive, negative) {
        if (positive && !negative) world.events(VibrationRequest).emit(request)
        return false
      },
    }),
  })
}

/** Asks the host to show, hide or lock the pointer, with a `CursorRequest`. */
export function cursor(mode: 'visible' | 'hidden' | 'locked'): Actuator<never, undefined> {
  return customActuator({
    type: 'Mouse Visibility',
    detail: checkChoice('actuator.cursor: the mode', mode, CursorRequest.fields.mode.choices),
    uses: [CursorRequest],
    setup: ({ world }) => ({ run: () => world.events(CursorRequest).emit({ mode }) }),
  })
}

/** How one direction of pointer movement turns the owner. */
export interface LookAxis {
  /** Radians for the width or height of the view. Default: 2. */
  readonly sensitivity?: number
  /** Movement below a tenth of this is ignored. */
  readonly threshold?: number
  /** Limits on the total angle, where 0 is none. Defaults: none for `x`, a right angle each way for `y`. */
  readonly min?: number
  readonly max?: number
  /** What to turn about. Defaults: the world's `+y` for `x`, and the owner's `+x` for `y`. */
  readonly axis?: SignedAxis
  readonly local?: boolean
}

/** Turns the owner by the pointer's movement, on each positive pulse but the first. `false` leaves a direction unused. */
export function mouseLook(
  options: { readonly x?: LookAxis | false; readonly y?: LookAxis | false } = {},
): Actuator<never, undefined> {
  checkOptions('actuator.mouseLook', options, ['x', 'y'])
  const axes = (['x', 'y'] as const).map((name) => {
    const limit = name === 'x' ? 0 : Math.PI / 2
    const read = readOptions(`actuator.mouseLook: "${name}"`, options[name] || {}, {
      sensitivity: option.number(options[name] === false ? 0 : 2, {}),
      threshold: option.number(0),
      min: option.number(-limit, { max: 0 }),
      max: option.number(limit),
      axis: signedAxis(name === 'x' ? '+y' : '+x'),
      local: option.flag(name === 'y'),
    })
    return { ...read, threshold: read.threshold / 10, min: read.min || -Infinity, max: read.max || Infinity }
  })
  return customActuator({
    type: 'Mouse Look',
    detail: detailOf(options),
    fields: { started: bool(), angles: array(f64(), 2) },
    requires: [Rotation],
    setup({ world, store: { started, angles } }) {
      const poses = posesOf(world)
      return {
        run(entity) {
          for (let index = 0; index < 2 && started[entity] === 1; index++) {
            const { sensitivity, threshold, min, max, axis, local } = axes[index]
            const moved = index === 0 ? world.input.pointer.dx : world.input.pointer.dy
            const at = entity * 2 + index
            const reached = Math.abs(moved) > threshold ? clamp(angles[at] - sensitivity * moved, min, max) : angles[at]
            if (reached !== angles[at]) poses.turnAbout(entity, axis, reached - angles[at], local)
            angles[at] = reached
          }
          started[entity] = 1
        },
        stop(entity) {
          started[entity] = 0
        },
      }
    },
  })
}
