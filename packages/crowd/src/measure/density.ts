import { MurmuraError } from '@murmura/ecs-core'
import { checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { Lattice } from '../geometry/lattice.ts'
import { type Bounds, boundsOf, type Point, type Polygon, Region } from '../geometry/polygon.ts'
import { measuredHeights } from '../ground/placement.ts'
import type { Site } from '../ground/site.ts'
import type { Walkers } from '../walkers.ts'

/** Options of `Crowd.recordDensity`. */
export interface DensityOptions {
  /** The side of a cell. Default: 0.5. */
  readonly cellSize?: number
  /** The map covers the box round this area, on its storey. Default: the ground, or without one, the walkers as they are now. */
  readonly area?: Polygon
}

/** A heat map with the walls over it, in the form that `savePlot` of `murmura/cli` draws. */
export interface DensityPlot {
  readonly title: string
  readonly x: { readonly label: string }
  readonly y: { readonly label: string }
  readonly series: readonly { readonly x: number[]; readonly y: number[]; readonly color: number }[]
  readonly heatMap: {
    /** Walkers per square metre, row by row from the least x and z. */
    readonly values: Float32Array
    readonly columns: number
    readonly origin: readonly [number, number]
    readonly cellSize: number
    readonly label: string
  }
}

/** The mean density at each place over the ticks that have run since it was made. It is kept outside the world. */
export interface DensityMap {
  /** Walkers per square metre in the cell at a point; 0 outside the map. */
  at(x: number, z: number): number
  toPlot(): DensityPlot
  /** Stops recording. */
  stop(): void
}

const MOST_CELLS = 4_000_000
const WALL_COLOR = 0x8a93a6

/** The box round the ground, or without one, round the walkers. */
export function boundsOfCrowd({ query, position }: Walkers, site: Site): Bounds {
  const places = (): Point[] => Array.from(query.idsInPlace(), (e): Point => [position.x[e], position.z[e]])
  return (
    site.terrain()?.bounds ?? boundsOf(query.count > 0 ? places().filter(([x, z]) => Number.isFinite(x + z)) : [[0, 0]])
  )
}

/** Adds each walker in the lattice to the count of its cell. */
export function countWalkers(
  { query, position }: Walkers,
  lattice: Lattice,
  counts: Float64Array,
  [minY, maxY]: readonly [number, number] = [-Infinity, Infinity],
): void {
  for (const e of query.idsInPlace()) {
    if (position.y[e] < minY || position.y[e] > maxY) continue
    if (lattice.covers(position.x[e], position.z[e])) counts[lattice.cell(position.x[e], position.z[e])]++
  }
}

export function recordDensity(walkers: Walkers, site: Site, options: DensityOptions): DensityMap {
  checkOptions('recordDensity', options, ['cellSize', 'area'])
  const cellSize = checkNumber('recordDensity: "cellSize"', options.cellSize ?? 0.5, { above: 0 })
  const area = options.area ?? site.building?.levels.floors[0].plan.outline
  const region = area && new Region('recordDensity: "area"', area)
  const bounds = region?.bounds ?? boundsOfCrowd(walkers, site)
  const heights = region && !site.awaitsColliders ? measuredHeights(site, region) : ([-Infinity, Infinity] as const)
  const lattice = new Lattice(bounds, cellSize)
  if (lattice.size > MOST_CELLS) {
    throw new MurmuraError(
      `recordDensity would need ${lattice.size} cells, and the limit is ${MOST_CELLS}. Raise "cellSize".`,
    )
  }
  const counts = new Float64Array(lattice.size)
  let ticks = 0
  const densityOf = (count: number): number => count / Math.max(1, ticks) / (cellSize * cellSize)
  return {
    stop: walkers.world.onTick(() => {
      ticks++
      countWalkers(walkers, lattice, counts, heights)
    }),
    at: (x, z) => (lattice.covers(x, z) ? densityOf(counts[lattice.cell(x, z)]) : 0),
    toPlot(): DensityPlot {
      const walls = (site.terrain()?.walls.walls ?? []).filter(
        ({ minY, maxY }) => maxY > heights[0] && minY < heights[1] - 0.1,
      )
      const x = walls.flatMap(({ fromX, toX }) => [fromX, toX, NaN])
      const y = walls.flatMap(({ fromZ, toZ }) => [fromZ, toZ, NaN])
      const { columns, minX, minZ } = lattice
      const values = Float32Array.from(counts, densityOf)
      return {
        title: `Mean density over ${(ticks * walkers.world.dt).toFixed(1)} s`,
        x: { label: 'x (m)' },
        y: { label: 'z (m)' },
        series: walls.length > 0 ? [{ x, y, color: WALL_COLOR }] : [],
        heatMap: { values, columns, origin: [minX, minZ], cellSize, label: 'walkers per square metre' },
      }
    },
  }
}
