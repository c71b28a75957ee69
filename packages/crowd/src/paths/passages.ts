import TinyQueue from 'tinyqueue'
import { nextEdge, previousEdge, triangleOf } from '../geometry/delaunay.ts'
import type { Point } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import type { Triangulation } from '../geometry/triangulation.ts'

/** A place, and the triangle that it is in. */
export interface Spot {
  readonly x: number
  readonly z: number
  readonly triangle: number
}

/** A straight part of a shortest way, and the edges that it crosses, each as seen from the triangle that it leaves. */
export interface Leg {
  readonly from: Point
  readonly to: Point
  /** The vertex at its end; -1 for the last leg. */
  readonly corner: number
  readonly edges: readonly number[]
  /** The edges that are crossed in going round that vertex. */
  readonly turn: readonly number[]
}

/** A wedge of sight that leaves a triangle by `edge`, between the rays through two vertices. */
interface Beam {
  readonly edge: number
  readonly right: number
  readonly left: number
  readonly parent: Beam | undefined
}

/** Directions whose angle has a smaller sine are the same. */
const IN_LINE = 1e-7
/** Stands for the start or the goal among the corners. */
const END = -1

function edgesOf(last: Beam | undefined): number[] {
  const edges: number[] = []
  for (let beam = last; beam !== undefined; beam = beam.parent) edges.push(beam.edge)
  return edges.reverse()
}

/**
 * A triangulation as bodies of one width find it, with the edges that they do not fit through shut. Shortest ways are
 * found by A* over the corners, and what each corner sees is worked out when it is first needed.
 */
export class Passages {
  /** For each triangle, a number that it shares with all that can be reached from it. */
  readonly regions: Int32Array
  private readonly mesh: Triangulation
  private readonly width: number
  /** For each vertex that juts out, the edges that start from it on its open side, from right to left. */
  private readonly fans = new Map<number, number[]>()
  private readonly isInFan: Uint8Array
  private readonly sights: (Uint32Array | undefined)[]

  constructor(mesh: Triangulation, width: number) {
    this.mesh = mesh
    this.width = width
    this.regions = new Int32Array(mesh.size).fill(-1)
    this.isInFan = new Uint8Array(mesh.origins.length)
    this.sights = Array.from(mesh.x, () => undefined)
    for (let triangle = 0; triangle < mesh.size; triangle++) if (this.regions[triangle] < 0) this.flood(triangle)
    for (let edge = 0; edge < mesh.origins.length; edge++) if (!this.isOpen(edge)) this.noteFan(edge)
  }

  isOpen(edge: number): boolean {
    return this.mesh.widths[edge] > this.width
  }

  /** The shortest way for a point through the open edges, if there is one. */
  search(start: Spot, goal: Spot): Leg[] | undefined {
    const { mesh } = this
    const { x, z, origins } = mesh
    const from: Point = [start.x, start.z]
    const to: Point = [goal.x, goal.z]
    if (start.triangle === goal.triangle) return [{ from, to, corner: END, edges: [], turn: [] }]
    const firsts = new Map<number, [edge: number, beam: Beam | undefined]>()
    const direct = this.lookFromSpot(start, firsts, goal)
    if (direct !== undefined) return [{ from, to, corner: END, edges: edgesOf(direct), turn: [] }]
    const lasts: typeof firsts = new Map()
    this.lookFromSpot(goal, lasts)
    const corners = this.cornersBetween(start, firsts.keys(), goal, lasts)
    if (corners === undefined) return undefined

    const legs: Leg[] = []
    let [arrival, beam] = firsts.get(corners[0]) as [number, Beam | undefined]
    let edges = edgesOf(beam)
    for (const [index, corner] of corners.entries()) {
      const next = corners[index + 1]
      const entered = arrival
      let departure: number
      let onward: number[]
      if (next === undefined) {
        ;[departure, beam] = lasts.get(corner) as [number, Beam | undefined]
        onward = edgesOf(beam)
          .map((edge) => mesh.twins[edge])
          .reverse()
      } else {
        const seen: typeof firsts = new Map()
        this.lookFromCorner(corner, (edge, by) => origins[edge] === next && seen.set(next, [edge, by]))
        ;[arrival, beam] = seen.get(next) as [number, Beam | undefined]
        onward = edgesOf(beam)
        departure = onward[0] ?? arrival
      }
      const turn = this.turnRound(corner, triangleOf(entered), triangleOf(departure))
      legs.push({ from: legs.at(-1)?.to ?? from, to: [x[corner], z[corner]], corner, edges, turn })
      edges = onward
    }
    return [...legs, { from: legs[legs.length - 1].to, to, corner: END, edges, turn: [] }]
  }

  private cornersBetween(
    start: Spot,
    firsts: Iterable<number>,
    goal: Spot,
    lasts: ReadonlyMap<number, unknown>,
  ): number[] | undefined {
    const { x, z } = this.mesh
    const costs = new Float64Array(x.length).fill(Infinity)
    const parents = new Int32Array(x.length)
    const open = new TinyQueue<{ corner: number; cost: number; bound: number }>([], (a, b) => a.bound - b.bound)
    const offer = (corner: number, parent: number, cost: number): void => {
      if (cost >= costs[corner] - 1e-9) return
      costs[corner] = cost
      parents[corner] = parent
      open.push({ corner, cost, bound: cost + lengthOf(goal.x - x[corner], goal.z - z[corner]) })
    }
    for (const corner of firsts) offer(corner, END, lengthOf(x[corner] - start.x, z[corner] - start.z))
    for (let best = open.pop(); best !== undefined; best = open.pop()) {
      const { corner, cost } = best
      if (cost > costs[corner]) continue
      if (lasts.has(corner)) {
        const corners: number[] = []
        for (let at = corner; at !== END; at = parents[at]) corners.push(at)
        return corners.reverse()
      }
      const sight = this.sightOf(corner)
      for (let at = 0; at < sight.length; at++) {
        offer(sight[at], corner, cost + lengthOf(x[sight[at]] - x[corner], z[sight[at]] - z[corner]))
      }
    }
    return undefined
  }

