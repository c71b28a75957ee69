import { type AnyComponent, type Entity, entity, type Tag, type Vector, type World } from '@murmura/ecs-core'
import { newVector } from '@murmura/ecs-core/base'
import { ID_SPAN, kitOf } from '@murmura/ecs-core/kit'
import { dynamicsOf, perWorld, posesOf } from '@murmura/logic-bricks/internal'
import { Character, Collider, ContactEnter, Frozen, Joint, Physics, Suspended } from '@murmura/physics'
import { type NodeType, nodeType } from '../authoring/node-type.ts'
import { POSE } from '../authoring/plan.ts'
import { choiceSetting, type InputSocket, maybe, optionalSocket, socket } from '../authoring/sockets.ts'
import { componentSetting } from './settings.ts'

const OBJECT = { object: socket('object') }

/** Finds where two solids began to touch in the last physics step, with the normal pointing at the first. */
const contactsOf = perWorld('logic contacts', (world) => {
  const { clock } = kitOf(world)
  const began = world.events(ContactEnter)
  const rows = new Map<number, number>()
  let readIn = -1
  return (id: Entity, other: Entity): { point: Vector; normal: Vector } | undefined => {
    const { a, b, x, y, z, normalX, normalY, normalZ } = began.columns
    if (readIn !== clock.runs) {
      rows.clear()
      for (const row of began.rows()) rows.set((a[row] % ID_SPAN) * ID_SPAN + (b[row] % ID_SPAN), row)
    }
    readIn = clock.runs
    const row = rows.get(Math.min(id, other) * ID_SPAN + Math.max(id, other))
    if (row === undefined) return undefined
    const sign = id < other ? -1 : 1
    const normal = { x: normalX[row] * sign, y: normalY[row] * sign, z: normalZ[row] * sign }
    return { point: { x: x[row], y: y[row], z: z[row] }, normal }
  }
})

function touching(world: World, id: Entity, having: AnyComponent | undefined): Entity[] {
  const others = world.has(id, Collider) ? world.use(Physics).touching(id) : []
  return having === undefined ? others : others.filter((other) => world.has(other, having))
}

/**
 * True when an object begins to touch another, or the other changes; with `eachFrame`, while they touch.
 * `point` and `normal` are from when the contact began, and are null for triggers.
 */
export const collision = nodeType('collision', {
  kind: 'condition',
  inputs: { ...OBJECT, eachFrame: socket('boolean', false) },
  settings: { having: maybe(componentSetting) },
  outputs: { out: 'boolean', object: 'object', objects: 'list', point: 'vector', normal: 'vector' },
  memory: { other: entity() },
  slots: ['point', 'normal'],
  setup({ world, inputs: { object, eachFrame }, settings: { having }, outputs, memory, slots, isLinked }) {
    const contactBetween = contactsOf(world)
    const lists = isLinked('objects')
    return (lane, owner) => {
      const others = touching(world, object.at(lane), having)
      const ref = others.length > 0 ? world.ref(others[0]) : 0
      const isNew = ref !== memory.other[owner]
      if (isNew) {
        const contact = ref === 0 ? undefined : contactBetween(object.at(lane), others[0])
        slots.point.set(owner, contact?.point ?? null)
        slots.normal.set(owner, contact?.normal ?? null)
        memory.other[owner] = ref
      }
      outputs.out.set(lane, ref !== 0 && (isNew || eachFrame.at(lane)))
      outputs.object.set(lane, others.at(0))
      outputs.point.write(lane, slots.point.get(owner) ?? null)
      outputs.normal.write(lane, slots.normal.get(owner) ?? null)
      if (lists)
        outputs.objects.set(
          lane,
          others.map((other) => ({ ref: world.ref(other) })),
        )
    }
  },
})

/** The world's gravity. */
export const getGravity = nodeType('getGravity', {
  kind: 'parameter',
  outputs: { out: 'vector' },
  reads: 'gravity',
  setup:
    ({ world, outputs }) =>
    (lane) =>
      outputs.out.set(lane, world.use(Physics).gravity),
})

/** Changes the world's gravity. */
export const setGravity = nodeType('setGravity', {
  kind: 'action',
  inputs: { gravity: socket('vector') },
  writes: 'gravity',
  setup:
    ({ world, inputs }) =>
    (lane) =>
      world.use(Physics).setGravity(inputs.gravity.at(lane)),
})

