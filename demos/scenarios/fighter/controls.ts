import { inputAction, inputAxis, system, Velocity, type World } from 'murmura'
import { Machines } from 'murmura/fsm'
import { Character } from 'murmura/physics'
import { Combo } from './combo.ts'
import { Stance } from './components.ts'
import { Fighter } from './fighter.ts'

const Move = inputAxis('move', {
  negative: ['KeyA', 'ArrowLeft'],
  positive: ['KeyD', 'ArrowRight'],
  analog: ['Pad0.LeftX'],
})
const Run = inputAction('run', 'ShiftLeft', 'ShiftRight')
const Jump = inputAction('jump', 'Space', 'Pad0.South')
const Attack = inputAction('attack', 'KeyJ', 'Pad0.West')
const Defend = inputAction('defend', 'KeyK', 'Pad0.East')

/** Turns the player's input, and what the character controller found, into events. */
export const control = system(
  'control',
  (world) => {
    const { input } = world
    const fighters = world.use(Machines).of(Fighter)
    const combos = world.use(Machines).of(Combo)
    const living = world.query(Fighter.states.Alive)
    const { speed, facing } = world.store(Stance)
    const { grounded } = world.store(Character)
    const velocity = world.store(Velocity)
    return () => {
      const wanted = input.value(Move) * (input.down(Run) ? 5 : 2.5)
      for (const e of living.ids()) {
        speed[e] = Math.abs(wanted)
        velocity.x[e] = wanted
        if (wanted !== 0) facing[e] = Math.sign(wanted)
        if (!grounded[e] && velocity.y[e] <= 0) fighters.send(e, fighters.isIn(e, 'Jump') ? 'apex' : 'leftGround')
        if (grounded[e] && !fighters.isIn(e, 'Ground')) fighters.send(e, 'landed')
        if (input.pressed(Jump)) fighters.send(e, 'jump')
        if (input.pressed(Attack)) {
          fighters.send(e, 'attack')
          combos.send(e, 'press')
        } else if (!input.down(Defend)) fighters.send(e, 'defendUp')
        else if (!fighters.isIn(e, 'Attack') || input.pressed(Defend)) fighters.send(e, 'defendDown')
      }
    }
  },
  { phase: 'input' },
)

/** Ten seconds, over and over: run in, land a combo, block, jump about and run back. */
export function autoplay({ input, tick }: World): void {
  const now = tick % 600
  const within = (start: number, end: number): boolean => now >= start && now < end
  input.setAxis(Move, within(10, 100) || within(300, 380) ? 1 : within(480, 590) ? -1 : 0)
  input.hold(Run, within(50, 100) || within(500, 580))
  input.hold(Jump, now === 60 || now === 500)
  input.hold(Attack, [130, 146, 170, 385, 401, 425, 595].includes(now))
  input.hold(Defend, within(220, 300))
}
