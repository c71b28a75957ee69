import type { KitMemory } from '@murmura/ecs-core/kit'
import { FieldNode, FlowGrid, Mark, Post, Signpost, Wall } from '../generated/walk.generated.ts'
import type { Polygon, Region } from '../geometry/polygon.ts'
import { StructsByCell, type WallsByCell } from '../solver/ground-tables.ts'
import type { WalkKernel } from '../solver/solver.ts'
import { addDensity } from './census.ts'
import { type DeadEnd, priceDeadEnds } from './dead-ends.ts'
import type { Destination, Spot } from './destination.ts'
import { type FieldFloor, WALL_COST_RANGE } from './field-floor.ts'
import { placeGoals } from './field-goals.ts'
import { destinationsOf, type FlowField } from './flow-field.ts'

const BLOCKED = 0
const GOAL = -1
const PURPOSE = 'a flow field'

/** The work space for settling fields, which a world's fields share. */
export class Marcher {
  readonly memory: KitMemory
  readonly kernel: WalkKernel
  costs: Float32Array = new Float32Array(0)
  marks: Uint8Array = new Uint8Array(0)
  heap: Float64Array = new Float64Array(0)

  constructor(memory: KitMemory, kernel: WalkKernel) {
    this.memory = memory
    this.kernel = kernel
  }

  reserve(nodes: number, spare: number): void {
    this.costs = this.memory.atLeast(this.costs, nodes, PURPOSE)
    this.marks = this.memory.atLeast(this.marks, nodes, PURPOSE)
    // A node is queued once as an end or over a link, and once for each edge to a cell that settles before it.
    this.heap = this.memory.atLeast(this.heap, 3 * nodes + spare + 2, PURPOSE)
  }
}

/** A grid's share of a world's memory, which is never given back, and so is handed on when the grid is dropped. */
export class GridMemory {
  readonly record: FlowGrid
  readonly obstacles: WallsByCell
  nodes: Float32Array = new Float32Array(0)
  readonly posts: Post
  /** For a field in a building. */
  floors: Uint32Array = new Uint32Array(0)
  readonly signposts: Signpost

  constructor(memory: KitMemory) {
    this.record = new FlowGrid(memory)
    this.posts = new Post(memory)
    this.signposts = new Signpost(memory)
    this.obstacles = new StructsByCell(memory, new Wall(memory))
  }
}

/** What a field has on one floor of a building. A strip is a goal only while it has a price. */
export interface FloorShare {
  readonly goals: readonly Destination[]
  readonly strips: readonly Destination[]
  readonly zones: readonly { readonly region: Region; readonly speed: number; readonly cost: number }[]
}

/** One flow field over one floor. Its nodes are the cells, and then the posts in the order of their cells. */
export class FieldGrid {
  readonly floor: FieldFloor
  readonly memory: GridMemory
  private readonly field: FlowField
  private readonly marcher: Marcher
  private readonly posts: readonly (Spot & { cell: number; goal: number })[]
  private readonly stripNodes: readonly number[][]
  private readonly outlines: readonly Polygon[]
  private settledPrices: readonly number[] = []
  private readonly emptyCosts: Float32Array
  private readonly marks: Uint8Array
  private deadEnds: DeadEnd[] | undefined = undefined
  private settledCounts: Uint8Array | undefined = undefined

  constructor(field: FlowField, floor: FieldFloor, marcher: Marcher, takeMemory: () => GridMemory, share?: FloorShare) {
    const { goals: destinations = destinationsOf(field), strips = [], zones = [] } = share ?? {}
    const { lattice, obstacles, clearances, linkRange } = floor
    this.field = field
    this.floor = floor
    this.marcher = marcher
    this.marks = floor.marks.slice()
    const goals = placeGoals(destinations, floor, this.marks)
    // Nobody arrives in a strip, so it leaves no marks.
    const ends = [goals, ...strips.map((strip) => placeGoals([strip], floor, floor.marks.slice()))]
    for (const post of ends.flatMap((end) => end.posts)) floor.markPost(this.marks, post)
    this.posts = [...ends.map((end) => end.posts), floor.posts]
      .flatMap((posts, goal) => posts.map((post) => ({ ...post, cell: lattice.cell(post.x, post.z), goal })))
      .sort((left, right) => left.cell - right.cell)
    this.stripNodes = ends.slice(1).map((end) => [...end.cells])
    this.outlines = (destinations.length > 0 ? destinations : strips).map(({ region }) => region.polygon)

    const costs = new Float32Array(lattice.size + this.posts.length)
    for (let cell = 0; cell < clearances.length; cell++) costs[cell] = this.costAt(clearances[cell])
    for (const { region, speed, cost } of zones) {
      lattice.visitBox(region.bounds, (cell) => {
        if (costs[cell] > 0 && region.contains(lattice.centreX(cell), lattice.centreZ(cell)))
          costs[cell] = costs[cell] / speed + cost
      })
    }
    for (const cell of goals.cells) costs[cell] = GOAL
    this.emptyCosts = costs
    this.memory = takeMemory()
    this.memory.nodes = marcher.memory.atLeast(this.memory.nodes, (costs.length * FieldNode.bytes) / 4, PURPOSE)
    const { nodes, posts } = this.memory
    posts.reserve(this.posts.length)
    for (const [index, { x, z, cell, clearance, goal }] of this.posts.entries()) {
      posts.at(index).write({ x, z, cell })
      costs[lattice.size + index] = goal === 0 ? GOAL : this.costAt(clearance)
      this.stripNodes[goal - 1]?.push(lattice.size + index)
    }
    const { minX, minZ, cellSize, columns, rows } = lattice
    this.memory.record.write({
      ...{ minX, minZ, cellSize, columns, rows, nodes, linkRange, sight: obstacles.reach },
      posts: posts.at(0).address,
      postCount: this.posts.length,
      obstacles: this.memory.obstacles.load(obstacles.walls, obstacles.lattice, obstacles.lists),
    })
  }

