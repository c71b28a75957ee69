import { Machines, machine } from 'murmura/fsm'
import { Score, Swinging } from './components.ts'
import { Fighter } from './fighter.ts'

/** A swing is ready for the next at 0.4 s, and remembers a press for 0.2 s: so it listens from 0.2 s on. */
const swing = (damage: number, color: number) =>
  ({ holds: [Swinging({ damage, color })], minActive: 0.4, maxActive: 0.6, timeout: 'Rest' }) as const

/** Three swings, each following the last if the player presses in time. */
export const Combo = machine('Combo', {
  events: ['press', 'cancel'],
  context: (world) => ({ fighters: world.use(Machines).of(Fighter), score: world.resource(Score) }),
  any: { on: { cancel: { target: 'Rest', force: true } } },
  states: {
    Rest: { onEnter: (e, { fighters }) => fighters.send(e, 'swung'), on: { press: 'Swing1' } },
    Swing1: { ...swing(1, 0xffffff), on: { press: { target: 'Swing2', buffer: 0.2 } } },
    Swing2: { ...swing(1, 0xffc247), on: { press: { target: 'Swing3', buffer: 0.2 } } },
    Swing3: { ...swing(3, 0xff4d3d), onEnter: (_e, { score }) => score.combos++ },
  },
})
