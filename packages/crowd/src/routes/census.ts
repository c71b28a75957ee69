import { resource } from '@murmura/ecs-core'
import { ticksIn } from '@murmura/ecs-core/base'
import { BORDER } from '../generated/walk.generated.ts'
import { Lattice } from '../geometry/lattice.ts'
import type { Terrain } from '../ground/terrain.ts'
import type { Walkers } from '../walkers.ts'
import type { FlowField } from './flow-field.ts'

/** The side of the cells in which walkers are counted. */
const COUNTING_CELL = 2

/** For each field with a density cost that is being followed: the last count of walkers, and the tick it lasts until. */
export const Censuses = resource('CrowdCensuses', { byField: new Map<string, { until: number; counts: Uint8Array }>() })

function countingLattice(terrain: Terrain): Lattice {
  return new Lattice(terrain.bounds, COUNTING_CELL, 1)
}

/** A field's count of walkers. One that has to be taken now lasts only if it is to be kept. Each floor of a building has its own. */
export function censusOf(
  field: FlowField,
  walkers: Walkers,
  terrain: Terrain,
  keep: boolean,
  floor?: number,
): Uint8Array {
  const { world, position, query, course } = walkers
  const key = floor === undefined ? field.name : `${field.name} (floor ${floor})`
  const { byField } = world.resource(Censuses)
  const lattice = countingLattice(terrain)
  const kept = byField.get(key)?.counts
  if (kept?.length === lattice.size) return kept
  const counts = new Uint8Array(lattice.size)
  for (const e of query.idsInPlace()) {
    if (floor !== undefined && course.level[e] !== floor) continue
    const cell = lattice.cell(position.x[e], position.z[e])
    counts[cell] = Math.min(255, counts[cell] + 1)
  }
  if (keep) byField.set(key, { until: world.tick + ticksIn(field.refresh, world.dt), counts })
  return counts
}

/** Adds to the cost of each open cell a blend of the counts of the four counting cells about it. */
export function addDensity(
  costs: Float32Array,
  { lattice, terrain }: { lattice: Lattice; terrain: Terrain },
  counts: Uint8Array,
  densityCost: number,
): void {
  const coarse = countingLattice(terrain)
  const perWalker = densityCost / (COUNTING_CELL * COUNTING_CELL)
  const between = (at: number, share: number): number => counts[at] + (counts[at + 1] - counts[at]) * share
  for (let row = BORDER; row < lattice.rows - BORDER; row++) {
    const down = Math.min(
      (lattice.centreZ(row * lattice.columns) - coarse.minZ) / COUNTING_CELL - 0.5,
      coarse.rows - 1.001,
    )
    for (let column = BORDER; column < lattice.columns - BORDER; column++) {
      const cell = row * lattice.columns + column
      if (costs[cell] <= 0) continue
      const across = Math.min((lattice.centreX(column) - coarse.minX) / COUNTING_CELL - 0.5, coarse.columns - 1.001)
      const first = Math.floor(down) * coarse.columns + Math.floor(across)
      const upper = between(first, across - Math.floor(across))
      const lower = between(first + coarse.columns, across - Math.floor(across))
      costs[cell] += perWalker * (upper + (lower - upper) * (down - Math.floor(down)))
    }
  }
}
