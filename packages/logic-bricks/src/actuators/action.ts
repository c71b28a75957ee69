import { Animations, type Clip, type PlayOptions } from '@murmura/animation'
import { checkClip, checkPlayOptions, PLAY_FIELDS, spansOf } from '@murmura/animation/internal'
import { bool, type Entity, f64 } from '@murmura/ecs-core'
import { checkBoolean, checkChoice, checkOptions } from '@murmura/ecs-core/base'
import { type Actuator, customActuator } from '../brick.ts'
import { detailOf } from '../built-in.ts'
import { locate, PropertyAccess } from '../operations/property-access.ts'
import type { Address } from '../properties.ts'

const MODES = ['play', 'pingPong', 'flipper', 'loopStop', 'loopEnd', 'property'] as const

/** Options of `actuator.action`. Times are seconds into the clip. */
export interface ActionOptions extends Omit<PlayOptions, 'mode'> {
  /**
   * - `play` (the default) runs to the end, whatever pulses come; `pingPong` also changes direction each time.
   * - `flipper` plays forward on a positive pulse and back on a negative one.
   * - `loopStop` loops until a negative pulse; `loopEnd` then finishes its pass.
   * - `property` shows the time that `property` holds, on each positive pulse.
   */
  readonly mode?: (typeof MODES)[number]
  /** Whether a stopped loop goes on from where it was. Default: true. */
  readonly continue?: boolean
  readonly property?: Address
  /** Receives the clip's time. */
  readonly timeProperty?: Address
}

/** Plays a clip on the owner. It stays on while the clip plays, and losing its last active controller stops it. */
export function action(clip: Clip, options: ActionOptions = {}): Actuator<never, undefined> {
  const place = 'actuator.action'
  checkOptions(place, options, [...Object.keys(PLAY_FIELDS), 'continue', 'property', 'timeProperty'])
  checkClip(place, clip)
  const { mode: givenMode, continue: continues, property, timeProperty, ...playing } = options
  const mode = checkChoice(`${place}: "mode"`, givenMode ?? 'play', MODES)
  const resumes = checkBoolean(`${place}: "continue"`, continues ?? true) && mode === 'loopStop'
  const { layer = 0, start = 0, end = clip.duration } = playing
  const speed = mode === 'property' ? 0 : playing.speed
  const forward: PlayOptions = { ...playing, start, end, speed, mode: mode.startsWith('loop') ? 'loop' : 'once' }
  const backward = { ...forward, start: end, end: start }
  checkPlayOptions(place, forward)
  const source = mode === 'property' ? locate(`${place}: "property"`, property as Address) : undefined
  const sink = timeProperty && locate(`${place}: "timeProperty"`, timeProperty)

  return customActuator({
    type: 'Action',
    detail: `${clip.name} ${detailOf(options)}`.trim(),
    fields: { reversed: bool(), lastTime: f64(start) },
    properties: [source, sink].flatMap((located) => located?.component ?? []),
    uses: [clip],
    setup({ world, store: { reversed, lastTime } }) {
      const animations = world.use(Animations)
      const [from, into] = [source, sink].map((located) => located && new PropertyAccess(world, located))
      const spans = spansOf(world, layer)
      const goesBothWays = mode === 'flipper' || mode === 'pingPong'
      const isSpan = (entity: Entity, first: number, last: number): boolean =>
        spans.start[entity] === first && spans.end[entity] === last
      // Several actuators may each play their own span of one clip.
      const holds = (entity: Entity): boolean =>
        animations.clip(entity, layer) === clip &&
        (isSpan(entity, start, end) || (goesBothWays && isSpan(entity, end, start)))
      const plays = (entity: Entity): boolean => holds(entity) && animations.isPlaying(entity, layer)
      function begin(entity: Entity, backwards: boolean, goesOn: boolean): void {
        const time = goesOn && holds(entity) ? animations.time(entity, layer) : resumes ? lastTime[entity] : undefined
        if (!animations.play(entity, clip, backwards ? backward : forward)) return
        if (time !== undefined) animations.seek(entity, time, layer)
        reversed[entity] = Number(mode === 'pingPong' ? !backwards : backwards)
      }
      function onPositive(entity: Entity): void {
        if (mode === 'flipper') {
          if (!plays(entity) || reversed[entity] === 1) begin(entity, false, true)
        } else if (!plays(entity)) begin(entity, reversed[entity] === 1, resumes)
        if (from?.has(entity) && holds(entity)) animations.seek(entity, from.number(entity), layer)
      }
      function onNegative(entity: Entity): void {
        if (mode === 'flipper' && reversed[entity] === 0) begin(entity, true, true)
        else if (mode === 'loopEnd') animations.finish(entity, layer)
        else if (mode === 'loopStop' || mode === 'property') animations.stop(entity, layer)
      }
      return {
        update(entity, positive, negative) {
          if (positive) onPositive(entity)
          else if (negative && holds(entity)) onNegative(entity)
          if (!holds(entity)) return false
          lastTime[entity] = animations.time(entity, layer)
          if (into?.has(entity)) into.set(entity, lastTime[entity], 'float')
          return plays(entity)
        },
        abandon(entity) {
          if (!holds(entity)) return
          animations.stop(entity, layer)
          // The negative pulse that follows must not start a flipper's way back.
          if (mode === 'flipper') reversed[entity] = 1
        },
      }
    },
  })
}
