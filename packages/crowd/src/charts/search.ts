import type { KitMemory } from '@murmura/ecs-core/kit'
import { BUCKETS, Footprint, Search as Header, Segment, SNUG } from '../generated/walk.generated.ts'
import type { Wall } from '../ground/walls.ts'
import type { WalkKernel } from '../solver/solver.ts'
import type { Blocks } from './blocks.ts'
import type { Chart } from './chart.ts'
import { roomFor, roomRange } from './painting.ts'
import { blankSource, countOf, type Recipe, unpack } from './recipe.ts'

/** A search is done in steps of about equal cost. */
const NODES_PER_STEP = 1024
const TILES_PER_STEP = 4
const SOURCES_PER_STEP = 128
const CLEARED_PER_STEP = 128 * 1024
/** What a metre costs on top of 1 where a body just fits, which keeps ways off corners, and where it is all in a wall. */
const SNUG_COST = 0.5
const SQUEEZED_COST = 3

/** The work of a search, in nodes. It decides on which tick the search is due, so it must not depend on what is cached. */
export function effortOf(nodes: number, { sources }: Recipe): number {
  return nodes + (countOf(sources) * NODES_PER_STEP) / SOURCES_PER_STEP
}

/** The kernels' records of one search. They are handed on to the next. */
export class SearchRecords {
  readonly header: Header
  readonly sources: Footprint
  readonly segments: Segment

  constructor(memory: KitMemory) {
    this.header = new Header(memory)
    this.sources = new Footprint(memory)
    this.segments = new Segment(memory)
  }
}

function fillCosts(costs: Float32Array, { cellSize, wallCost }: Recipe): void {
  for (let room = 0; room < costs.length; room++) {
    const spare = (Math.max(0, room - SNUG) / (costs.length - 1 - SNUG)) * roomRange(cellSize)
    const squeeze = SNUG_COST * Math.max(0, 1 - spare / cellSize) + SQUEEZED_COST * Math.max(0, 1 - room / SNUG)
    costs[room] = 1 + squeeze + Math.max(0, wallCost - spare * Math.max(0.5, wallCost))
  }
}

/** The way from every node of a chart to the nearest of some sources. While it is under way, it has the chart to itself. */
export class Search {
  readonly chart: Chart
  readonly records: SearchRecords
  readonly ways: Int32Array
  /** For how many ticks nothing has needed it. */
  idleTicks = 0
  private readonly blocks: Blocks
  private readonly travels: Float32Array
  private readonly owners: Uint32Array
  private readonly starts: Uint32Array
  private readonly costs: Float32Array
  private readonly counts: Uint8Array
  private readonly buckets: Uint32Array
  private heap: Float64Array | undefined
  private readonly steps: Iterator<void>
  private stepsLeft: number

