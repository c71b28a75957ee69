import type { Entity, Store } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import { nodeType } from '../authoring/node-type.ts'
import { type SUB_TREE_FIELDS, TREES } from '../authoring/plan.ts'
import { definitionSetting, socket } from '../authoring/sockets.ts'
import type { Cell } from '../authoring/spec.ts'
import type { Graph } from '../graph.ts'
import { BY_PARENT, RUNNING, STOPPED } from '../runtime/runner.ts'

const TREE = { inputs: { object: socket('object') }, settings: { tree: definitionSetting<Graph>('graph') } }

type TreeCell = Pick<Cell<typeof TREE.inputs, never, typeof TREE.settings>, 'world' | 'graph' | 'settings'>

/** Gives an object the cell's tree, stopped, as the owner's last sub-tree. One that has it keeps it, and its memory. */
function install({ world, graph, settings: { tree } }: TreeCell, owner: Entity, holder: Entity): void {
  const { driver, state, installer } = world.store(tree)
  if (!world.has(holder, tree)) {
    const refs = [world.ref(owner), world.ref(holder)]
    world.add(holder, tree)
    // A listener may have despawned either.
    if (refs.some((ref) => world.resolve(ref) === undefined)) return
    driver[holder] = BY_PARENT
    state[holder] = STOPPED
  }
  // A sub-tree whose installer has gone would never run again, so this owner takes it over.
  if (driver[holder] !== BY_PARENT || world.resolve(installer[holder]) !== undefined) return
  installer[holder] = world.ref(owner)
  const { subTrees, subTreeOwners } = world.store(graph) as Store<typeof SUB_TREE_FIELDS>
  const code = kitOf(world).codeOf(tree)
  for (let rank = 0; rank < subTrees.length(owner); rank++) {
    if (subTrees.at(owner, rank) === code && subTreeOwners.at(owner, rank) === world.ref(holder)) return
  }
  subTrees.push(owner, code)
  subTreeOwners.push(owner, world.ref(holder))
}

function setRunning({ world, settings: { tree } }: TreeCell, holder: Entity, isRunning: boolean): boolean {
  if (!world.has(holder, tree)) return false
  const { state } = world.store(tree)
  if (!isRunning || state[holder] === STOPPED) state[holder] = isRunning ? RUNNING : STOPPED
  return true
}

/** Installs a tree on an object that lacks it, and keeps it running while `when` is met and stopped otherwise. */
export const executeTree = nodeType('executeTree', {
  ...TREE,
  kind: 'action',
  writes: TREES,
  setup(cell) {
    const { object } = cell.inputs
    const drive = (lane: number, owner: Entity, isRunning: boolean): boolean => {
      if (!object.has(lane) || !object.isThere(lane)) return false
      install(cell, owner, object.at(lane))
      return object.isThere(lane) && setRunning(cell, object.at(lane), isRunning)
    }
    return { each: (lane, owner) => drive(lane, owner, true), idle: (lane, owner) => drive(lane, owner, false) }
  },
})

/** Installs a tree on an object that lacks it. It is stopped, unless `start` is on. */
export const addTree = nodeType('addTree', {
  ...TREE,
  kind: 'action',
  inputs: { ...TREE.inputs, start: socket('boolean', false) },
  writes: TREES,
  setup: (cell) => (lane, owner) => {
    install(cell, owner, cell.inputs.object.at(lane))
    if (cell.inputs.start.at(lane)) setRunning(cell, cell.inputs.object.at(lane), true)
  },
})

/** Starts a tree that an object has. */
export const startTree = nodeType('startTree', {
  ...TREE,
  kind: 'action',
  writes: TREES,
  setup: (cell) => (lane) => setRunning(cell, cell.inputs.object.at(lane), true),
})

/** Stops a tree that an object has. It keeps its memory. */
export const stopTree = nodeType('stopTree', {
  ...TREE,
  kind: 'action',
  writes: TREES,
  setup: (cell) => (lane) => setRunning(cell, cell.inputs.object.at(lane), false),
})

/** `out` is true if an object's tree is running, and `stopped` if it is stopped. Without the tree, neither is. */
export const treeStatus = nodeType('treeStatus', {
  ...TREE,
  kind: 'condition',
  outputs: { out: 'boolean', stopped: 'boolean' },
  reads: TREES,
  setup:
    ({ world, inputs: { object }, settings: { tree }, outputs }) =>
    (lane) => {
      const has = world.has(object.at(lane), tree)
      outputs.stopped.set(lane, has && world.store(tree).state[object.at(lane)] === STOPPED)
      outputs.out.set(lane, has && !outputs.stopped.at(lane))
    },
})
