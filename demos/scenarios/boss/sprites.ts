import { component, f32, Lifetime, Look, not, type Part, Position, plugin, Sprite, system } from 'murmura'
import { Animated, animation } from 'murmura/animation'
import { Bullet, BulletHit } from 'murmura/bullets'
import { COLORS } from './colors.ts'

/** Draws an entity with a flip book of the sheet. */
export function flipBook(clip: string, size: number, sprite: Parameters<typeof Sprite>[0] = {}): Part {
  return [Look({ shape: 'sheet', color: 0xffffff, size }), Sprite(sprite), Animated({ clip, stagger: true })]
}

/** What takes the place of each colour of glow. What can hurt the player lies on top. */
const COSTUMES = new Map([
  [COLORS.petal, flipBook('petal', 2.4, { layer: 2, facesTravel: true })],
  [COLORS.dart, flipBook('dart', 3, { layer: 2, facesTravel: true })],
  [COLORS.seed, flipBook('seed', 4.5, { layer: 3 })],
  [COLORS.spark, flipBook('spark', 2, { layer: 2 })],
  [COLORS.bolt, flipBook('bolt', 3, { layer: -1, facesTravel: true, opacity: 0.7 })],
  [COLORS.ember, flipBook('spark', 2.4, { layer: -1, blend: 'add' })],
])
const BURST = [flipBook('burst', 6, { layer: 1, blend: 'add' }), Animated({ loop: false }), Lifetime({ seconds: 0.4 })]

const dress = system(
  'dress',
  (world) => {
    const bare = world.query(Bullet, Look, not(Sprite))
    const hits = world.events(BulletHit)
    const { color } = world.store(Look)
    return () => {
      for (const e of bare.ids()) world.add(e, COSTUMES.get(color[e]) ?? Sprite)
      for (const { bullet, damage } of hits.read())
        if (bullet !== undefined && damage > 0) world.spawn(Position(world.get(bullet, Position)), BURST)
    }
  },
  { phase: 'late' },
)

/** How far the stars behind the field have passed. */
export const Sky = component('Sky', { passed: f32() })
export const STARS = [Sky, Position({ z: -5 }), Look({ shape: 'sky', size: 400 })]

const passStars = system('pass stars', (world) => {
  const skies = world.query(Sky)
  const { passed } = world.store(Sky)
  return ({ dt }) => {
    for (const e of skies.ids()) passed[e] += dt
  }
})

/** Draws bullets from a sprite sheet, a burst where one hits, and stars. */
export const sprites = [animation(), plugin('sprites', { systems: [dress, passStars] })]
