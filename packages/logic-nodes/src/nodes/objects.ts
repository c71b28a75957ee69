import {
  type Entity,
  Hidden,
  Lifetime,
  Name,
  type Part,
  type Pool,
  Position,
  type Prefab,
  type World,
} from '@murmura/ecs-core'
import { mark, posesOf } from '@murmura/logic-bricks/internal'
import { nodeType } from '../authoring/node-type.ts'
import { POSE } from '../authoring/plan.ts'
import { definitionSetting, optionalSocket, socket } from '../authoring/sockets.ts'
import type { Cell, EachLane } from '../authoring/spec.ts'

const OBJECT = { object: socket('object') }
const VISIBILITY = 'visibility'

/** The entity that has the graph. It is the same as the `owner` that `graph` hands you. */
export const getOwner = nodeType('getOwner', {
  kind: 'parameter',
  outputs: { out: 'object' },
  setup:
    ({ outputs }) =>
    (lane, owner) =>
      outputs.out.set(lane, owner),
})

/** The first object with a name, which `*` may start or end, or null. */
export const findObject = nodeType('findObject', {
  kind: 'parameter',
  inputs: { name: { ...socket('object'), optional: true } },
  outputs: { out: 'object' },
  setup:
    ({ inputs: { name }, outputs: { out } }) =>
    (lane) =>
      name.waits(lane) || out.set(lane, name.has(lane) ? name.at(lane) : undefined),
})

function nameOf(world: World, id: Entity): string {
  return world.has(id, Name) ? world.get(id, Name).value : ''
}

/** An object's name, or empty text. */
export const getName = nodeType('getName', {
  kind: 'parameter',
  inputs: OBJECT,
  outputs: { out: 'text' },
  setup:
    ({ world, inputs, outputs }) =>
    (lane) =>
      outputs.out.set(lane, nameOf(world, inputs.object.at(lane))),
})

const ADD = {
  kind: 'action',
  inputs: { at: optionalSocket('object'), position: optionalSocket('vector'), lifetime: socket('number', 0) },
  outputs: { out: 'object' },
} as const

function adding(
  cell: Pick<Cell<typeof ADD.inputs, typeof ADD.outputs>, 'world' | 'inputs' | 'outputs' | 'isGiven'>,
  spawn: (parts: Part[]) => Entity | undefined,
): EachLane {
  const { world, inputs, isGiven } = cell
  const { at, position, lifetime } = inputs
  const poses = posesOf(world)
  return (lane) => {
    if (isGiven('at') && !(at.has(lane) && at.isThere(lane))) return false
    if (isGiven('position') && !position.has(lane)) return false
    const parts = at.has(lane) ? poses.partsOf(at.at(lane)) : []
    if (position.has(lane)) parts.push(Position(position.at(lane)))
    if (lifetime.at(lane) > 0) parts.push(Lifetime({ seconds: lifetime.at(lane) }))
    const added = spawn(parts)
    cell.outputs.out.set(lane, added)
    return added !== undefined
  }
}

/** Spawns a prefab with the pose of `at`, or at `position`. A `lifetime` above 0 removes it after that many seconds. */
export const addObject = nodeType('addObject', {
  ...ADD,
  settings: { prefab: definitionSetting<Prefab>('prefab') },
  setup: (cell) => adding(cell, (parts) => cell.world.spawn(cell.settings.prefab, parts)),
})

/** `addObject` from a pool. It is not done if the pool drops the spawn. */
export const spawnFromPool = nodeType('spawnFromPool', {
  ...ADD,
  settings: { pool: definitionSetting<Pool>('pool') },
  setup: (cell) => adding(cell, (parts) => cell.world.pool(cell.settings.pool).spawn(parts)),
})

const ENDING = Lifetime({ seconds: 0 })

/** Removes an object at the end of the tick. */
export const removeObject = nodeType('removeObject', {
  kind: 'action',
  inputs: OBJECT,
  setup:
    ({ world, inputs }) =>
    (lane) =>
      world.add(inputs.object.at(lane), ENDING),
})

/** An object's parent, or null. */
export const getParent = nodeType('getParent', {
  kind: 'parameter',
  inputs: OBJECT,
  outputs: { out: 'object' },
  reads: POSE,
  setup:
    ({ world, inputs, outputs }) =>
    (lane) =>
      outputs.out.set(lane, world.parent(inputs.object.at(lane))),
})

/** An object's child by name, or without one, by index. It is null if there is none. */
export const getChild = nodeType('getChild', {
  kind: 'parameter',
  inputs: { ...OBJECT, name: socket('text', ''), index: socket('number', 0) },
  outputs: { out: 'object' },
  setup:
    ({ world, inputs: { object, name, index }, outputs: { out } }) =>
    (lane) => {
      const children = world.children(object.at(lane))
      out.set(
        lane,
        name.at(lane) === '' ? children.at(index.at(lane)) : children.find((id) => nameOf(world, id) === name.at(lane)),
      )
    },
})

/** A list of an object's children. */
export const getChildren = nodeType('getChildren', {
  kind: 'parameter',
  inputs: OBJECT,
  outputs: { out: 'list' },
  setup:
    ({ world, inputs, outputs }) =>
    (lane) =>
      outputs.out.set(
        lane,
        world.children(inputs.object.at(lane)).map((id) => ({ ref: world.ref(id) })),
      ),
})

/** Makes an object the child of another, where it stands. It is not done if that would make it its own ancestor. */
export const setParent = nodeType('setParent', {
  kind: 'action',
  inputs: { ...OBJECT, parent: socket('object') },
  writes: POSE,
  setup:
    ({ world, inputs: { object, parent } }) =>
    (lane) => {
      for (let above: Entity | undefined = parent.at(lane); above !== undefined; above = world.parent(above)) {
        if (above === object.at(lane)) return false
      }
      return world.setParent(object.at(lane), parent.at(lane))
    },
})

/** Frees an object from its parent, where it stands. */
export const removeParent = nodeType('removeParent', {
  kind: 'action',
  inputs: OBJECT,
  writes: POSE,
  setup:
    ({ world, inputs }) =>
    (lane) =>
      world.setParent(inputs.object.at(lane), undefined),
})

/** The object is not `Hidden`. */
export const isVisible = nodeType('isVisible', {
  kind: 'condition',
  inputs: OBJECT,
  reads: VISIBILITY,
  setup:
    ({ world, inputs, outputs }) =>
    (lane) =>
      outputs.out.set(lane, !world.has(inputs.object.at(lane), Hidden)),
})

/** Shows or hides an object, and with `recursive`, its descendants. */
export const setVisibility = nodeType('setVisibility', {
  kind: 'action',
  inputs: { ...OBJECT, visible: socket('boolean'), recursive: socket('boolean', false) },
  writes: VISIBILITY,
  setup:
    ({ world, inputs: { object, visible, recursive } }) =>
    (lane) =>
      mark(world, object.at(lane), Hidden, !visible.at(lane), recursive.at(lane)),
})
