import { nextEdge } from '../geometry/delaunay.ts'
import type { Point } from '../geometry/polygon.ts'
import { lengthOf, sideOf } from '../geometry/segment.ts'
import type { Triangulation } from '../geometry/triangulation.ts'
import type { Leg } from './passages.ts'
import { type Traveller, WIDEST_BERTH } from './way.ts'

/** A disc that a string passes, with `room` as in `Bend`. */
export interface Peg {
  readonly x: number
  readonly z: number
  readonly room: number
  /** How much wider than the body the gap beside it is. */
  readonly spare: number
  /** The first and last of the legs that it is beside. */
  readonly firstLeg: number
  readonly lastLeg: number
}

/** A unit vector on the ground. */
export interface Heading {
  x: number
  z: number
}

/** Sets `out` to the direction of a line that passes a place at an offset `room` further to its left than its origin. */
export function tangent(out: Heading, toX: number, toZ: number, room: number): Heading {
  const distance = lengthOf(toX, toZ) || 1
  const sine = Math.min(1, Math.max(-1, room / distance))
  const cosine = Math.sqrt(1 - sine * sine)
  out.x = (toX * cosine + toZ * sine) / distance
  out.z = (toZ * cosine - toX * sine) / distance
  return out
}

function headingBetween(from: Peg, to: Peg): Heading {
  return tangent({ x: 0, z: 0 }, to.x - from.x, to.z - from.z, to.room - from.room)
}

/**
 * How wide a way is at each end of the edges that it crosses. It widens only by degrees along a wall, or the disc of a
 * peg beside a door would swallow that of the jamb, and the string would slip through the wall.
 */
function gapsAlong({ x, z, origins, widths }: Triangulation, edges: readonly number[]): Map<number, number> {
  const gaps = new Map<number, number>()
  for (const side of [edges.map((edge) => origins[edge]), edges.map((edge) => origins[nextEdge(edge)])]) {
    for (const step of [1, -1]) {
      let gap = Infinity
      for (let at = step > 0 ? 0 : side.length - 1, last = side[at]; at >= 0 && at < side.length; at += step) {
        const vertex = side[at]
        gap += lengthOf(x[vertex] - x[last], z[vertex] - z[last])
        gap = Math.min(gap, widths[edges[at]], gaps.get(vertex) ?? Infinity)
        gaps.set(vertex, gap)
        last = vertex
      }
    }
  }
  return gaps
}

/** The ends of the edges that a way crosses as pegs, by leg, and those at which the legs meet. */
function pegsBeside(mesh: Triangulation, legs: readonly Leg[], { radius, berth }: Traveller): [Peg[][], Peg[]] {
  const { x, z, origins } = mesh
  const ends = [legs[0].from, legs[legs.length - 1].to]
  const gaps = gapsAlong(
    mesh,
    legs.flatMap(({ edges, turn }) => [...edges, ...turn]),
  )
  const pegAt = (vertex: number, side: number, firstLeg: number, lastLeg: number): Peg => {
    const spare = (gaps.get(vertex) ?? 2 * radius) - 2 * radius
    const beforeEnds = Math.min(...ends.map((end) => lengthOf(end[0] - x[vertex], end[1] - z[vertex]))) - radius
    // The pegs on both sides of a gap may take their half.
    const extra = Math.max(0, Math.min(berth * Math.min(WIDEST_BERTH, spare / 2), beforeEnds * 0.9))
    return { x: x[vertex], z: z[vertex], room: side * (radius + extra), spare, firstLeg, lastLeg }
  }
  const corners = legs.slice(0, -1).map(({ from, to, corner, edges, turn }, index) => {
    const touching = [...turn, ...edges.toReversed(), ...legs[index + 1].edges].find(
      (edge) => origins[edge] === corner || origins[nextEdge(edge)] === corner,
    )
    const turnsLeft = sideOf(...from, ...to, ...legs[index + 1].to) > 0
    return pegAt(corner, (touching === undefined ? turnsLeft : origins[touching] !== corner) ? 1 : -1, index, index + 1)
  })
  const beside = legs.map(({ from, to, edges, turn, corner }, index) => {
    const pegs = new Map<number, Peg>()
    for (const edge of [...(legs[index - 1]?.turn ?? []), ...edges, ...turn]) {
      for (const side of [-1, 1]) {
        const vertex = origins[side < 0 ? edge : nextEdge(edge)]
        if (vertex === corner || vertex === legs[index - 1]?.corner || pegs.has(vertex)) continue
        const offset = sideOf(...from, ...to, x[vertex], z[vertex]) / lengthOf(to[0] - from[0], to[1] - from[1])
        if (side * offset > -1e-3) pegs.set(vertex, pegAt(vertex, side, index, index))
      }
    }
    return [...pegs.values()]
  })
  return [beside, corners]
}

