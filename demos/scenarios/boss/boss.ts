import { child, component, type Entity, f32, Look, named, Position, prefab, type World } from 'murmura'
import { Bullets, bullet, emitter, Hurtbox } from 'murmura/bullets'
import { machine } from 'murmura/fsm'
import { bezier, circle, type Path, sequence, trajectory } from 'murmura/trajectory'
import { Overwhelm, Press, Probe } from './attacks.ts'
import { COLORS } from './colors.ts'

export const FULL_HEALTH = 300
export const Health = component('Health', { value: f32(FULL_HEALTH) })
const HOME = { x: 0, y: 22 }

const loop = (radius: number, seconds: number): Path =>
  sequence(
    circle({ radius, angle: 180, angularSpeed: -360 / seconds, sweep: 360 }),
    circle({ radius, angle: 0, angularSpeed: 360 / seconds, sweep: 360 }),
  )
const Sway = trajectory('sway', loop(4, 9), { atEnd: 'repeat' })
const Weave = trajectory('weave', loop(10, 6), { atEnd: 'repeat' })
const swoop = [
  [0, 0],
  { point: [40, 6], in: [0, -16], out: [0, 10] },
  { point: [-40, 6], in: [0, 10], out: [0, -16] },
  [0, 0],
] as const
const Swoop = trajectory('swoop', bezier({ points: swoop, speed: 16 }), { atEnd: 'repeat' })

const Ember = bullet(
  'ember',
  { speed: 30, lifetime: 2.5, damage: 0, pierce: Infinity },
  Look({ shape: 'glow', color: COLORS.ember, size: 2 }),
)
const Fireworks = emitter('fireworks', { bullet: Ember, rate: 12, volleys: 18, count: 40, spin: 50, speed: [0.4, 1.4] })

const below =
  (share: number): ((boss: Entity, world: World) => boolean) =>
  (boss: Entity, world: World): boolean =>
    world.get(boss, Health).value <= FULL_HEALTH * share

function beginPhase(color: number): (boss: Entity, world: World) => void {
  return (boss, world) => {
    world.use(Bullets).clear('enemy')
    world.set(boss, Look, { color })
  }
}

/** Each phase holds a tree that attacks and a trajectory that moves. */
export const Phases = machine('Phases', {
  states: {
    Probing: {
      holds: [Probe, Sway({ originX: HOME.x, originY: HOME.y })],
      onEnter(boss, world) {
        world.set(boss, Health, { value: FULL_HEALTH })
        beginPhase(0x7aa7ff)(boss, world)
      },
      when: { guard: below(2 / 3), target: 'Pressing' },
    },
    Pressing: {
      holds: [Press, Weave],
      onEnter: beginPhase(0xc792ff),
      when: { guard: below(1 / 3), target: 'Desperate' },
    },
    Desperate: {
      holds: [Overwhelm, Swoop],
      onEnter: beginPhase(0xff5d73),
      when: { guard: below(0), target: 'Beaten' },
    },
    Beaten: { holds: [Fireworks], onEnter: beginPhase(0x39405a), maxActive: 4, timeout: 'Probing' },
  },
})

export const Boss = prefab(
  'Boss',
  named('boss'),
  Position({ ...HOME, z: 2 }),
  Health,
  Hurtbox({ radius: 4, team: 'enemy' }),
  Look({ size: 7 }),
  child(Position, Look({ shape: 'ring', color: 0x56608a, size: 11 })),
  Phases,
)
