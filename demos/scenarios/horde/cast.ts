import { child, component, f32, Lifetime, Look, type Part, Position, pool, prefab, Rotation, Scale, tag } from 'murmura'
import { bullet, Hurtbox, Upright } from 'murmura/bullets'
import { Focus, flowField, Obstacle, Walker, WalkTo } from 'murmura/crowd'

export const Blue = tag('Blue')
export const Red = tag('Red')
export const Hero = tag('Hero')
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
  Look({ shape: 'box', color: 0xfff1c2 }),
  Scale({ x: 0.07, y: 0.07, z: 1 }),
)
export const Boulder = bullet('Boulder', { speed: 26, gravity: 9.81, lob: true }, Bursts, Look({ color: 0xffb238 }))
export const Flashes = pool(
  'Flashes',
  [Position, Look({ shape: 'glow', color: 0xff9a3d }), Lifetime({ seconds: 0.4 })],
  {
    size: 16,
    overflow: 'recycle',
  },
)

const health = (value: number): Part => Health({ value, most: value })
const body = (team: string, color: number, size = 0.5): Part => [
  [Rotation, Upright, Hurtbox({ radius: 0.3, team }), Health],
  Look({ shape: 'cone', color, size }),
]
const building = (shape: string, x: number, y: number, z: number): Part => [
  [Blue, Rotation, child(Look({ shape, color: 0xb8c4d9 }), Scale({ x, y: y + 2, z }), Position({ y: y / 2 - 1 }))],
  Obstacle(shape === 'box' ? { width: x, depth: z, height: y } : { radius: x / 2, height: y }),
  [
    Upright({ height: y }),
    Hurtbox({ shape: shape === 'box' ? 'box' : 'circle', radius: x / 2, width: x, height: z, team: 'blue' }),
  ],
]

const charge = WalkTo({ route: ToBlue, follow: true })
export const Raider = prefab('Raider', Red, body('red', 0xe5484d), Sword, Walker({ speed: 3 }), charge)
export const Hunter = prefab(
  'Hunter',
  Red,
  body('red', 0xf5913e),
  Bow,
  Walker({ speed: 3 }),
  charge,
  WalkTo({ within: 15 }),
)
export const Knight = prefab(
  'Knight',
  Blue,
  body('blue', 0x4f8fe0),
  Sword,
  Walker({ speed: 2.5 }),
  WalkTo({ route: ToRed, follow: true }),
)
export const Archer = prefab('Archer', Blue, body('blue', 0x6fd6e8), Bow({ range: 35 }), Walker)
export const Champion = prefab(
  'Champion',
  Blue,
  Hero,
  Focus,
  body('blue', 0xffe45e, 0.9),
  health(300),
  Walker({ speed: 7, priority: 50 }),
)

export const Keep = prefab('Keep', building('box', 9, 8, 9), health(4000))
export const Tower = prefab('Tower', building('cylinder', 3, 6, 3), health(400), Bow({ range: 45 }))
export const Wall = prefab('Wall', building('box', 8, 2.5, 1), health(600))
