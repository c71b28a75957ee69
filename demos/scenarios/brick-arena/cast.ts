import {
  Camera,
  child,
  inputAction,
  Look,
  math,
  named,
  Position,
  prefab,
  Rotation,
  Scale,
  Teleported,
  tag,
} from 'murmura'
import { clip, track } from 'murmura/animation'
import { actuator, brickSet, controller, field, linked, property, sensor } from 'murmura/logic-bricks'
import { Body, ball, box, Character, Collider, capsule } from 'murmura/physics'

export const COINS_NEEDED = 5
export const START = { x: 0, y: 1, z: 8 }
const STRIDE = 0.09

export const Coins = property('coins', 'integer')
export const Hits = property('hits', 'integer')
export const Hero = tag('Hero')
export const Harmful = tag('Harmful')
export const Won = tag('Won')

export const Forward = inputAction('forward', 'KeyW', 'ArrowUp')
export const Back = inputAction('back', 'KeyS', 'ArrowDown')
export const Left = inputAction('left', 'KeyA', 'ArrowLeft')
export const Right = inputAction('right', 'KeyD', 'ArrowRight')
export const Jump = inputAction('jump', 'Space')

const keys = {
  w: sensor.keyboard(Forward),
  s: sensor.keyboard(Back),
  a: sensor.keyboard(Left),
  d: sensor.keyboard(Right),
}
const held = (plus: string, minus: string, sign: number): string =>
  sign === 0 ? `${plus} == ${minus}` : sign > 0 ? `${plus} AND NOT ${minus}` : `${minus} AND NOT ${plus}`

/** One controller for each of the eight ways to walk. */
const walking = [-1, 0, 1].flatMap((x) =>
  [-1, 0, 1]
    .filter((z) => x !== 0 || z !== 0)
    .map((z) => {
      const step = STRIDE / Math.sqrt(x * x + z * z)
      return controller.expression(
        keys,
        actuator.character({ location: { x: x * step, z: z * step }, local: false }),
        `${held('d', 'a', x)} AND ${held('s', 'w', z)}`,
      )
    }),
)

const addCoin = actuator.property(Coins, { add: 1 })
const rich = sensor.property(Coins, { min: COINS_NEEDED })

const Playing = brickSet('Playing', {
  sensors: { rich },
  actuators: { addCoin },
  controllers: [
    ...walking,
    controller.and(sensor.keyboard(Jump), actuator.character({ jump: true })),
    controller.or(
      [
        sensor.near({ having: Harmful, distance: 0.45, resetDistance: 0.45 }),
        sensor.property(field(Position, 'y'), { lessThan: -5 }),
      ],
      [actuator.property(Hits, { add: 1 }), actuator.add(Position(START), Teleported)],
    ),
    controller.and(sensor.message('won'), actuator.add(Won, Look({ color: 0x7dffb0 }))),
    controller.and(sensor.keyboard('KeyR'), actuator.scene('restart')),
  ],
})

export const Player = prefab(
  'Player',
  named('player'),
  Hero,
  Playing,
  Position(START),
  Character({ jumpSpeed: 6 }),
  Collider({ shape: capsule(0.35, 1.4) }),
  Look({ shape: 'capsule', color: 0x4dd2ff }),
  Scale({ x: 0.7, y: 1.4, z: 0.7 }),
)

const spin = controller.and(sensor.always(), actuator.motion({ rotation: { y: 0.05 }, local: false }))
const touched = sensor.near({ having: Hero, distance: 0.5 })

export const Coin = prefab(
  'Coin',
  brickSet('Collectable', [spin, controller.and(touched, [linked('player', addCoin), actuator.endObject()])]),
  Rotation(math.rotation({ x: Math.PI / 2 })),
  Look({ shape: 'cylinder', color: 0xffc83d, size: 0.7 }),
  Scale({ y: 0.15 }),
)

const Sink = clip(
  'Sink',
  track(Position, [
    [0, { y: 0 }, 'quadInOut'],
    [0.8, { y: -2.45 }],
  ]),
)

export const Door = prefab(
  'Door',
  named('door'),
  brickSet('Opening', [
    controller.and(
      [linked('player', rich), sensor.near({ having: Hero, distance: 4 })],
      actuator.action(Sink, { mode: 'flipper', blend: 'add' }),
    ),
  ]),
  Body({ type: 'kinematic' }),
  Collider({ shape: box(3, 2.4, 0.4) }),
  Look({ shape: 'box', color: 0xd9883b }),
  Scale({ x: 3, y: 2.4, z: 0.4 }),
)

export const Trophy = prefab(
  'Trophy',
  brickSet('Prize', [spin, controller.and(touched, [actuator.message('won', { to: 'player' }), actuator.endObject()])]),
  Look({ shape: 'cone', color: 0x7dffb0, size: 1.1 }),
)

const Shot = prefab(
  'Shot',
  Harmful,
  brickSet('Flying', [
    controller.and(sensor.always(), actuator.motion({ location: { z: -0.1 } })),
    controller.and(sensor.ray({ range: 0.15 }), actuator.endObject()),
  ]),
  Look({ color: 0xff7847, size: 0.35 }),
)

const fire = actuator.addObject(Shot, { lifetime: 3 })
const inRange = sensor.near({ having: Hero, distance: 9, resetDistance: 10 })

export const Turret = prefab(
  'Turret',
  brickSet('Guarding', {
    states: {
      scan: [spin, controller.and(inRange, actuator.state('attack'))],
      attack: [
        controller.and(sensor.always(), actuator.trackTo('player', { damping: 10 })),
        controller.and(sensor.delay({ delay: 0.9, repeat: true }), linked('muzzle', fire)),
        controller.nor(inRange, actuator.state('scan')),
      ],
    },
  }),
  Collider({ shape: ball(0.7) }),
  Look({ color: 0x9aa4c7, size: 1.4 }),
  child(Position({ z: -0.8 }), Look({ shape: 'box', color: 0xff7847 }), Scale({ x: 0.3, y: 0.3, z: 0.9 })),
  child(named('muzzle'), Position({ z: -1.3 }), brickSet('Muzzle', { actuators: { fire } })),
)

export const Patroller = prefab(
  'Patroller',
  Harmful,
  brickSet('Patrolling', [
    controller.and(sensor.always(), actuator.motion({ location: { z: -0.045 } })),
    controller.and(sensor.ray({ range: 0.9 }), actuator.motion({ rotation: { y: Math.PI } })),
  ]),
  Collider({ shape: box(0.8), trigger: true }),
  Look({ shape: 'box', color: 0xff4d6d, size: 0.8 }),
)

export const Eye = prefab(
  'Eye',
  Camera,
  brickSet('Watching', [controller.and(sensor.always(), actuator.trackTo('player', { threeD: true, damping: 40 }))]),
  Position({ y: 19, z: 21 }),
  Rotation(math.rotation({ forward: { y: -19, z: -19 } })),
)