function switchNode(
  type: string,
  whileOff: Tag,
): NodeType<'action', typeof OBJECT & { on: InputSocket<'boolean', true> }> {
  return nodeType(type, {
    kind: 'action',
    inputs: { ...OBJECT, on: socket('boolean') },
    setup:
      ({ world, inputs: { object, on } }) =>
      (lane) =>
        on.at(lane) ? world.remove(object.at(lane), whileOff) : world.add(object.at(lane), whileOff),
  })
}

/** Off, it holds a body still, and leaves it solid. */
export const setDynamics = switchNode('setDynamics', Frozen)
/** Off, it takes an object out of physics altogether. */
export const setPhysics = switchNode('setPhysics', Suspended)

/** Sets the collision layers that a collider is on, those that it meets, or both. Each is names separated by commas. */
export const setCollisionLayers = nodeType('setCollisionLayers', {
  kind: 'action',
  inputs: { ...OBJECT, layers: optionalSocket('text'), collidesWith: optionalSocket('text') },
  setup:
    ({ world, inputs: { object, layers, collidesWith } }) =>
    (lane) =>
      world.has(object.at(lane), Collider) &&
      world.set(object.at(lane), Collider, {
        layers: layers.has(lane) ? layers.at(lane) : undefined,
        collidesWith: collidesWith.has(lane) ? collidesWith.at(lane) : undefined,
      }),
})

/** Ties a body to another, or without `to`, to the world. The joint is a new child of the body: remove that to undo it. */
export const addJoint = nodeType('addJoint', {
  kind: 'action',
  inputs: {
    ...OBJECT,
    to: optionalSocket('object'),
    anchor: socket('vector', {}),
    axis: socket('vector', { z: 1 }),
    toAnchor: socket('vector', {}),
    length: socket('number', 1),
    min: socket('number', -Infinity),
    max: socket('number', Infinity),
  },
  settings: { joint: choiceSetting(...Joint.fields.type.choices) },
  outputs: { out: 'object' },
  setup:
    ({ world, inputs: { object, to, anchor, axis, toAnchor, length, min, max }, settings, outputs, isGiven }) =>
    (lane) => {
      if (isGiven('to') && !(to.has(lane) && to.isThere(lane))) return false
      const ends = { type: settings.joint, body: object.at(lane), to: to.has(lane) ? to.at(lane) : undefined }
      const lines = {
        anchor: [...anchor.array(lane)],
        axis: [...axis.array(lane)],
        toAnchor: [...toAnchor.array(lane)],
      }
      const joint = world.spawn(
        Joint({ ...ends, ...lines, length: length.at(lane), min: min.at(lane), max: max.at(lane) }),
      )
      world.setParent(joint, object.at(lane))
      return outputs.out.set(lane, joint)
    },
})

/** Sets a character's horizontal velocity, which it keeps. */
export const characterWalk = nodeType('characterWalk', {
  kind: 'action',
  inputs: { ...OBJECT, velocity: socket('vector'), local: socket('boolean', true) },
  writes: POSE,
  setup({ world, inputs: { object, velocity, local } }) {
    const [dynamics, poses, turned] = [dynamicsOf(world), posesOf(world), newVector()]
    return (lane) => {
      const along = local.at(lane) ? poses.toWorld(turned, object.at(lane), velocity.array(lane)) : velocity.array(lane)
      return dynamics.isCharacter(object.at(lane)) && dynamics.walk(object.at(lane), along[0], along[2])
    }
  },
})

/** Has a character jump, if it stands on something. */
export const characterJump = nodeType('characterJump', {
  kind: 'action',
  inputs: OBJECT,
  setup:
    ({ world, inputs: { object } }) =>
    (lane) =>
      world.has(object.at(lane), Character) && dynamicsOf(world).jump(object.at(lane)),
})

/** Whether a character stands on something, and on what. */
export const characterStatus = nodeType('characterStatus', {
  kind: 'condition',
  inputs: OBJECT,
  outputs: { out: 'boolean', ground: 'object' },
  setup:
    ({ world, inputs: { object }, outputs }) =>
    (lane) => {
      if (!world.has(object.at(lane), Character)) return
      const { grounded, ground } = world.store(Character)
      outputs.out.set(lane, grounded[object.at(lane)] === 1)
      outputs.ground.set(lane, world.resolve(ground[object.at(lane)]))
    },
})
