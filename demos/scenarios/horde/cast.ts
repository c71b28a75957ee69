import type { Part, Pool } from 'murmura'
import { child, component, f32, Lifetime, Look, Position, pool, prefab, Rotation, Scale, Sprite, tag } from 'murmura'
import { Animated } from 'murmura/animation'
import { bullet, Hurtbox, Upright } from 'murmura/bullets'
import { Focus, flowField, Obstacle, Walker, WalkTo } from 'murmura/crowd'

export const Blue = tag('Blue')
export const Red = tag('Red')
export const Hero = tag('Hero')
export const Stronghold = tag('Stronghold')
export const Bursts = tag('Bursts')
export const Health = component('Health', { value: f32(10), most: f32(10) })
export const Sword = component('Sword', { damage: f32(2) })
export const Bow = component('Bow', { range: f32(22) })

/** Each army makes for whatever is nearest of the other's, buildings included. */
export const ToBlue = flowField('ToBlue', { toward: [Blue] })
export const ToRed = flowField('ToRed', { toward: [Red] })

export const Arrow = bullet(
  'Arrow',
  { speed: 24, gravity: 9.81, damage: 4, faceTravel: true, pool: { size: 4000, overflow: 'drop' } },
  [Look({ shape: 'plane', color: 0xfff1c2 }), Scale({ x: 0.06, z: 0.9 })],
)
const fire = (clip: string, loop: boolean): Part => [
  Look({ shape: 'glow', color: 0xffd9a0, size: 2 }),
  Animated({ clip, loop }),
]
export const Boulder = bullet('Boulder', { speed: 26, gravity: 9.81, lob: true }, Bursts, fire('spark', true))
const fleeting = (name: string, size: number, seconds: number, ...parts: Part[]): Pool =>
  pool(name, [Position, Lifetime({ seconds }), parts], { size, overflow: 'recycle' })
export const Flashes = fleeting('Flashes', 16, 0.4, fire('burst', false), Sprite({ blend: 'add' }))
export const Fallen = fleeting('Fallen', 1000, 4, Rotation, Look, Animated({ clip: 'Die', loop: false }))

export const STRIDE = 2.6
const health = (value: number): Part => Health({ value, most: value })
const body = (team: string, shape: string, color: number, size = 0.5): Part => [
  [Rotation, Upright, Hurtbox({ radius: 0.3, team }), Health],
  [Look({ shape, color, size }), Animated({ clip: 'Run', stride: STRIDE, rest: 'Idle', stagger: true })],
]
const building = (shape: string, x: number, y: number, z: number): Part => [
  [Blue, Rotation, child(Look({ shape, color: 0xb8c4d9 }), Scale({ x, y: y + 2, z }), Position({ y: y / 2 - 1 }))],
  Obstacle(shape === 'box' ? { width: x, depth: z, height: y } : { radius: x / 2, height: y }),
  [
    Upright({ height: y }),
    Hurtbox({ shape: shape === 'box' ? 'box' : 'circle', radius: x / 2, width: x, height: z, team: 'blue' }),
  ],
]

const charge = [Red, Walker({ speed: 3 }), WalkTo({ route: ToBlue, follow: true })]
const defend = [Blue, Walker({ speed: 2.5 }), WalkTo({ route: ToRed, follow: true })]
const lead = [Blue, Hero, Focus, health(300), Walker({ speed: 7, priority: 50 })]
export const Raider = prefab('Raider', body('red', 'cone', 0xe5484d), Sword, charge)
export const Hunter = prefab('Hunter', body('red', 'capsule', 0xf5913e), Bow, charge, WalkTo({ within: 15 }))
export const Knight = prefab('Knight', body('blue', 'cone', 0x4f8fe0), Sword, defend)
export const Archer = prefab('Archer', body('blue', 'capsule', 0x6fd6e8), Blue, Bow({ range: 35 }), Walker)
export const Champion = prefab('Champion', body('blue', 'cone', 0xffe45e, 0.9), lead)

export const Keep = prefab('Keep', Stronghold, building('box', 9, 8, 9), health(4000))
export const Tower = prefab('Tower', building('cylinder', 3, 6, 3), health(400), Bow({ range: 45 }))
export const Wall = prefab('Wall', building('box', 8, 2.5, 1), health(600))
