import { Navigation, type NavMesh } from '@murmura/crowd'
import {
  array,
  bool,
  component,
  type Entity,
  f64,
  list,
  type Part,
  Position,
  u32,
  type Vector,
} from '@murmura/ecs-core'
import { fromPoint, MurmuraError, newVector, pointOf, show } from '@murmura/ecs-core/base'
import { posesOf, readVector } from '@murmura/logic-bricks/internal'
import { nodeType } from '../authoring/node-type.ts'
import { POSE } from '../authoring/plan.ts'
import { definitionSetting, maybe, optionalSocket, socket } from '../authoring/sockets.ts'
import type { Cell } from '../authoring/spec.ts'
import { Displays } from '../runtime/display.ts'
import { isObject, isVector, markConstant, type SocketValue } from '../values/value.ts'
import { checkTurn, pilotOf, TURN_SETTINGS } from './pilot.ts'
import { differsFrom } from './transformations.ts'

const PATH_COLOR = 0xffe45e

/** The control points of a curve, relative to its entity: x, y and z of each. Make the part with `curvePoints`. */
export const CurvePoints = component('CurvePoints', { coordinates: list(f64()) }, { requires: [Position] })

/** A part that makes an entity a curve, for the `getCurvePoints` node. */
export function curvePoints(points: readonly Partial<Vector>[]): Part {
  if (!Array.isArray(points)) throw new MurmuraError(`curvePoints takes an array of points, but got ${show(points)}.`)
  return CurvePoints({
    coordinates: points.flatMap((point, index) => [...readVector(`curvePoints: point ${index}`, point)]),
  })
}

/** A list of a curve's points, moved by its position. Its rotation and scale are ignored. */
export const getCurvePoints = nodeType('getCurvePoints', {
  kind: 'parameter',
  inputs: { curve: socket('object') },
  outputs: { out: 'list' },
  reads: POSE,
  setup({ world, inputs: { curve }, outputs: { out } }) {
    const { coordinates } = world.store(CurvePoints)
    const { x, y, z } = world.store(Position)
    const pointsOf = (id: Entity): SocketValue[] =>
      Array.from({ length: Math.floor(coordinates.length(id) / 3) }, (_, index) => ({
        x: x[id] + coordinates.at(id, index * 3),
        y: y[id] + coordinates.at(id, index * 3 + 1),
        z: z[id] + coordinates.at(id, index * 3 + 2),
      }))
    return {
      all(lanes, count): void {
        // Neighbours with the same curve share one list, so a crowd on one route makes no garbage for each member.
        let last = 0
        let points: SocketValue[] | null = null
        for (let index = 0; index < count; index++) {
          const id = curve.at(lanes[index])
          if (id !== last)
            points =
              world.has(id, CurvePoints) && world.has(id, Position)
                ? (markConstant(pointsOf(id)) as SocketValue[])
                : null
          last = id
          out.write(lanes[index], points)
        }
      },
    }
  },
})

const WALK = {
  kind: 'action',
  inputs: {
    object: socket('object'),
    rotatingObject: optionalSocket('object'),
    asDynamic: socket('boolean', false),
    speed: socket('number', 1),
    reach: socket('number', 1),
    lookAt: socket('boolean', true),
    turnSpeed: socket('number', 1),
    visualize: socket('boolean', false),
  },
  /** `goal` is where `corners` lead, and the ref of the object that they were planned for. */
  memory: { goal: array(f64(), 4), corners: list(f64()), corner: u32() },
  writes: POSE,
  refine: checkTurn,
} as const

const meshSetting = definitionSetting<NavMesh>('navigation mesh')
const WALK_SETTINGS = { ...TURN_SETTINGS, navMesh: maybe(meshSetting) }

type WalkCell = Pick<
  Cell<typeof WALK.inputs, never, typeof WALK_SETTINGS, typeof WALK.memory>,
  'world' | 'inputs' | 'settings' | 'memory'
>

