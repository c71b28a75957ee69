import TinyQueue from 'tinyqueue'
import { SNUG } from '../generated/walk.generated.ts'
import type { Chart } from './chart.ts'
import { roomFor } from './painting.ts'

/** Overrating what is left makes a search look at far fewer nodes, for a way that is pulled taut afterwards anyway. */
const GREED = 1.25
/** After this many nodes a search asks whether its goal is shut in, and looks at this many more to tell. */
const DOUBT_AFTER = 4096
const LARGEST_PEN = 32_768
/** An entry of the queue is a cost, in steps of 1/16 of a cell, above a node. */
const NODE_SPAN = 0x1000000

/** A* over one chart, along its links and across the corners of open squares. It paints the tiles that it comes to. */
export class ChartSearch {
  readonly chart: Chart
  /** How many nodes all its searches have looked at. */
  effort = 0
  private readonly costs: Float32Array
  private readonly parents: Int32Array
  /** `run` for a node that this search has reached, 1 more once it is settled, and 2 more in the goal's pen. */
  private readonly marks: Uint32Array
  private run = 0

  constructor(chart: Chart) {
    this.chart = chart
    this.costs = new Float32Array(chart.rooms.length)
    this.parents = new Int32Array(chart.rooms.length)
    this.marks = new Uint32Array(chart.rooms.length)
  }

  /** The nodes from one to another or, if that is cut off, to the nearest to it that was found. */
  between(start: number, goal: number): number[] {
    const { chart, costs, parents, marks } = this
    const roomy = roomFor(chart.lattice.cellSize / 2, chart.lattice.cellSize)
    this.run += 3
    const { run } = this
    const open = new TinyQueue<number>([], (left, right) => left - right)
    const offer = (node: number, parent: number, length: number): void => {
      const room = chart.rooms[node]
      const cost = costs[parent] + length * (room >= roomy ? 1 : room >= SNUG ? 1.5 : 5 - (3 * room) / SNUG)
      if (marks[node] === run + 1 || (marks[node] === run && costs[node] <= cost)) return
      marks[node] = run
      costs[node] = cost
      parents[node] = parent
      open.push(Math.floor((cost + GREED * this.estimate(node, goal)) * 16) * NODE_SPAN + node)
    }
    costs[start] = 0
    offer(start, start, 0)
    let nearest = start
    for (let settled = 1; open.length > 0 && nearest !== goal; ) {
      const node = (open.pop() as number) % NODE_SPAN
      if (marks[node] === run + 1) continue
      marks[node] = run + 1
      this.effort++
      if (node === goal || this.estimate(node, goal) < this.estimate(nearest, goal)) nearest = node
      if (++settled === DOUBT_AFTER && this.isShutIn(goal)) break
      this.paintAround(node)
      for (let side = 0; side < 4; side++) {
        const next = this.linked(node, side)
        if (next < 0) continue
        offer(next, node, 1)
        for (let turn = 2; turn < 4 && side < 2; turn++) {
          const corner = this.linked(next, turn)
          const other = this.linked(node, turn)
          if (corner >= 0 && other >= 0 && this.linked(other, side) === corner) offer(corner, node, Math.SQRT2)
        }
      }
    }
    const nodes = [nearest]
    for (let node = nearest; node !== start; node = parents[node]) nodes.push(parents[node])
    return nodes.reverse()
  }

  /** In cells. */
  private estimate(node: number, goal: number): number {
    const { shift, lattice } = this.chart
    const across = Math.abs(((node >> shift) % lattice.columns) - ((goal >> shift) % lattice.columns))
    const down = Math.abs((((node >> shift) / lattice.columns) | 0) - (((goal >> shift) / lattice.columns) | 0))
    return Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down)
  }

  /** The node that a side's link leads to, or -1. */
  private linked(node: number, side: number): number {
    const { links, shift, lattice } = this.chart
    const link = (links[node] >> (4 * side)) & 15
    const offset = (side & 1 ? 1 : -1) * (side & 2 ? lattice.columns : 1)
    return link === 0 ? -1 : (((node >> shift) + offset) << shift) + link - 1
  }

  private paintAround(node: number): void {
    const { chart } = this
    const { columns, rows } = chart.lattice
    const column = (node >> chart.shift) % columns
    const row = ((node >> chart.shift) / columns) | 0
    for (let corner = 0; corner < 4; corner++) {
      const across = corner & 1 ? Math.min(columns - 1, column + 1) : Math.max(0, column - 1)
      chart.paint(chart.tileOf(across, corner & 2 ? Math.min(rows - 1, row + 1) : Math.max(0, row - 1)))
    }
  }

  /** Whether the floor round a goal ends soon, with none of it reached yet. That spares a search of all the rest. */
  private isShutIn(goal: number): boolean {
    const { marks, run } = this
    if (marks[goal] >= run) return false
    const pen = [goal]
    marks[goal] = run + 2
    for (let index = 0; index < pen.length; index++) {
      this.effort += 0.25
      this.paintAround(pen[index])
      for (let side = 0; side < 4; side++) {
        const next = this.linked(pen[index], side)
        if (next < 0 || marks[next] === run + 2) continue
        if (marks[next] >= run || pen.length > LARGEST_PEN) return false
        marks[next] = run + 2
        pen.push(next)
      }
    }
    return true
  }
}
