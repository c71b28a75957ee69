import { f32, type World } from 'murmura'
import { Machines, machine, stateSet } from 'murmura/fsm'

declare const world: World
const Door = machine('Door', {
  events: ['open'],
  states: { Shut: { states: { Locked: { on: { open: 'Open' } } } }, Open: {} },
})
const doors = world.use(Machines).of(Door)
const e = world.spawn(Door('Locked'))
doors.send(e, 'open')
doors.isIn(e, 'Locked')

// @ts-expect-error A misspelt event.
doors.send(e, 'opn')
// @ts-expect-error A misspelt state.
doors.isIn(e, 'Lockd')
// @ts-expect-error A misspelt state.
world.has(e, Door.states.Lockd)
// @ts-expect-error A misspelt state.
Door('Lockd')
// @ts-expect-error No such target.
machine('Bad', { states: { A: { when: 'B' } } })
// @ts-expect-error No such target, in a nested state.
machine('Bad', { states: { A: { states: { b: { when: { target: 'c' } } } } } })
// @ts-expect-error A misspelt event.
machine('Bad', { events: ['go'], states: { A: { on: { og: 'A' } } } })
// @ts-expect-error A misspelt hook.
machine('Bad', { states: { A: { states: { b: { onEntr() {} } } } } })
// @ts-expect-error A misspelt state.
stateSet('Bad', { states: { Wet: { excludes: ['Wte'] } } })

machine('Turret', {
  events: ['hit'],
  payloads: { hit: { damage: f32() } },
  states: {
    Up: {
      states: {
        Scan: {
          // @ts-expect-error A misspelt state.
          onEnter: (_e, _world, { isIn }) => isIn('Scna'),
          // @ts-expect-error A misspelt event.
          onExit: (_e, _world, { raise }) => raise('hti'),
          // @ts-expect-error A misspelt field of the payload.
          on: { hit: { guard: (_e, _world, { payload }) => payload.damgae > 0 } },
        },
      },
    },
  },
})