/** The peg that the string between two others cuts deepest into. */
function deepestCut(from: Peg, to: Peg, beside: readonly (readonly Peg[])[], used: ReadonlySet<Peg>): Peg | undefined {
  const { x, z } = headingBetween(from, to)
  const length = (to.x - from.x) * x + (to.z - from.z) * z
  let deepest: Peg | undefined
  let most = 1e-6
  for (let leg = from.lastLeg; leg <= to.firstLeg; leg++) {
    for (const peg of beside[leg]) {
      const along = (peg.x - from.x) * x + (peg.z - from.z) * z
      const offset = (peg.z - from.z) * x - (peg.x - from.x) * z + from.room
      const depth = (peg.room - offset) * Math.sign(peg.room)
      if (along > 0 && along < length && depth > most && !used.has(peg)) [deepest, most] = [peg, depth]
    }
  }
  return deepest
}

/** Whether a string would come away from a peg. */
function isSlack(before: Peg, peg: Peg, after: Peg): boolean {
  const isInside = (other: Peg): boolean =>
    lengthOf(other.x - peg.x, other.z - peg.z) <= (other.room - peg.room) * Math.sign(peg.room)
  if (isInside(before) || isInside(after)) return true
  const [into, onward] = [headingBetween(before, peg), headingBetween(peg, after)]
  return (into.x * onward.z - into.z * onward.x) * peg.room < 0 && into.x * onward.x + into.z * onward.z > 0
}

/** Turns the way of a point into that of a body, which keeps its distance. Returns the start, the pegs and the end. */
export function pullTaut(mesh: Triangulation, legs: readonly Leg[], traveller: Traveller): Peg[] {
  const [beside, corners] = pegsBeside(mesh, legs, traveller)
  const endAt = ([x, z]: Point, leg: number): Peg => ({ x, z, room: 0, spare: 0, firstLeg: leg, lastLeg: leg })
  const string = [endAt(legs[0].from, 0), ...corners, endAt(legs[legs.length - 1].to, legs.length - 1)]
  // No peg is taken up twice, so this ends.
  const used = new Set<Peg>()
  for (let at = 0; at < string.length - 1; ) {
    const peg = deepestCut(string[at], string[at + 1], beside, used)
    if (peg !== undefined) {
      used.add(peg)
      string.splice(at + 1, 0, peg)
    } else if (at > 0 && isSlack(string[at - 1], string[at], string[at + 1])) string.splice(at--, 1)
    else at++
  }
  return string
}

/** The corners of a line that follows a taut string on the outside of its arcs. */
export function lineRound(string: readonly Peg[]): Point[] {
  return string.flatMap((peg, index): Point[] => {
    if (index === 0 || index === string.length - 1) return [[peg.x, peg.z]]
    const arc = (into: Heading, onward: Heading, halvings: number): Point[] => {
      const sum = { x: into.x + onward.x, z: into.z + onward.z }
      const turn = (into.x * onward.z - into.z * onward.x) * Math.sign(peg.room)
      const cosine = lengthOf(sum.x, sum.z) / 2
      const sticksOut = Math.abs(peg.room) * (1 / cosine - 1)
      if (halvings === 0 || (cosine > 0.7 && (turn <= 0 || sticksOut <= peg.spare / 2))) {
        const scale = peg.room / (2 * cosine * cosine)
        return [[peg.x + sum.z * scale, peg.z - sum.x * scale]]
      }
      // Near half a turn the sum vanishes, and the difference gives the middle.
      const side = Math.sign(peg.room)
      const across = { x: (onward.z - into.z) * side, z: (into.x - onward.x) * side }
      const { x, z } = cosine > 0.7 ? sum : across
      const middle = { x: x / lengthOf(x, z), z: z / lengthOf(x, z) }
      return [...arc(into, middle, halvings - 1), ...arc(middle, onward, halvings - 1)]
    }
    return arc(headingBetween(string[index - 1], peg), headingBetween(peg, string[index + 1]), 4)
  })
}
