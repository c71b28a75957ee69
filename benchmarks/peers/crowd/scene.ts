/** The scene that both sides of the `crowd` suite run: one walker per square metre. */
export const SCENE = { radius: 0.25, range: 2, neighbors: 10, speed: 1.4, tickRate: 30 }

/** Where a walker starts, and its goal or its first heading. */
export interface Start {
  readonly x: number
  readonly z: number
  readonly goalX: number
  readonly headingX: number
  readonly headingZ: number
}

/** How far each walker has to go: further than it gets during a run. */
export const JOURNEY = 40

function fraction(index: number, draw: number): number {
  const mixed = Math.imul(Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(draw + 1, 0x85ebca6b), 0xc2b2ae35)
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 0) / 4_294_967_296
}

/** A jittered square lattice about the origin, in which each walker goes left or right at random. */
export function starts(count: number): Start[] {
  const side = Math.ceil(Math.sqrt(count))
  return Array.from({ length: count }, (_, index) => {
    const x = (index % side) - side / 2 + fraction(index, 0) * 0.4
    const z = Math.floor(index / side) - side / 2 + fraction(index, 1) * 0.4
    const goalX = x + (fraction(index, 2) < 0.5 ? JOURNEY : -JOURNEY)
    return { x, z, goalX, headingX: fraction(index, 3) * 2 - 1, headingZ: fraction(index, 4) * 2 - 1 }
  })
}

interface Point {
  readonly x: number
  readonly z: number
}

/** Bodies overlap when their centres are this near: a tenth of their width inside each other, which is more than a touch. */
const OVERLAPPING = 0.9 * 2 * SCENE.radius

function countOverlapping(places: readonly Point[]): number {
  const sorted = [...places].sort((a, b) => a.x - b.x)
  const overlapping = new Set<Point>()
  sorted.forEach((one, index) => {
    for (let next = index + 1; next < sorted.length && sorted[next].x - one.x < OVERLAPPING; next++) {
      const other = sorted[next]
      if (Math.hypot(other.x - one.x, other.z - one.z) < OVERLAPPING) overlapping.add(one).add(other)
    }
  })
  return overlapping.size
}

/** How many walkers there are, how far they have come towards their goals on average, and how many overlap no other. */
export function walkingWork(walkers: readonly Start[], places: readonly Point[]): Record<string, number> {
  const metres = walkers.reduce((sum, { x, goalX }, index) => sum + (places[index].x - x) * Math.sign(goalX - x), 0)
  return {
    walkers: walkers.length,
    metresWalked: metres / walkers.length,
    walkersClear: walkers.length - countOverlapping(places),
  }
}

/** The weights of the flock's three behaviours, and the greatest force. */
export const FLOCK = { separation: 1, alignment: 1, cohesion: 0.5, maxForce: 5 }

/** How many boids there are, and how many neighbors a sample of them has on average, which is what a tick costs. */
export function flockingWork(boids: readonly Point[]): Record<string, number> {
  const sample = boids.filter((_, index) => index % 37 === 0)
  const near = sample.map(({ x, z }) => boids.filter((other) => Math.hypot(other.x - x, other.z - z) < SCENE.range))
  return { boids: boids.length, neighbors: near.flat().length / sample.length - 1 }
}
