import { MurmuraError, type Part, Position, type Random } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import { Lattice } from '../geometry/lattice.ts'
import { type Point, type Polygon, Region } from '../geometry/polygon.ts'
import { Rows } from '../geometry/rows.ts'
import type { Walking } from '../walking.ts'
import { type Newcomer, newcomerOf } from './newcomer.ts'
import { Packing } from './packing.ts'
import { Room } from './room.ts'

/** Places that are all free at once. */
export interface Spots {
  readonly count: number
  /** One of them, moved at random as far as it can be without meeting another. */
  take(index: number, random: Random): Point
}

/** The middles of the free cells of the widest square lattice that has `count`, or else of the tightest. */
function latticeSpots(room: Room, count: number): Spots {
  const { region } = room
  const occupants = room.occupants()
  const rows = new Rows(region.polygon, [1, 0])
  const ground = room.groundIn(rows)
  // Far out, the rounding of a position to 32 bits is enough to make neighbours overlap.
  const farthest = Math.max(...Object.values(region.bounds).map(Math.abs))
  const radius = room.radius + (farthest > 1000 ? farthest / 2 ** 23 : 0)
  const isFree = (x: number, z: number): boolean =>
    !occupants.inTheWay(Math.fround(x), room.heightAt(x, z), Math.fround(z)) && room.misfit(x, z) === 0
  const freeCells = (lattice: Lattice): number[] => {
    const cells: number[] = []
    for (let row = lattice.row(ground.minZ); row <= lattice.row(ground.maxZ); row++) {
      const first = row * lattice.columns
      const z = lattice.centreZ(first)
      for (const [from, to] of room.spans(rows, z)) {
        for (let cell = first + lattice.column(from), last = first + lattice.column(to); cell <= last; cell++) {
          const x = lattice.centreX(cell)
          if (x >= from && x < to && isFree(x, z)) cells.push(cell)
        }
      }
    }
    return cells
  }
  const tightest = 2 * radius
  let lattice = new Lattice(region.bounds, Math.max(tightest, Math.sqrt(region.area / count)))
  let cells = freeCells(lattice)
  while (cells.length < count && lattice.cellSize > tightest) {
    const shrink = Math.min(0.98, Math.max(0.5, Math.sqrt(cells.length / count)))
    lattice = new Lattice(region.bounds, Math.max(tightest, lattice.cellSize * shrink))
    cells = freeCells(lattice)
  }
  const play = lattice.cellSize / 2 - radius
  return {
    count: cells.length,
    take(index, random): Point {
      const middle: Point = [lattice.centreX(cells[index]), lattice.centreZ(cells[index])]
      const x = middle[0] + random.range(-play, play)
      const z = middle[1] + random.range(-play, play)
      return region.contains(x, z) && isFree(x, z) ? [x, z] : middle
    },
  }
}

function packedSpots({ placed }: Packing): Spots {
  return { count: placed.length, take: (index) => [placed[index].x, placed[index].z] }
}

/** At least `count` spots, as evenly spread as they can be; or the most that were found. */
export function findSpots(room: Room, count: number): Spots {
  const packing = (): Packing => new Packing(room, room.occupants())
  let best = latticeSpots(room, count)
  for (const pack of [(): Packing => packing().fillRows(), (): Packing => packing().fillAlongWalls().fillRows()]) {
    if (best.count >= count) break
    const spots = packedSpots(pack())
    if (spots.count > best.count) best = spots
  }
  return best
}

/** Spawns newcomers on a random choice of the spots. */
export function spawnOn(
  { walkers: { world } }: Walking,
  spots: Spots,
  count: number,
  { parts }: Newcomer,
): Uint32Array {
  const ids = world.spawnMany(count, ...parts)
  const random = world.random('scatter')
  const { x, z } = world.store(Position)
  for (let index = 0, placed = 0; index < spots.count; index++) {
    if (!random.chance((count - placed) / (spots.count - index))) continue
    const e = ids[placed++]
    ;[x[e], z[e]] = spots.take(index, random)
  }
  return ids
}

/** Spawns walkers spread evenly over an area, clear of walls, of each other and of those already there. */
export function scatter(walking: Walking, area: Polygon, count: number, given: readonly Part[]): Uint32Array {
  const region = new Region('scatter: the area', area)
  const newcomer = newcomerOf('scatter', given)
  checkNumber('scatter: the count', count, { integer: true, min: 0, max: walking.walkers.world.capacity })
  if (count === 0) return new Uint32Array(0)
  const room = new Room(walking, region, newcomer)
  const spots = findSpots(room, count)
  if (spots.count >= count)
    return spawnOn(walking, spots, count, { ...newcomer, parts: [newcomer.parts, Position({ y: room.y })] })
  const others = room.occupants().count
  throw new MurmuraError(
    `scatter: the area has room for ${spots.count} walkers of radius ${newcomer.radius}, not ${count}` +
      `${others > 0 ? `, beside the ${others} already there` : ''}. ` +
      'Make it larger, check that it is on the ground, or ask for fewer.',
  )
}
