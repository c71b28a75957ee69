import { type FloorPlan, type FlowField, floorPlan, flowField, type Polygon, rectangle } from 'murmura/crowd'

/** From the middle of one street to the middle of the next. */
const PITCH = 24
const STREET = 10
const WALKERS_PER_BLOCK = 130

/** A square that walkers visit, and the colour of those who are bound for it. */
export interface Square {
  readonly route: FlowField
  readonly color: number
}

export interface City {
  readonly plan: FloorPlan
  readonly size: readonly [number, number]
  readonly outline: Polygon
  readonly squares: readonly Square[]
}

/** Where each square is, as shares of the city's width and depth. */
const SQUARES = [
  { name: 'Station', at: [0.1, 0.2], color: 0x4fc3f7 },
  { name: 'Market', at: [0.9, 0.2], color: 0xffb74d },
  { name: 'Harbour', at: [0.1, 0.8], color: 0xba9bf0 },
  { name: 'Park', at: [0.9, 0.8], color: 0x6ee7a0 },
  { name: 'Forum', at: [0.5, 0.5], color: 0xff6b9a },
]

function build(count: number): City {
  const rows = Math.max(3, Math.round(Math.sqrt(count / WALKERS_PER_BLOCK / 1.6)))
  const columns = Math.max(5, Math.round(count / WALKERS_PER_BLOCK / rows))
  const [halfWidth, halfDepth] = [columns, rows].map((blocks) => (blocks * PITCH + STREET) / 2)
  const lot = (index: number, margin: number): Polygon => {
    const x = STREET + (index % columns) * PITCH - halfWidth
    const z = STREET + Math.floor(index / columns) * PITCH - halfDepth
    return rectangle([x - margin, z - margin], [x + PITCH - STREET + margin, z + PITCH - STREET + margin])
  }
  const open = SQUARES.map(({ at }) => Math.floor(at[1] * rows) * columns + Math.floor(at[0] * columns))
  const blocks = Array.from({ length: columns * rows }, (_, index) => index).filter((index) => !open.includes(index))
  const outline = rectangle([-halfWidth, -halfDepth], [halfWidth, halfDepth])
  return {
    outline,
    size: [2 * halfWidth, 2 * halfDepth],
    plan: floorPlan('City', { outline, holes: blocks.map((index) => lot(index, 0)) }),
    squares: SQUARES.map(({ name, color }, index) => ({
      color,
      route: flowField(name, { goals: [lot(open[index], STREET / 2)], cellSize: 1, clearance: 0.4, wallCost: 2 }),
    })),
  }
}

let latest: { count: number; city: City } | undefined

/** A city of blocks whose streets hold `count` walkers at about one for every three square metres. */
export function cityFor(count: number): City {
  if (latest?.count !== count) latest = { count, city: build(count) }
  return latest.city
}
