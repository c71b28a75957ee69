import { type Definition, MurmuraError, type Part, Position, type World } from '@murmura/ecs-core'
import { checkNumber, flatten } from '@murmura/ecs-core/internal'
import { Walker } from './components.ts'
import { Lattice } from './geometry/lattice.ts'
import { type Polygon, Region } from './geometry/polygon.ts'
import type { Terrain } from './ground/terrain.ts'

/** Parts with a `Walker` among them, and that walker's radius. */
export function walkerPrefab(
  place: string,
  given: readonly Part[],
): { parts: readonly Part[]; radius: number; uses: readonly Definition[] } {
  const parts = [Walker, ...given]
  const { entries, uses } = flatten(place, parts)
  const radius = checkNumber(`${place}: the radius`, entries[0].values.radius ?? Walker.fields.radius.initial, {
    above: 0,
  })
  return { parts, radius, uses }
}

/** Whether a body fits on the ground at a point. */
export function isRoomAt(terrain: Terrain | undefined, x: number, z: number, radius: number): boolean {
  if (terrain === undefined) return true
  const needed = Math.min(Math.max(0.02, radius - terrain.inset), terrain.walls.reach)
  const y = terrain.surface?.heightAt(x, 0, z) ?? 0
  return terrain.contains(x, z) && terrain.walls.clearance(x, y, z) >= needed * 0.999
}

/** The middles of the cells of the widest square lattice that has `count` with room in the region. */
function spotsFor(region: Region, terrain: Terrain | undefined, count: number, radius: number): [Lattice, number[]] {
  const tightest = 2 * radius
  for (let spacing = Math.max(tightest, Math.sqrt(region.area / count)); ; ) {
    const lattice = new Lattice(region.bounds, spacing)
    const spots: number[] = []
    for (let cell = 0; cell < lattice.size; cell++) {
      const [x, z] = [lattice.centreX(cell), lattice.centreZ(cell)]
      if (region.contains(x, z) && isRoomAt(terrain, x, z, radius)) spots.push(cell)
    }
    if (spots.length >= count) return [lattice, spots]
    if (spacing === tightest) {
      throw new MurmuraError(
        `scatter: the area has room for ${spots.length} walkers of radius ${radius}, not ${count}. ` +
          'Make it larger, check that it is on the ground, or ask for fewer.',
      )
    }
    spacing = Math.max(tightest, spacing * Math.min(0.98, Math.max(0.5, Math.sqrt(spots.length / count))))
  }
}

/** Spawns walkers spread evenly over an area, clear of walls and of each other. */
export function scatter(
  world: World,
  terrain: Terrain | undefined,
  area: Polygon,
  count: number,
  given: readonly Part[],
): Uint32Array {
  const region = new Region('scatter: the area', area)
  const { parts, radius } = walkerPrefab('scatter', given)
  checkNumber('scatter: the count', count, { integer: true, min: 0, max: world.capacity })
  if (count === 0) return new Uint32Array(0)
  const [lattice, spots] = spotsFor(region, terrain, count, radius)
  const ids = world.spawnMany(count, ...parts)
  const random = world.random('scatter')
  const position = world.store(Position)
  const play = lattice.cellSize / 2 - radius
  let placed = 0
  for (const [index, cell] of spots.entries()) {
    if (!random.chance((count - placed) / (spots.length - index))) continue
    const x = lattice.centreX(cell) + random.range(-play, play)
    const z = lattice.centreZ(cell) + random.range(-play, play)
    const fits = region.contains(x, z) && isRoomAt(terrain, x, z, radius)
    position.x[ids[placed]] = fits ? x : lattice.centreX(cell)
    position.z[ids[placed++]] = fits ? z : lattice.centreZ(cell)
  }
  return ids
}
