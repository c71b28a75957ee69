import { type Building, building, floorPlan, type Point, type Polygon, rectangle } from 'murmura/crowd'

export const STOREYS = ['ground', 'first', 'second'] as const
export type Storey = (typeof STOREYS)[number]
export const STOREY_HEIGHT = 4
export const HALF_DEPTH = 6
export const STAIR_WIDTH = 1.4
export const FLIGHT_LENGTH = 3.4
/** From the last room to the stair. */
export const LOBBY = 3
const ROOM_WIDTH = 6
const HALF_CORRIDOR = 1
const PEOPLE_PER_ROOM = 10

/** A corridor with rooms on both sides, and at each end a lobby with a door to the street and a stair. */
export interface Offices {
  readonly ground: Building<Storey, 'west' | 'east'>
  readonly halfLength: number
  readonly rooms: readonly Polygon[]
  readonly walls: readonly (readonly [Point, Point])[]
  /** The east exit's door. */
  readonly door: readonly [Point, Point]
}

function build(count: number, doorWidth: number): Offices {
  const pairs = Math.max(3, Math.ceil(count / PEOPLE_PER_ROOM / STOREYS.length / 2))
  const halfLength = (pairs * ROOM_WIDTH) / 2
  const end = halfLength + LOBBY
  const rooms: Polygon[] = []
  const walls: [Point, Point][] = []
  const wallWithDoor = (from: number, to: number, z: number): [Point, Point] => {
    const [left, right] = [-1, 1].map((side): Point => [(from + to + side * doorWidth) / 2, z])
    walls.push([[from, z], left], [right, [to, z]])
    return [left, right]
  }
  for (const side of [-1, 1]) {
    const [near, far] = [side * HALF_CORRIDOR, side * HALF_DEPTH]
    for (let x = -halfLength; x <= halfLength; x += ROOM_WIDTH) {
      walls.push([
        [x, near],
        [x, far],
      ])
      if (x === halfLength) break
      wallWithDoor(x, x + ROOM_WIDTH, near)
      rooms.push(rectangle([x, near], [x + ROOM_WIDTH, far]))
    }
  }
  wallWithDoor(-end, -halfLength, HALF_DEPTH - 2)
  const door = wallWithDoor(halfLength, end, HALF_DEPTH - 2)
  const plan = floorPlan('Office storey', {
    outline: rectangle([-end, -HALF_DEPTH], [end, HALF_DEPTH]),
    walls,
    doors: { east: door },
  })
  const stair = (side: number, turn: 'left' | 'right') =>
    ({
      between: STOREYS,
      bottom: [side * end, 0.75],
      top: [side * (end + FLIGHT_LENGTH), 0.75],
      width: STAIR_WIDTH,
      turn,
    }) as const
  const porch = (side: number): Polygon => rectangle([side * halfLength, HALF_DEPTH - 1], [side * end, HALF_DEPTH])
  const ground = building('Offices', {
    storeys: {
      ground: { plan, height: 0 },
      first: { plan, height: STOREY_HEIGHT },
      second: { plan, height: 2 * STOREY_HEIGHT },
    },
    stairs: { west: stair(-1, 'right'), east: stair(1, 'left') },
    exits: { west: { area: porch(-1) }, east: { area: porch(1) } },
  })
  return { ground, halfLength, rooms, walls, door }
}

let latest: { key: string; offices: Offices } | undefined

/** Offices with about ten people to a room. */
export function officesFor({ count, doorWidth }: { count: number; doorWidth: number }): Offices {
  if (!(doorWidth >= 0.5 && doorWidth <= 2.5))
    throw new RangeError(`"doorWidth" must be from 0.5 to 2.5 m, but is ${doorWidth}.`)
  const key = `${count} ${doorWidth}`
  if (latest?.key !== key) latest = { key, offices: build(count, doorWidth) }
  return latest.offices
}
