import { array, f64, math, Position } from '@murmura/ecs-core'
import { lengthOf, newQuaternion, newVector } from '@murmura/ecs-core/base'
import { AXES, dynamicsOf, posesOf, steeringOf } from '@murmura/logic-bricks/internal'
import { Physics } from '@murmura/physics'
import { vec3 } from 'gl-matrix'
import { nodeType } from '../authoring/node-type.ts'
import { POSE } from '../authoring/plan.ts'
import { socket } from '../authoring/sockets.ts'
import { checkTurn, pilotOf, TURN_SETTINGS } from './pilot.ts'
import { axisSetting } from './settings.ts'

const APPLY = {
  kind: 'action',
  inputs: { object: socket('object'), vector: socket('vector'), local: socket('boolean', true) },
  writes: POSE,
} as const

/** Moves an object by one step, along its own axes or the world's. It is not scaled by time. */
export const applyMovement = nodeType('applyMovement', {
  ...APPLY,
  setup({ world, inputs: { object, vector, local } }) {
    const poses = posesOf(world)
    const position = world.store(Position)
    return {
      all(lanes, count): void {
        const { x, y, z } = position
        const { x: stepX, y: stepY, z: stepZ } = vector
        const [objects, isLocal, turned] = [object.values, local.values, poses.rotation.members.bits]
        let word = -1
        let loners = 0
        for (let index = 0; index < count; index++) {
          const lane = lanes[index]
          const id = objects[lane]
          if (id >>> 5 !== word) {
            word = id >>> 5
            loners = poses.loners(word)
          }
          if ((loners & ~(turned[word] & -isLocal[lane]) & (1 << id)) === 0) {
            poses.move(id, vector.array(lane), local.at(lane))
            continue
          }
          x[id] += stepX[lane]
          y[id] += stepY[lane]
          z[id] += stepZ[lane]
        }
      },
    }
  },
})

/** Turns an object by one step of XYZ Euler angles, in radians. It is not scaled by time. */
export const applyRotation = nodeType('applyRotation', {
  ...APPLY,
  setup({ world, inputs: { object, vector, local } }) {
    const poses = posesOf(world)
    const turn = newQuaternion()
    return (lane) =>
      poses.turn(
        object.at(lane),
        math.quatFromEuler(turn, vector.x[lane], vector.y[lane], vector.z[lane]),
        local.at(lane),
      )
  },
})

/** Pushes a dynamic body during the next physics step. */
export const applyForce = nodeType('applyForce', {
  ...APPLY,
  setup({ world, inputs: { object, vector, local } }) {
    const dynamics = dynamicsOf(world)
    return (lane) => dynamics.applyForce(object.at(lane), vector.array(lane), local.at(lane))
  },
})

/** Twists a dynamic body during the next physics step. */
export const applyTorque = nodeType('applyTorque', {
  ...APPLY,
  setup({ world, inputs: { object, vector, local } }) {
    const dynamics = dynamicsOf(world)
    return (lane) => dynamics.applyTorque(object.at(lane), vector.array(lane), local.at(lane))
  },
})

/** Strikes a dynamic body at a point. `direction` is the whole impulse. With `local`, both are in the body's own axes. */
export const applyImpulse = nodeType('applyImpulse', {
  ...APPLY,
  inputs: {
    object: socket('object'),
    point: socket('vector'),
    direction: socket('vector'),
    local: socket('boolean', false),
  },
  setup:
    ({ world, inputs: { object, point, direction, local } }) =>
    (lane) => {
      if (!dynamicsOf(world).isDynamic(object.at(lane))) return
      world
        .use(Physics)
        .applyImpulse(object.at(lane), direction.at(lane), { at: point.at(lane), local: local.at(lane) })
    },
})