  private sightOf(corner: number): Uint32Array {
    if (this.sights[corner] === undefined) {
      const seen = new Set<number>()
      this.lookFromCorner(corner, (edge) => seen.add(this.mesh.origins[edge]))
      this.sights[corner] = Uint32Array.from(seen)
    }
    return this.sights[corner]
  }

  /** The edges crossed from one triangle at a corner to another. */
  private turnRound(corner: number, from: number, to: number): number[] {
    const fan = this.fans.get(corner) as number[]
    const [first, last] = [from, to].map((triangle) => fan.findIndex((edge) => triangleOf(edge) === triangle))
    return first < last ? fan.slice(first, last).map(previousEdge) : fan.slice(last + 1, first + 1).reverse()
  }

  private beamThrough(edge: number): Beam {
    const { origins } = this.mesh
    return { edge, right: origins[edge], left: origins[nextEdge(edge)], parent: undefined }
  }

  private lookFromSpot(spot: Spot, seen: Map<number, [number, Beam | undefined]>, goal?: Spot): Beam | undefined {
    const see = (edge: number, beam: Beam | undefined): unknown => seen.set(this.mesh.origins[edge], [edge, beam])
    const edges = [0, 1, 2].map((side) => spot.triangle * 3 + side)
    for (const edge of edges) if (this.isInFan[edge]) see(edge, undefined)
    const beams = edges.map((edge) => this.beamThrough(edge))
    return this.look(spot.x, spot.z, beams, see, goal)
  }

  private lookFromCorner(corner: number, see: (edge: number, beam: Beam | undefined) => unknown): void {
    const fan = this.fans.get(corner) as number[]
    for (const edge of fan) {
      if (this.isInFan[nextEdge(edge)]) see(nextEdge(edge), undefined)
      if (this.isInFan[previousEdge(edge)]) see(previousEdge(edge), undefined)
    }
    const beams = fan.map((edge) => this.beamThrough(nextEdge(edge)))
    this.look(this.mesh.x[corner], this.mesh.z[corner], beams, see)
  }

  /** Follows beams from an eye, calling `see` with an edge from each corner in them. Returns the one that finds `goal`. */
  private look(
    eyeX: number,
    eyeZ: number,
    beams: Beam[],
    see: (edge: number, beam: Beam) => unknown,
    goal?: Spot,
  ): Beam | undefined {
    const { x, z, origins, twins } = this.mesh
    /** 1 if a place is left of the ray through a vertex, -1 if right, and 0 if on it. */
    const sideOfRay = (vertex: number, placeX: number, placeZ: number): number => {
      const rayX = x[vertex] - eyeX
      const rayZ = z[vertex] - eyeZ
      const cross = rayX * (placeZ - eyeZ) - rayZ * (placeX - eyeX)
      const dot = rayX * (placeX - eyeX) + rayZ * (placeZ - eyeZ)
      return Math.abs(cross) <= IN_LINE * dot ? 0 : Math.sign(cross)
    }
    for (let beam = beams.pop(); beam !== undefined; beam = beams.pop()) {
      const { edge, right, left } = beam
      if (!this.isOpen(edge)) continue
      const entry = twins[edge]
      if (triangleOf(entry) === goal?.triangle) {
        if (sideOfRay(right, goal.x, goal.z) >= 0 && sideOfRay(left, goal.x, goal.z) <= 0) return beam
      }
      const fromApex = previousEdge(entry)
      const apex = origins[fromApex]
      const ofRight = sideOfRay(right, x[apex], z[apex])
      const ofLeft = sideOfRay(left, x[apex], z[apex])
      if (ofRight >= 0 && ofLeft <= 0 && this.isInFan[fromApex]) see(fromApex, beam)
      if (ofRight > 0) beams.push({ edge: nextEdge(entry), right, left: ofLeft < 0 ? apex : left, parent: beam })
      if (ofLeft < 0) beams.push({ edge: fromApex, right: ofRight > 0 ? apex : right, left, parent: beam })
    }
    return undefined
  }

  private flood(first: number): void {
    const { regions } = this
    const reached = [first]
    regions[first] = first
    for (const triangle of reached) {
      for (let edge = triangle * 3; edge < triangle * 3 + 3; edge++) {
        const beyond = triangleOf(this.mesh.twins[edge])
        if (!this.isOpen(edge) || regions[beyond] >= 0) continue
        regions[beyond] = first
        reached.push(beyond)
      }
    }
  }

  /** Sweeps left from a shut edge round its vertex to the next shut one. Past half a turn, the vertex juts out. */
  private noteFan(first: number): void {
    const { x, z, origins, twins } = this.mesh
    const vertex = origins[first]
    const rayX = x[origins[nextEdge(first)]] - x[vertex]
    const rayZ = z[origins[nextEdge(first)]] - z[vertex]
    const fan = [first]
    let juts = false
    for (const edge of fan) {
      const spoke = previousEdge(edge)
      const spokeX = x[origins[spoke]] - x[vertex]
      const spokeZ = z[origins[spoke]] - z[vertex]
      juts ||= rayX * spokeZ - rayZ * spokeX < -(IN_LINE / 100) * Math.abs(rayX * spokeX + rayZ * spokeZ)
      if (this.isOpen(spoke)) fan.push(twins[spoke])
    }
    if (!juts) return
    this.fans.set(vertex, fan)
    for (const edge of fan) this.isInFan[edge] = 1
  }
}
