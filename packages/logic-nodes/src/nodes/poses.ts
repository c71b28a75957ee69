import { type Entity, LocalScale, math, Teleported, type World } from '@murmura/ecs-core'
import { newQuaternion, newVector } from '@murmura/ecs-core/base'
import { VectorColumns } from '@murmura/ecs-core/kit'
import { AXES, dynamicsOf, posesOf } from '@murmura/logic-bricks/internal'
import { quat, vec3 } from 'gl-matrix'
import { type NodeType, nodeType } from '../authoring/node-type.ts'
import { POSE } from '../authoring/plan.ts'
import { type InputSocket, socket } from '../authoring/sockets.ts'
import { axisSetting } from './settings.ts'

type Subject = { object: InputSocket<'object', true>; local: InputSocket<'boolean', false> }
type Getter = NodeType<'parameter', Subject, { out: 'vector' }>
type Setter = NodeType<'action', Subject & { value: InputSocket<'vector', true> }>

const SUBJECT = { object: socket('object'), local: socket('boolean', false) }
const vector = newVector()
const turn = newQuaternion()

function getter(type: string, readerIn: (world: World) => (id: Entity, local: boolean) => ArrayLike<number>): Getter {
  return nodeType(type, {
    kind: 'parameter',
    inputs: SUBJECT,
    outputs: { out: 'vector' },
    reads: POSE,
    setup({ world, inputs: { object, local }, outputs: { out } }) {
      const read = readerIn(world)
      return (lane) => out.setArray(lane, read(object.at(lane), local.at(lane)))
    },
  })
}

function setter(
  type: string,
  writerIn: (world: World) => (id: Entity, value: Float64Array, local: boolean) => void,
): Setter {
  return nodeType(type, {
    kind: 'action',
    inputs: { ...SUBJECT, value: socket('vector') },
    writes: POSE,
    setup({ world, inputs: { object, value, local } }) {
      const write = writerIn(world)
      return (lane) => write(object.at(lane), value.array(lane), local.at(lane))
    },
  })
}

/** An object's position in the world, or with `local`, relative to its parent. */
export const getPosition = getter('getPosition', (world) => {
  const poses = posesOf(world)
  return (id, local) => (local ? poses.relativePosition(vector, id) : poses.position.read(vector, id))
})

/** An object's XYZ Euler angles in the world, or with `local`, relative to its parent. */
export const getRotation = getter('getRotation', (world) => {
  const poses = posesOf(world)
  return (id, local) =>
    math.quatToEuler(vector, local ? poses.relativeRotation(turn, id) : poses.rotation.read(turn, id))
})

/** An object's scale in the world, or with `local`, relative to its parent. */
export const getScale = getter('getScale', (world) => {
  const [inWorld, relative] = [posesOf(world).scale, new VectorColumns(world, LocalScale)]
  return (id, local) => (local && world.parent(id) && relative.members.has(id) ? relative : inWorld).read(vector, id)
})

function motionGetter(type: string, motion: 'velocity' | 'spin'): Getter {
  return getter(type, (world) => {
    const [poses, columns] = [posesOf(world), dynamicsOf(world)[motion]]
    return (id, local) => (local ? poses.toLocal(vector, id, columns.read(vector, id)) : columns.read(vector, id))
  })
}

/** An object's velocity in the world's axes, or with `local`, in its own. */
export const getVelocity = motionGetter('getVelocity', 'velocity')
/** An object's angular velocity in the world's axes, or with `local`, in its own. */
export const getAngularVelocity = motionGetter('getAngularVelocity', 'spin')

/** Puts an object somewhere, without a sweep from where it was. */
export const setPosition = setter('setPosition', (world) => (id, value, local) => {
  if (local) posesOf(world).setRelativePosition(id, value)
  else posesOf(world).setPosition(id, value)
  world.add(id, Teleported)
})

/** Sets an object's XYZ Euler angles. */
export const setRotation = setter('setRotation', (world) => {
  const poses = posesOf(world)
  const own = newQuaternion()
  return (id, value, local) => {
    const parent = local ? world.parent(id) : undefined
    math.quatFromEuler(turn, value[0], value[1], value[2])
    poses.setRotation(id, parent === undefined ? turn : quat.multiply(turn, poses.rotation.read(own, parent), turn))
  }
})

/** Sets an object's scale. */
export const setScale = setter('setScale', (world) => {
  const [inWorld, relative] = [posesOf(world).scale, new VectorColumns(world, LocalScale)]
  const above = newVector()
  return (id, value, local) => {
    const parent = relative.members.has(id) ? world.parent(id) : undefined
    if (parent === undefined) return inWorld.write(id, value)
    inWorld.read(above, parent)
    for (let axis = 0; axis < 3; axis++) vector[axis] = local ? value[axis] : value[axis] / (above[axis] || 1)
    relative.write(id, vector)
    inWorld.write(id, vec3.multiply(vector, vector, above))
  }
})

/** Sets an object's velocity. */
export const setVelocity = setter(
  'setVelocity',
  (world) => (id, value, local) => dynamicsOf(world).setVelocity(id, value, local),
)

/** Sets an object's angular velocity. */
export const setAngularVelocity = setter(
  'setAngularVelocity',
  (world) => (id, value, local) => dynamicsOf(world).setSpin(id, value, local),
)

/** One of an object's own directions, in the world's axes. */
export const getAxisVector = nodeType('getAxisVector', {
  kind: 'parameter',
  inputs: { object: SUBJECT.object },
  settings: { axis: axisSetting },
  outputs: { out: 'vector' },
  reads: POSE,
  setup({ world, inputs: { object }, settings: { axis }, outputs: { out } }) {
    const poses = posesOf(world)
    return (lane) => out.setArray(lane, poses.toWorld(vector, object.at(lane), AXES[axis]))
  },
})
