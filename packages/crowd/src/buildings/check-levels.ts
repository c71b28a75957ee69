// The mistakes in a building that only its geometry shows.
import { MurmuraError } from '@murmura/ecs-core'
import { type Point, Region } from '../geometry/polygon.ts'
import { terrainOfPlan } from '../ground/plan-terrain.ts'
import { roomsOfPlan } from '../paths/plan-pathfinder.ts'
import { rounded } from '../plans/drawing.ts'
import type { Destination } from '../routes/destination.ts'
import { type Floor, frontOf, type Levels, MOUTH_REACH, type Mouth, pointAt, WAITING_DEPTH } from './levels.ts'

/** A gap that a body of this radius cannot pass does not join two rooms. */
const SLIMMEST = 0.14
/** A smaller space, in square metres, is a shaft or a cupboard. */
const SMALLEST_ROOM = 2
/** The least height from one floor to the next over it, in metres. */
const HEADROOM = 1.8

const spell = ([x, z]: Point): string => `[${Math.round(x * 100) / 100}, ${Math.round(z * 100) / 100}]`

function hasFloorInFront({ plan }: Floor, mouth: Mouth, depth = MOUTH_REACH): boolean {
  return terrainOfPlan(plan).contains(...pointAt(mouth, -depth, 0))
}

function isOpen(floor: Floor, mouth: Mouth): boolean {
  const [near, far] = [MOUTH_REACH, WAITING_DEPTH].map((depth) => pointAt(mouth, -depth, 0))
  return (
    hasFloorInFront(floor, mouth) && terrainOfPlan(floor.plan).walls.isClear(near[0], 0, near[1], far[0], 0, far[1], 0)
  )
}

/** What is wrong with a mouth that is not open, and the likeliest fix. */
function faultOf({ floors, mouths }: Levels, index: number): [fault: string, fix: string] {
  const [mouth, other] = [mouths[index], mouths[index ^ 1]]
  const floor = floors[mouth.floor]
  const move = 'Move it, or change the plan there.'
  if (hasFloorInFront(floor, mouth)) return ['faces a wall on', move]
  const isIndoors = new Region(floor.name, floor.plan.outline).contains(...pointAt(mouth, MOUTH_REACH, 0))
  if (isIndoors) return ['faces a wall on', move]
  for (let tenths = 1; tenths <= 20; tenths++) {
    if (hasFloorInFront(floor, mouth, tenths / 10 + 0.01))
      return ['misses the floor of', `The floor begins about ${tenths / 10} m further on. ${move}`]
  }
  const fitsReversed = mouth.flight !== undefined && isOpen(floor, other) && isOpen(floors[other.floor], mouth)
  return ['misses the floor of', fitsReversed ? 'It would fit with "bottom" and "top" swapped.' : move]
}

export function checkMouths(levels: Levels): void {
  for (const [index, mouth] of levels.mouths.entries()) {
    const floor = levels.floors[mouth.floor]
    if (isOpen(floor, mouth)) continue
    const end = mouth.flight === undefined ? 'its side' : index % 2 === 0 ? 'its lower end' : 'its upper end'
    const [fault, fix] = faultOf(levels, index)
    throw new MurmuraError(
      `${mouth.name}: ${end} at ${spell([mouth.x, mouth.z])} ${fault} "${floor.name}". It needs ${WAITING_DEPTH} m of clear floor in ` +
        `front. ${fix}`,
    )
  }
}

/** Whether most of one floor lies over another, by a lattice of points. */
function liesOver(upper: Floor, lower: Floor): boolean {
  const [top, bottom] = [upper, lower].map(({ plan }) => terrainOfPlan(plan))
  const { minX, minZ, maxX, maxZ } = top.bounds
  const shares = Array.from({ length: 12 }, (_, index) => (index + 0.5) / 12)
  const points = shares
    .flatMap((across) => shares.map((along): Point => [minX + across * (maxX - minX), minZ + along * (maxZ - minZ)]))
    .filter((point) => top.contains(...point))
  return points.filter((point) => bottom.contains(...point)).length > points.length / 2
}

/** A wrong height gives short stairs, and so times that are too good, with nothing else to show for it. */
export function warnOfLowCeilings(place: string, { floors }: Levels): void {
  const storeys = floors.filter(({ isStorey }) => isStorey).sort((left, right) => left.y - right.y)
  for (const [index, upper] of storeys.slice(1).entries()) {
    const lower = storeys[index]
    if (upper.y - lower.y >= HEADROOM || !liesOver(upper, lower)) continue
    console.warn(
      `${place}: "${upper.name}" lies only ${rounded(upper.y - lower.y)} m over "${lower.name}", so nobody could stand under it. ` +
        'Give each storey the height of its floor, in metres.',
    )
  }
}

/** Throws for a room from which no exit can be reached or, if there are none, the largest room of the first storey. */
export function checkRooms(
  place: string,
  { floors, mouths }: Levels,
  exits: readonly (readonly [floor: number, Destination])[],
  [east, north]: Point = [0, 0],
): void {
  const plans = floors.map(({ plan }) => roomsOfPlan(plan, SLIMMEST))
  const fronts = mouths.map((mouth) => plans[mouth.floor].roomAt(frontOf(mouth)))
  const reached = new Set(
    exits.length > 0
      ? exits.flatMap(([floor, exit]) =>
          exit.survey(terrainOfPlan(floors[floor].plan), 1).spots.map(({ x, z }) => plans[floor].roomAt([x, z])),
        )
      : plans[0].rooms.toSorted((left, right) => right.area - left.area).slice(0, 1),
  )
  // A set visits what is added to it meanwhile. Without exits, nothing says which way is out.
  for (const room of reached) {
    for (const [index, { cost }] of mouths.entries())
      if (fronts[index ^ 1] === room && (cost < Infinity || exits.length === 0)) reached.add(fronts[index])
  }
  for (const [floor, { rooms }] of plans.entries()) {
    const sealed = rooms.find((room) => room.area >= SMALLEST_ROOM && !reached.has(room))
    if (sealed === undefined) continue
    const [x, z] = sealed.middle
    const onMap = east === 0 && north === 0 ? '' : ` (${spell([x + east, z + north])} on the map)`
    throw new MurmuraError(
      `${place}: the room of ${Math.round(sealed.area)} m² at ${spell(sealed.middle)}${onMap} on "${floors[floor].name}" has no way ` +
        `${exits.length > 0 ? 'to an exit' : `to "${floors[0].name}"`}. Give it a doorway or a stair, make it a hole, or set "sealedRooms".`,
    )
  }
}