  /** Settles the nodes, unless they were last settled for the same counts of walkers and prices of strips. */
  settle(counts: Uint8Array | undefined, prices: readonly number[] = []): void {
    if (prices.some((price, strip) => price !== this.settledPrices[strip])) this.deadEnds = undefined
    const sameCounts = counts?.every((count, cell) => count === this.settledCounts?.[cell]) ?? true
    if (this.deadEnds !== undefined && sameCounts) return
    const { marcher, floor, emptyCosts } = this
    const { kernel } = marcher
    const { record } = this.memory
    const spare = this.posts.length === 0 ? 0 : (emptyCosts.length >> 2) + 16 * this.posts.length
    marcher.reserve(emptyCosts.length, spare)
    const { costs, marks } = marcher
    costs.set(emptyCosts)
    marks.set(this.marks)
    if (counts !== undefined) addDensity(costs, floor, counts, this.field.densityCost)
    for (const [strip, price] of prices.entries()) {
      if (price < Infinity) for (const node of this.stripNodes[strip]) if (costs[node] > 0) costs[node] = GOAL - price
    }
    kernel.settleField(record.update({ costs, marks, heap: marcher.heap, spare }).address)
    this.deadEnds ??= priceDeadEnds(this.edgeOfCutOff(), this.outlines)
    marcher.reserve(emptyCosts.length, spare + this.deadEnds.length)
    record.heap = marcher.heap
    for (const [queued, { node, cost }] of this.deadEnds.entries()) kernel.queueNode(record.address, queued, cost, node)
    kernel.finishField(record.address, this.deadEnds.length)
    floor.slants.straighten(this.memory.nodes)
    this.settledCounts = counts?.slice()
    this.settledPrices = prices
  }

  /** The travel cost from the nearest node in sight of a point; infinite if there is none or it is cut off. */
  travelCost(x: number, z: number): number {
    const { nodes, record } = this.memory
    const node = this.floor.lattice.covers(x, z) ? this.marcher.kernel.nearestNode(record.address, x, z) : -1
    if (node < 0) return Infinity
    const marks = new Uint8Array(nodes.buffer, nodes.byteOffset + node * 8 + 4, 1)[0]
    return marks & Mark.cutOff ? Infinity : nodes[node * 2]
  }

  private costAt(clearance: number): number {
    if (clearance < 0) return BLOCKED
    const { wallCost } = this.field
    const spare = Math.max(0, clearance - this.floor.gauge.clearance)
    return 1 + Math.max(0, wallCost - spare * Math.max(0.5, wallCost / WALL_COST_RANGE))
  }

  /** The unsettled nodes that are near a wall and have room for a body. A niche has none, and so stays blocked. */
  private edgeOfCutOff(): Map<number, Spot> {
    const { lattice, clearances, cramped, gauge } = this.floor
    const { nodes } = this.memory
    const inner = Math.max(cramped, gauge.clearance) + 1.5 * lattice.cellSize
    const edge = new Map<number, Spot>()
    for (let cell = 0; cell < clearances.length; cell++) {
      const clearance = clearances[cell]
      if (nodes[cell * 2] !== Infinity || clearance <= cramped || clearance > inner) continue
      edge.set(cell, { x: lattice.centreX(cell), z: lattice.centreZ(cell), clearance })
    }
    for (const [index, post] of this.posts.entries()) {
      const node = lattice.size + index
      if (nodes[node * 2] === Infinity && post.clearance > cramped) edge.set(node, post)
    }
    return edge
  }
}