/** Takes objects to destinations: straight, or from corner to corner of a path over a navigation mesh. It gives true on arrival. */
function walker({
  world,
  inputs,
  settings,
  memory,
}: WalkCell): (lane: number, owner: Entity, destination: Float64Array) => boolean {
  const { goal, corners, corner } = memory
  const asked = new Float64Array(4)
  const place = newVector()
  const positionOf = (id: Entity): Vector => pointOf(posesOf(world).position.read(place, id))

  function cornerAt(owner: Entity, index: number): Float64Array {
    for (let axis = 0; axis < 3; axis++) place[axis] = corners.at(owner, index * 3 + axis)
    return place
  }

  function plan(mesh: NavMesh, id: Entity, owner: Entity, destination: Float64Array): void {
    const { points } = world.use(Navigation).findPath(mesh, positionOf(id), pointOf(destination))
    corners.assign(
      owner,
      points.flatMap(({ x, y, z }) => [x, y, z]),
    )
    corner[owner] = Math.min(1, points.length - 1)
  }

  function step(lane: number, target: Float64Array): boolean {
    const pilot = pilotOf(world)
    const id = inputs.object.at(lane)
    if (pilot.move(id, target, inputs.speed.at(lane), inputs.reach.at(lane), inputs.asDynamic.at(lane))) return true
    const turning = inputs.rotatingObject.has(lane) ? inputs.rotatingObject.at(lane) : id
    if (inputs.lookAt.at(lane) && world.alive(turning))
      pilot.rotate(turning, target, inputs.turnSpeed.at(lane), settings)
    return false
  }

  function draw(id: Entity, owner: Entity): void {
    let from = positionOf(id)
    for (let index = corner[owner]; index * 3 < corners.length(owner); index++) {
      const to = pointOf(cornerAt(owner, index))
      world.use(Displays).line(from, to, PATH_COLOR)
      from = to
    }
  }

  return (lane, owner, destination) => {
    if (settings.navMesh === undefined) return step(lane, destination)
    asked.set(destination)
    asked[3] = world.ref(inputs.object.at(lane))
    if (differsFrom(goal, owner, asked)) plan(settings.navMesh, inputs.object.at(lane), owner, destination)
    if (inputs.visualize.at(lane)) draw(inputs.object.at(lane), owner)
    if (!step(lane, cornerAt(owner, corner[owner]))) return false
    if ((corner[owner] + 1) * 3 >= corners.length(owner)) return true
    corner[owner]++
    return false
  }
}

/** Walks over a navigation mesh, and plans again whenever `destination` changes. It is done at the end of the path. */
export const moveToWithNavmesh = nodeType('moveToWithNavmesh', {
  ...WALK,
  inputs: { ...WALK.inputs, destination: socket('vector') },
  settings: { ...TURN_SETTINGS, navMesh: meshSetting },
  setup(cell) {
    const walk = walker(cell)
    return (lane, owner) => walk(lane, owner, cell.inputs.destination.array(lane))
  },
})

/**
 * Walks through a list of points or objects, and is done on the tick on which it reaches the last, unless it loops.
 * When `when` lapses it starts over, unless `continue` is on and it had not finished.
 */
export const followPath = nodeType('followPath', {
  ...WALK,
  inputs: {
    ...WALK.inputs,
    points: socket('list'),
    loop: socket('boolean', false),
    continue: socket('boolean', false),
    reach: socket('number', 0.2),
  },
  settings: WALK_SETTINGS,
  memory: { ...WALK.memory, next: u32(), finished: bool() },
  setup(cell) {
    const { world, inputs } = cell
    const { goal, next, finished } = cell.memory
    const walk = walker(cell)
    const target = newVector()
    const placeOf = (point: SocketValue): Float64Array | undefined => {
      if (isVector(point)) return fromPoint(target, point)
      const id = isObject(point) ? world.resolve(point.ref) : undefined
      return id === undefined ? undefined : posesOf(world).position.read(target, id)
    }
    return {
      each(lane, owner): boolean {
        const points = inputs.points.at(lane)
        if (points.length === 0 || (finished[owner] === 1 && !inputs.loop.at(lane))) return false
        if (next[owner] >= points.length) next[owner] = 0
        const place = placeOf(points[next[owner]])
        if (place !== undefined && !walk(lane, owner, place)) return false
        next[owner] = (next[owner] + 1) % points.length
        finished[owner] = +(next[owner] === 0 && !inputs.loop.at(lane))
        return finished[owner] === 1
      },
      idle(lane, owner): void {
        if (!inputs.continue.at(lane)) next[owner] = 0
        finished[owner] = 0
        // With no object in the goal, the next step plans again.
        goal[owner * 4 + 3] = 0
      },
    }
  },
})
