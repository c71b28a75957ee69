import { MurmuraError } from '@murmura/ecs-core'
import type { KitMemory } from '@murmura/ecs-core/kit'
import { Lattice } from '../geometry/lattice.ts'
import { closedDoorsOf, type Terrain } from '../ground/terrain.ts'
import type { WalkKernel } from '../solver/solver.ts'
import { Blocks } from './blocks.ts'
import { Chart, shiftFor } from './chart.ts'
import type { Recipe } from './recipe.ts'
import { Search, SearchRecords } from './search.ts'

const MOST_NODES = 16_000_000
/** Searches that nothing needs are kept for a rollback: so many of them, for so many ticks. */
const MOST_IDLE = 4
const KEPT_TICKS = 60

/** One world's searches, by the digests of their recipes. This is only a cache: any of them can be made again. */
export class Searches {
  private readonly memory: KitMemory
  private readonly kernel: WalkKernel
  private readonly blocks: Blocks
  private readonly byDigest = new Map<string, Search>()
  private readonly charts = new Map<string, Chart>()
  private readonly spareRecords: SearchRecords[] = []
  private terrain: Terrain | undefined = undefined

  constructor(memory: KitMemory, kernel: WalkKernel) {
    this.memory = memory
    this.kernel = kernel
    this.blocks = new Blocks(memory)
  }

  /** How many nodes a recipe's chart has. `place` starts the error if that is too many. */
  static nodesOf(
    place: string,
    terrain: Terrain | undefined,
    { bounds, cellSize }: Pick<Recipe, 'bounds' | 'cellSize'>,
  ): number {
    const nodes = new Lattice(bounds, cellSize).size * (1 << shiftFor(terrain))
    if (nodes <= MOST_NODES) return nodes
    throw new MurmuraError(`${place} would have ${nodes} cells, and the limit is ${MOST_NODES}. Raise "cellSize".`)
  }

  /** A recipe's search, after an even share of the work that is left for so many calls. With 1, it is done. */
  advance(terrain: Terrain | undefined, recipe: Recipe, calls: number): Search {
    if (terrain !== this.terrain) this.drop(() => true)
    this.terrain = terrain
    const search = this.byDigest.get(recipe.digest) ?? this.start(recipe)
    search.idleTicks = 0
    search.work(calls)
    return search
  }

  /** Gives back the memory of searches that have not been asked for. Call it once a tick, before asking. */
  age(): void {
    if (this.byDigest.size === 0) return
    let idle = 0
    for (const search of this.byDigest.values()) if (search.idleTicks++ > 0) idle++
    if (idle > 0) this.drop(({ idleTicks }) => idleTicks > KEPT_TICKS || (idleTicks > 1 && idle-- > MOST_IDLE))
  }

  private start(recipe: Recipe): Search {
    const { terrain, blocks } = this
    const { bounds, cellSize, radius } = recipe
    const key = `${radius} ${cellSize} ${bounds.minX} ${bounds.minZ} ${bounds.maxX} ${bounds.maxZ}`
    const chart =
      this.charts.get(key) ?? new Chart(terrain, bounds, cellSize, radius, (type, length) => blocks.take(type, length))
    this.charts.set(key, chart)
    this.drop((other) => !other.isDone && other.chart === chart, chart)
    const records = this.spareRecords.pop() ?? new SearchRecords(this.memory)
    const search = new Search(recipe, closedDoorsOf(terrain, recipe.closedDoors), chart, records, blocks, this.kernel)
    this.byDigest.set(recipe.digest, search)
    return search
  }

  /** Drops some searches, oldest first, and the charts that then have none. */
  private drop(isDropped: (search: Search) => boolean, keptChart?: Chart): void {
    const before = this.byDigest.size
    for (const [digest, search] of this.byDigest) {
      if (!isDropped(search)) continue
      search.dispose()
      this.spareRecords.push(search.records)
      this.byDigest.delete(digest)
    }
    if (this.byDigest.size === before) return
    const used = new Set(Array.from(this.byDigest.values(), ({ chart }) => chart))
    for (const [key, chart] of this.charts) {
      if (used.has(chart) || chart === keptChart) continue
      this.blocks.giveBack(chart.links, chart.rooms, chart.heights)
      this.charts.delete(key)
    }
  }
}