/** Turns an object's `axis` by `factor` of the way toward a direction, or with `local` off, toward a point or object. */
export const alignAxisToVector = nodeType('alignAxisToVector', {
  ...APPLY,
  inputs: { ...APPLY.inputs, factor: socket('number', 1) },
  settings: { axis: axisSetting },
  setup({ world, inputs: { object, vector, local, factor }, settings: { axis } }) {
    const [steering, { position }, toward] = [steeringOf(world), posesOf(world), newVector()]
    return (lane) => {
      const id = object.at(lane)
      if (local.at(lane)) vec3.copy(toward, vector.array(lane))
      else vec3.subtract(toward, vector.array(lane), position.read(toward, id))
      if (lengthOf(toward) > 0) steering.align(id, AXES[axis], toward, factor.at(lane))
    }
  },
})

/** Moves straight at a target, or with `asDynamic`, sets the horizontal velocity. It is done within `stopAt` of it. */
export const moveTo = nodeType('moveTo', {
  ...APPLY,
  inputs: {
    object: socket('object'),
    target: socket('vector'),
    asDynamic: socket('boolean', false),
    speed: socket('number', 1),
    stopAt: socket('number', 0.5),
  },
  setup({ world, inputs: { object, target, asDynamic, speed, stopAt } }) {
    const pilot = pilotOf(world)
    return (lane) =>
      pilot.move(object.at(lane), target.array(lane), speed.at(lane), stopAt.at(lane), asDynamic.at(lane))
  },
})

/** Turns about one axis until `front` faces a target, by the remaining angle times `speed` each second. 0 snaps. */
export const rotateTo = nodeType('rotateTo', {
  ...APPLY,
  inputs: { object: socket('object'), target: socket('vector'), speed: socket('number', 1) },
  settings: TURN_SETTINGS,
  refine: checkTurn,
  setup({ world, inputs: { object, target, speed }, settings }) {
    const pilot = pilotOf(world)
    return (lane) => pilot.rotate(object.at(lane), target.array(lane), speed.at(lane), settings)
  },
})

/** The offset, the speed, `local`, and the object's ref, which is 0 between slides. */
const ORDER_SIZE = 6

/** Slides by the offset `vector` (with `local`, in the parent's space), and is done on the tick on which it lands. */
export const translate = nodeType('translate', {
  ...APPLY,
  inputs: { ...APPLY.inputs, local: socket('boolean', false), speed: socket('number', 1) },
  memory: { order: array(f64(), ORDER_SIZE), start: array(f64(), 3), travelled: f64() },
  setup({ world, inputs: { object, vector, local, speed }, memory: { order, start, travelled } }) {
    const poses = posesOf(world)
    const [asked, place] = [new Float64Array(ORDER_SIZE), newVector()]
    return (lane, owner) => {
      const id = object.at(lane)
      const offset = vector.array(lane)
      asked.set(offset)
      asked[3] = speed.at(lane)
      asked[4] = local.values[lane]
      asked[5] = world.ref(id)
      if (differsFrom(order, owner, asked)) {
        start.set(local.at(lane) ? poses.relativePosition(place, id) : poses.position.read(place, id), owner * 3)
        travelled[owner] = 0
      }
      travelled[owner] += speed.at(lane) * world.dt
      const lands = travelled[owner] >= lengthOf(offset) - 1e-9
      const share = lands ? 1 : travelled[owner] / lengthOf(offset)
      for (let axis = 0; axis < 3; axis++) place[axis] = start[owner * 3 + axis] + offset[axis] * share
      if (local.at(lane)) poses.setRelativePosition(id, place)
      else poses.setPosition(id, place)
      if (lands) order[owner * ORDER_SIZE + 5] = 0
      return lands
    }
  },
})

/** Stores some numbers in an owner's row, and returns whether that changed it. */
export function differsFrom(column: Float64Array, owner: number, numbers: Float64Array): boolean {
  let differs = false
  for (let index = 0, at = owner * numbers.length; index < numbers.length; index++, at++) {
    differs ||= column[at] !== numbers[index]
    column[at] = numbers[index]
  }
  return differs
}
