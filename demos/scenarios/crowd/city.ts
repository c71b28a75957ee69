import { type FloorPlan, type FlowField, floorPlan, flowField, type Polygon, rectangle } from 'murmura/crowd'

/** From the middle of one street to the middle of the next. */
const PITCH = 24
const STREET = 10
export const BLOCK_WIDTH = PITCH - STREET
const WALKERS_PER_BLOCK = 130

/** A side of the city that walkers make for, and the colour of those who are bound for it. */
export interface Quarter {
  readonly route: FlowField
  readonly color: number
}

export interface City {
  readonly plan: FloorPlan
  readonly size: readonly [number, number]
  readonly outline: Polygon
  readonly blocks: readonly Polygon[]
  /** Clockwise, so that two on is the opposite one. */
  readonly quarters: readonly Quarter[]
}

/** Each quarter's two corners, as shares of the way from the city's middle to its edges. */
const QUARTERS = [
  { name: 'Station', from: [-1, -1], to: [1, -1], color: 0x4fc3f7 },
  { name: 'Market', from: [1, -1], to: [1, 1], color: 0xffb74d },
  { name: 'Harbour', from: [1, 1], to: [-1, 1], color: 0xff6b9a },
  { name: 'Park', from: [-1, 1], to: [-1, -1], color: 0x6ee7a0 },
]

function build(count: number): City {
  const rows = Math.max(3, Math.round(Math.sqrt(count / WALKERS_PER_BLOCK / 1.6)))
  const columns = Math.max(5, Math.round(count / WALKERS_PER_BLOCK / rows))
  const [halfWidth, halfDepth] = [columns, rows].map((blocks) => (blocks * PITCH + STREET) / 2)
  const blocks = Array.from({ length: columns * rows }, (_, index) => {
    const x = STREET + (index % columns) * PITCH - halfWidth
    const z = STREET + Math.floor(index / columns) * PITCH - halfDepth
    return rectangle([x, z], [x + BLOCK_WIDTH, z + BLOCK_WIDTH])
  })
  const quarters = QUARTERS.map(({ name, from, to, color }) => {
    const [inX, inZ] = [((from[0] + to[0]) * STREET) / 4, ((from[1] + to[1]) * STREET) / 4]
    const goal = rectangle(
      [from[0] * halfWidth, from[1] * halfDepth],
      [to[0] * halfWidth - inX, to[1] * halfDepth - inZ],
    )
    return { color, route: flowField(name, { goals: [goal], cellSize: 1, clearance: 0.4, wallCost: 0.5 }) }
  })
  const outline = rectangle([-halfWidth, -halfDepth], [halfWidth, halfDepth])
  return {
    outline,
    blocks,
    quarters,
    size: [2 * halfWidth, 2 * halfDepth],
    plan: floorPlan('City', { outline, holes: blocks }),
  }
}

let latest: { count: number; city: City } | undefined

/** A city of blocks whose streets hold `count` walkers at about one for every three square metres. */
export function cityFor(count: number): City {
  if (latest?.count !== count) latest = { count, city: build(count) }
  return latest.city
}
