import { Hidden, Lifetime, Look, math, not, Position, Rotation, Scale, system, tag, Velocity } from 'murmura'
import { Machines } from 'murmura/fsm'
import { Combo } from './combo.ts'
import { Gear, Health, Score, Stance, Swinging } from './components.ts'
import { Fighter } from './fighter.ts'

const Fireball = tag('Fireball')
const REACH = 1.9

/** A swing hurts each dummy in front of the fighter once. A dummy that is knocked out stands up again. */
export const strike = system('strike', (world) => {
  const swinging = world.query(Swinging)
  const dummies = world.query(Health, not(Fighter))
  const combos = world.use(Machines).of(Combo)
  const disarmed = [world.query(Swinging, Fighter.states.Defend), world.query(Swinging, Fighter.states.Die)]
  const { damage, color, struck } = world.store(Swinging)
  const { facing } = world.store(Stance)
  const { x, y } = world.store(Position)
  const { value, full } = world.store(Health)
  const score = world.resource(Score)
  return () => {
    for (const query of disarmed) combos.send(query, 'cancel')
    for (const e of swinging.ids()) {
      for (const dummy of dummies.ids()) {
        const ahead = (x[dummy] - x[e]) * facing[e]
        if (ahead < 0 || ahead > REACH || Math.abs(y[dummy] - y[e]) > 1.2) continue
        if (struck.view(e).includes(world.ref(dummy))) continue
        struck.push(e, world.ref(dummy))
        value[dummy] -= damage[e]
        score.damage += damage[e]
        const flash = Look({ shape: 'glow', color: color[e], size: 1 + damage[e] * 0.6 })
        world.spawn(Position({ x: x[dummy], y: y[dummy] + 0.3, z: 0.6 }), flash, Lifetime({ seconds: 0.2 }))
        if (value[dummy] > 0) continue
        value[dummy] = full[dummy]
        score.knockouts++
      }
    }
  }
})

/** Fireballs cross the arena. They can be blocked or jumped over. */
export const bombard = system('bombard', (world) => {
  const fighters = world.use(Machines).of(Fighter)
  const living = world.query(Fighter.states.Alive)
  const fireballs = world.query(Fireball)
  const { x, y } = world.store(Position)
  const { value } = world.store(Health)
  const score = world.resource(Score)
  const look = Look({ shape: 'sphere', color: 0xff7a2e, size: 0.35 })
  return ({ tick }) => {
    if (tick % 200 === 120) {
      world.spawn(Fireball, look, Position({ x: 10, y: 0.6 }), Velocity({ x: -5 }), Lifetime({ seconds: 4 }))
    }
    for (const e of living.ids()) {
      for (const ball of fireballs.ids()) {
        if (Math.abs(x[ball] - x[e]) > 0.5 || Math.abs(y[ball] - y[e]) > 1 || !world.despawn(ball)) continue
        if (fighters.isIn(e, 'Defend')) score.blocked++
        else {
          score.wounds++
          if (--value[e] <= 0) fighters.send(e, 'hpZero')
        }
      }
    }
  }
})

/** Places swords, shields and health bars according to their owners' states. */
export const showGear = system(
  'showGear',
  (world) => {
    const fighters = world.use(Machines).of(Fighter)
    const combos = world.use(Machines).of(Combo)
    const gear = world.query(Gear)
    const { x, y } = world.store(Position)
    const { facing } = world.store(Stance)
    const { value, full } = world.store(Health)
    return () => {
      for (const e of gear.ids()) {
        const { owner, piece } = world.get(e, Gear)
        if (owner === undefined) continue
        if (piece === 'health') {
          world.add(e, Position({ x: x[owner], y: y[owner] + 1.25 }), Scale({ x: value[owner] / full[owner] }))
        } else if (piece === 'shield') {
          world.set(e, Position, { x: x[owner] + 0.55 * facing[owner], y: y[owner] })
          if (fighters.isIn(owner, 'Defend')) world.remove(e, Hidden)
          else world.add(e, Hidden)
        } else {
          const [state] = combos.active(owner)
          const sweep = Math.min(1, (combos.age(owner, state) ?? 0) / 0.2)
          const raised = state === 'Rest' ? 1.1 : state === 'Swing2' ? 2 * sweep - 0.7 : 1.4 - 1.8 * sweep
          const angle = facing[owner] > 0 ? raised : Math.PI - raised
          const hand = x[owner] + 0.3 * facing[owner]
          world.set(e, Position, { x: hand + 0.7 * math.cos(angle), y: y[owner] + 0.7 * math.sin(angle) })
          world.set(e, Rotation, { z: math.sin(angle / 2), w: math.cos(angle / 2) })
          world.set(e, Look, { color: state === 'Rest' ? 0x9aa3b5 : world.get(owner, Swinging).color })
        }
      }
    }
  },
  { phase: 'late' },
)
