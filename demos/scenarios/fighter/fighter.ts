import { type Entity, Look, Position, Teleported, Velocity, type World } from 'murmura'
import { machine } from 'murmura/fsm'
import { Character } from 'murmura/physics'
import { Health, Score, Stance } from './components.ts'

interface Context {
  readonly world: World
  readonly speed: Float32Array
}

const paint =
  (color: number) =>
  (e: Entity, { world }: Context): void =>
    world.set(e, Look, { color })

/** Movement and action run side by side, and dying ends both. */
export const Fighter = machine('Fighter', {
  events: ['jump', 'leftGround', 'apex', 'landed', 'attack', 'swung', 'defendDown', 'defendUp', 'hpZero'],
  requires: [Stance, Health, Character({ jumpSpeed: 6 })],
  recent: 8,
  context: (world): Context => ({ world, speed: world.store(Stance).speed }),
  any: { on: { hpZero: { target: 'Die', force: true } } },
  states: {
    Alive: {
      type: 'parallel',
      states: {
        Move: {
          states: {
            Ground: {
              on: { jump: 'Jump', leftGround: 'Fall' },
              states: {
                Idle: { onEnter: paint(0x5b8cff), when: { target: 'Walk', guard: (e, { speed }) => speed[e] > 0 } },
                Walk: {
                  onEnter: paint(0x45d0e0),
                  when: [
                    { target: 'Run', guard: (e, { speed }) => speed[e] > 3 },
                    { target: 'Idle', guard: (e, { speed }) => speed[e] === 0 },
                  ],
                },
                Run: { onEnter: paint(0x58e88a), when: { target: 'Walk', guard: (e, { speed }) => speed[e] <= 3 } },
              },
            },
            Jump: {
              onEnter(e, { world }) {
                world.set(e, Look, { color: 0xffe066 })
                world.set(e, Character, { jump: true })
                world.resource(Score).jumps++
              },
              on: { apex: 'Fall', landed: 'Idle' },
            },
            Fall: { onEnter: paint(0xc58bff), on: { landed: 'Idle' } },
          },
        },
        Action: {
          states: {
            None: { on: { attack: 'Attack', defendDown: 'Defend' } },
            Attack: {
              minActive: 0.2,
              maxActive: 0.5,
              timeout: 'None',
              on: {
                attack: { target: 'Attack', reenter: true, buffer: 0.1 },
                defendDown: 'Defend',
                swung: 'None',
              },
            },
            Defend: { on: { attack: 'Attack', defendUp: 'None' } },
          },
        },
      },
    },
    Die: {
      maxActive: 2,
      timeout: {
        target: 'Alive',
        action(e, { world }) {
          world.add(e, Position({ x: -6, y: 3 }), Teleported, Health({ value: world.get(e, Health).full }))
        },
      },
      onEnter(e, { world }) {
        world.set(e, Look, { color: 0x555a66 })
        world.set(e, Velocity, { x: 0 })
        world.resource(Score).deaths++
      },
    },
  },
})
