// The mistakes in a building that only its geometry shows.
import { MurmuraError } from '@murmura/ecs-core'
import type { Point } from '../geometry/polygon.ts'
import { terrainOfPlan } from '../ground/plan-terrain.ts'
import { roomsOfPlan } from '../paths/plan-pathfinder.ts'
import type { Destination } from '../routes/destination.ts'
import { frontOf, type Levels, MOUTH_TOLERANCE, pointAt, WAITING_DEPTH } from './levels.ts'

/** A gap that a body of this radius cannot pass does not join two rooms. */
const SLIMMEST = 0.14
/** A smaller space, in square metres, is a shaft or a cupboard. */
const SMALLEST_ROOM = 2

const spell = ([x, z]: Point): string => `[${Math.round(x * 100) / 100}, ${Math.round(z * 100) / 100}]`

export function checkMouths({ floors, mouths }: Levels): void {
  for (const [index, mouth] of mouths.entries()) {
    const { name, plan } = floors[mouth.floor]
    const terrain = terrainOfPlan(plan)
    const [near, far] = [MOUTH_TOLERANCE * 1.1, WAITING_DEPTH].map((depth) => pointAt(mouth, -depth, 0))
    if (terrain.contains(...near) && terrain.walls.isClear(near[0], 0, near[1], far[0], 0, far[1], 0)) continue
    const end = mouth.flight === undefined ? 'its side' : index % 2 === 0 ? 'its lower end' : 'its upper end'
    const fault = terrain.contains(...near) ? 'faces a wall on' : 'misses the floor of'
    throw new MurmuraError(
      `${mouth.name}: ${end} at ${spell([mouth.x, mouth.z])} ${fault} "${name}". It needs ${WAITING_DEPTH} m of clear floor in ` +
        'front. Move it, or change the plan there.',
    )
  }
}

/** Throws for a room from which no exit can be reached or, if there are none, the largest room of the first storey. */
export function checkRooms(
  place: string,
  { floors, mouths }: Levels,
  exits: readonly (readonly [floor: number, Destination])[],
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
    throw new MurmuraError(
      `${place}: the room of ${Math.round(sealed.area)} m² at ${spell(sealed.middle)} on "${floors[floor].name}" has no way ` +
        `${exits.length > 0 ? 'to an exit' : `to "${floors[0].name}"`}. Give it a doorway or a stair, make it a hole, or set "sealedRooms".`,
    )
  }
}