  constructor(
    recipe: Recipe,
    closedDoors: readonly Wall[],
    chart: Chart,
    records: SearchRecords,
    blocks: Blocks,
    kernel: WalkKernel,
  ) {
    const { lattice, shift, links, rooms, heights, radius } = chart
    const { minX, minZ, cellSize, columns, rows } = lattice
    const sourceCount = countOf(recipe.sources)
    this.chart = chart
    this.records = records
    this.blocks = blocks
    this.ways = blocks.take(Int32Array, rooms.length)
    this.travels = blocks.take(Float32Array, rooms.length)
    this.owners = blocks.take(Uint32Array, rooms.length)
    this.starts = blocks.take(Uint32Array, chart.tiles.size + 1)
    this.costs = blocks.take(Float32Array, 256)
    this.counts = blocks.take(Uint8Array, recipe.counts.length)
    this.buckets = blocks.take(Uint32Array, BUCKETS).fill(0)
    // A node is queued once by a link, and once from across a wall.
    this.heap = blocks.take(Float64Array, 2 * rooms.length + 2)
    this.counts.set(recipe.counts)
    fillCosts(this.costs, recipe)
    records.sources.reserve(sourceCount)
    for (let index = 0; index < sourceCount; index++) unpack(recipe.sources, index, records.sources.at(index))
    const obstacles = Array.from({ length: countOf(recipe.obstacles) }, (_, at) =>
      unpack(recipe.obstacles, at, blankSource()),
    )
    chart.show(obstacles, closedDoors)
    const { ways, travels, owners, starts, costs, heap } = this
    const countingSide = cellSize * (1 << recipe.countShift)
    records.header.write({
      ...{ minX, minZ, cellSize, cellsPerMetre: 1 / cellSize, columns, rows, shift, radius },
      ...{ links, rooms, heights, ways, travels, owners, starts, costs, heap, queued: 0, segments: 0 },
      ...{ buckets: this.buckets, bucketed: 0, cursor: 0 },
      inset: chart.terrain?.inset ?? 0,
      walledUpTo: roomFor(0.75 * cellSize, cellSize),
      counts: recipe.counts.length > 0 ? this.counts : 0,
      countShift: recipe.countShift,
      costPerWalker: recipe.densityCost / (countingSide * countingSide),
      sources: records.sources.at(0).address,
    })
    const unpainted = chart.segments.flatMap((segments, tile) => (segments === undefined ? [tile] : []))
    const chores = unpainted.length / TILES_PER_STEP + rooms.length / CLEARED_PER_STEP
    this.stepsLeft = Math.ceil(effortOf(rooms.length, recipe) / NODES_PER_STEP + chores)
    this.steps = this.run(unpainted, sourceCount, kernel)
  }

  get isDone(): boolean {
    return this.heap === undefined
  }

  /** Does an even share of what is left, so as to be done after so many calls. */
  work(calls: number): void {
    for (let steps = calls > 1 ? Math.ceil(this.stepsLeft / calls) : Infinity; steps > 0 && !this.isDone; steps--) {
      this.stepsLeft = Math.max(1, this.stepsLeft - 1)
      this.steps.next()
    }
  }

  dispose(): void {
    this.blocks.giveBack(this.ways, this.travels, this.owners, this.starts, this.costs, this.counts, this.buckets)
    this.dropHeap()
  }

  private dropHeap(): void {
    if (this.heap !== undefined) this.blocks.giveBack(this.heap)
    this.heap = undefined
  }

  private *run(unpainted: readonly number[], sourceCount: number, kernel: WalkKernel): Iterator<void> {
    const { address } = this.records.header
    for (const [index, tile] of unpainted.entries()) {
      this.chart.paint(tile)
      if (index % TILES_PER_STEP === 0) yield
    }
    this.copySegments()
    for (let first = 0; first < this.ways.length; first += CLEARED_PER_STEP) {
      kernel.clearNodes(address, first, Math.min(this.ways.length, first + CLEARED_PER_STEP))
      yield
    }
    for (let first = 0; first < sourceCount; first += SOURCES_PER_STEP) {
      kernel.seedSources(address, first, Math.min(sourceCount, first + SOURCES_PER_STEP))
      yield
    }
    kernel.queueSeeds(address)
    while (kernel.marchOn(address, NODES_PER_STEP) > 0) yield
    this.dropHeap()
  }

  /** Walkers go on using this search while the chart is repainted for the next. */
  private copySegments(): void {
    const { header, segments: record } = this.records
    const tiles = this.chart.segments
    record.reserve(tiles.reduce((sum, segments) => sum + (segments?.length ?? 0), 0))
    header.segments = record.address
    let count = 0
    for (let tile = 0; tile < tiles.length; tile++) {
      this.starts[tile] = count
      for (const { fromX, fromZ, toX, toZ, minY, maxY, berth } of tiles[tile] ?? []) {
        record.at(count++)
        record.fromX = fromX
        record.fromZ = fromZ
        record.toX = toX
        record.toZ = toZ
        record.minY = minY
        record.maxY = maxY
        record.berth = berth
      }
    }
    this.starts[tiles.length] = count
  }
}
