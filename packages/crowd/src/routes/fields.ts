import { MurmuraError, resource } from '@murmura/ecs-core'
import { ticksIn } from '@murmura/ecs-core/internal'
import type { Site } from '../ground/site.ts'
import type { Terrain } from '../ground/terrain.ts'
import type { WalkKernel } from '../solver/solver.ts'
import type { Walkers } from '../walkers.ts'
import { countingLattice, FieldGrid, Marcher } from './field-grid.ts'
import type { FlowField } from './flow-field.ts'

/** For each field with a density cost that is being followed: the last count of walkers, and the tick it lasts until. */
export const Censuses = resource('CrowdCensuses', { byField: new Map<string, { until: number; counts: Uint8Array }>() })

/** One world's flow fields. Their cells follow from the ground, the doors and the censuses, and so are not saved. */
export class Fields {
  readonly grids = new Map<FlowField, FieldGrid>()
  private readonly walkers: Walkers
  private readonly site: Site
  private readonly marcher: Marcher
  private readonly censuses: typeof Censuses.initial

  constructor(walkers: Walkers, site: Site, kernel: WalkKernel) {
    this.walkers = walkers
    this.site = site
    this.marcher = new Marcher(walkers.engine.memory, kernel)
    this.censuses = walkers.world.resource(Censuses)
  }

  /** Drops the censuses that are out of date, and says whether there were any. */
  expire(): boolean {
    const { byField } = this.censuses
    const before = byField.size
    for (const [name, { until }] of byField) if (this.walkers.world.tick >= until) byField.delete(name)
    return byField.size < before
  }

  /** A field's settled cells. Unless it is `followed`, a census that has to be taken is not kept. */
  settled(field: FlowField, followed: boolean): FieldGrid {
    const terrain = this.site.terrain()
    if (terrain === undefined) {
      throw new MurmuraError(
        `Flow field "${field.name}" needs a ground. Give crowd({ ground }) a floor plan or a mesh.`,
      )
    }
    let grid = this.grids.get(field)
    if (grid?.terrain !== terrain) grid = new FieldGrid(field, terrain, this.marcher, grid)
    this.grids.set(field, grid)
    grid.settle(this.site.doors.closed, field.densityCost > 0 ? this.census(field, terrain, followed) : undefined)
    return grid
  }

  private census(field: FlowField, terrain: Terrain, keep: boolean): Uint8Array {
    const { world, position, query } = this.walkers
    const lattice = countingLattice(terrain)
    const kept = this.censuses.byField.get(field.name)?.counts
    if (kept?.length === lattice.size) return kept
    const counts = new Uint8Array(lattice.size)
    for (const e of query.idsInPlace()) {
      const cell = lattice.cell(position.x[e], position.z[e])
      counts[cell] = Math.min(255, counts[cell] + 1)
    }
    if (keep) this.censuses.byField.set(field.name, { until: world.tick + ticksIn(field.refresh, world.dt), counts })
    return counts
  }
}
