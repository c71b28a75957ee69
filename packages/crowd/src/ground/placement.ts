// Which storey an area is on.
import { STOREY } from '../generated/walk.generated.ts'
import { atHeight, type Region } from '../geometry/polygon.ts'
import type { Site } from './site.ts'
import { Surface } from './surface.ts'
import type { Terrain } from './terrain.ts'

/** Where an area lies on the ground as it is now. */
export interface Placement {
  /** In a building, that of its floor. */
  readonly terrain: Terrain | undefined
  /** The height of its storey, where that is known. */
  readonly y: number | undefined
  /** Those whose feet are between these heights are on its storey. */
  readonly minY: number
  readonly maxY: number
}

/** An area is tried for storeys at this many points a side. */
const TRIES = 12

const placements = new WeakMap<
  Region,
  { ground: Terrain | undefined; given: number | undefined; placement: Placement }
>()
const warned = new WeakSet<Region>()

function warnIfOverStoreys(surface: Surface, region: Region): void {
  const { minX, minZ, maxX, maxZ } = region.bounds
  for (let index = 0; index < TRIES * TRIES && !warned.has(region); index++) {
    const x = minX + ((maxX - minX) * ((index % TRIES) + 0.5)) / TRIES
    const z = minZ + ((maxZ - minZ) * (Math.floor(index / TRIES) + 0.5)) / TRIES
    const floors = region.contains(x, z) ? surface.floorsAt(x, z) : []
    if (floors.length < 2) continue
    warned.add(region)
    const heights = floors.map((floor) => floor.toFixed(1)).join(' and ')
    console.warn(
      `${region.place} lies over floors at heights of ${heights}, and does not tell them apart. Give it one with atHeight(y, area).`,
    )
  }
}

function place(site: Site, terrain: Terrain | undefined, region: Region, given: number | undefined): Placement {
  const { building } = site
  const y = region.polygon.y ?? given
  if (building !== undefined) {
    const floor = building.floorOf(
      region.place,
      y === region.polygon.y ? region.polygon : atHeight(y as number, region.polygon),
    )
    const height = building.levels.floors[floor].y
    return { terrain: building.floors[floor], y: height, minY: height, maxY: height }
  }
  const hasStoreys = terrain?.surface instanceof Surface
  if (hasStoreys && y === undefined) warnIfOverStoreys(terrain.surface as Surface, region)
  const reach = hasStoreys && y !== undefined ? STOREY : Infinity
  return { terrain, y, minY: (y ?? 0) - reach, maxY: (y ?? 0) + reach }
}

/** `given` is a height for an area that has none. In a building it is an error if the storey is not clear. */
export function placementOf(site: Site, region: Region, given?: number): Placement {
  const ground = site.terrain()
  const known = placements.get(region)
  if (known !== undefined && known.ground === ground && known.given === given) return known.placement
  const placement = place(site, ground, region, given)
  placements.set(region, { ground, given, placement })
  return placement
}

/** The heights of those whom a measure over an area counts. In a building, a storey takes in the flights that rise from it. */
export function measuredHeights(site: Site, region: Region): readonly [minY: number, maxY: number] {
  const { building } = site
  if (building === undefined) {
    const { minY, maxY } = placementOf(site, region)
    return [minY, maxY]
  }
  const y = region.polygon.y ?? building.levels.floors[building.floorUnder(region.place, region.polygon) ?? -1]?.y
  return y === undefined ? [-Infinity, Infinity] : building.spanAt(y)
}
