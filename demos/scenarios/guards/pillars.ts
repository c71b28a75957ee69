import { type Grid, grid, Look, math, type Part, Position, Scale, system, tag, Velocity, type World } from 'murmura'
import { box, Collider } from 'murmura/physics'
import { Intruder, Sentry } from './components.ts'

const Pillar = tag('Pillar')
const WIDTH = 1.4
const HEIGHT = 3

/** How far from a pillar's centre a walker stays: past its corners, by the radius of a body. */
export const CLEARANCE = 1.5

/** Something that blocks sight, shots and the way. */
export function pillarAt(x: number, z: number): Part {
  return [
    Pillar,
    Position({ x, y: HEIGHT / 2, z }),
    Collider({ shape: box(WIDTH, HEIGHT, WIDTH) }),
    Look({ shape: 'box', color: 0x9a9486, size: 1 }),
    Scale({ x: WIDTH, y: HEIGHT, z: WIDTH }),
  ]
}

export function pillarsIn(world: World): Grid {
  return grid(world, world.query(Pillar, Position), { cellSize: 2 * CLEARANCE, plane: 'xz' })
}

/** Turns whoever is about to walk into a pillar along its side, the way that is nearer to their course. */
export const skirtPillars = system('skirt pillars', (world) => {
  const pillars = pillarsIn(world)
  const walkers = [world.query(Sentry), world.query(Intruder)]
  const { x, z } = world.store(Position)
  const velocity = world.store(Velocity)
  function skirt(e: number, pillar: number): void {
    const towardX = x[pillar] - x[e]
    const towardZ = z[pillar] - z[e]
    if (towardX * velocity.x[e] + towardZ * velocity.z[e] <= 0) return
    const side = towardX * velocity.z[e] < towardZ * velocity.x[e] ? -1 : 1
    const pace = (side * math.hypot(velocity.x[e], velocity.z[e])) / math.hypot(towardX, towardZ)
    velocity.x[e] = -towardZ * pace
    velocity.z[e] = towardX * pace
  }
  return () => {
    for (const query of walkers) {
      for (const e of query.ids()) {
        if (velocity.x[e] === 0 && velocity.z[e] === 0) continue
        for (const pillar of pillars.within(e, CLEARANCE)) skirt(e, pillar)
      }
    }
  }
})
