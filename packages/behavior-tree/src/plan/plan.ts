import { type AnyComponent, bool, type Field, type Schema, u8, u16, u32 } from '@murmura/ecs-core'
import { checkBoolean, checkChoice, checkNumber, checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import { isComponent } from '@murmura/ecs-core/kit'
import type { Ports } from '../blackboard/port.ts'
import { type KeySlot, Scope } from '../blackboard/scope.ts'
import { toValue } from '../blackboard/value.ts'
import type { Node } from '../node.ts'
import { type KeyContext, type KeyPlan, planKeys } from './keys.ts'
import { layOut, type PlacedLayer } from './layout.ts'
import { describePlace, interruptTargets, type Placement, place } from './placement.ts'
import { planWatches, type WatchPlan } from './watches.ts'

/** Options of `behaviorTree`. */
export interface TreeOptions<Blackboard extends Schema = Schema> {
  /**
   * A component that is added with the tree, and whose fields are the keys that scripts and ports can name. With it,
   * any other key must be listed in `keys`.
   */
  readonly blackboard?: AnyComponent<Blackboard>
  /** Starting values of keys that are not fields of `blackboard`. Such keys hold a number, a string or nothing. */
  readonly keys?: Ports
  /** Names that scripts can use for fixed values. */
  readonly constants?: Ports
  /** Whether a finished root starts again on the next tick. Default: true. */
  readonly restart?: boolean
  /** The default of the serial composites' option of this name. Default: false. */
  readonly stepPerTick?: boolean
  /** Tick each entity on every Nth tick only, with the entities spread evenly over those ticks. Default: 1. */
  readonly every?: number
  /**
   * `node` ticks one node at a time for all the entities that are there, which is fastest. `entity` finishes each
   * entity's tick before the next begins, by ascending id. Default: `node`, unless a task guard is world-wide.
   */
  readonly order?: 'node' | 'entity'
}

/** A checked tree with all its columns named. Worlds share it. */
export interface TreePlan extends KeyContext {
  readonly restart: boolean
  readonly every: number
  readonly order: 'node' | 'entity'
  readonly placements: readonly Placement[]
  readonly layers: readonly (readonly PlacedLayer[])[]
  readonly keys: ReadonlyMap<KeySlot, KeyPlan>
  readonly watches: WatchPlan | undefined
  readonly targets: ReadonlyMap<Placement, readonly Placement[]>
  /** The columns that say where an entity is in the tree. They are all zero before its first tick. */
  readonly progress: readonly string[]
  readonly fields: Schema
}

/** The name of the column that holds a field of a node's `memory`. */
export function memoryColumn(placement: Placement, field: string): string {
  return `node${placement.index}.${field}`
}

function keyContext(name: string, { blackboard, keys = {}, constants = {} }: TreeOptions): KeyContext {
  const owner = `Tree "${name}"`
  if (blackboard !== undefined && !isComponent(blackboard)) {
    throw new MurmuraError(`${owner}: "blackboard" must be a component, but got ${show(blackboard)}. Or use "keys".`)
  }
  for (const key in keys) toValue(`${owner}: the key "${key}"`, keys[key])
  const values = Object.entries(constants).map(([key, value]) => [key, toValue(`${owner}: "${key}"`, value)] as const)
  return { name, blackboard, rootScope: new Scope({ ports: keys, autoremap: false }), constants: new Map(values) }
}

function checkScores(name: string, placements: readonly Placement[]): void {
  const stray = placements.find(({ node, parent }) => node.options.score !== undefined && !parent?.spec.readsScores)
  if (stray === undefined) return
  throw new MurmuraError(
    `${describePlace(name, stray)}: only a direct child of a prioritySelector or utilitySelector can have a score.`,
  )
}

/** Checks a tree and works out its columns. */
export function planTree(name: string, root: Node, options: TreeOptions): TreePlan {
  const owner = `Tree "${name}"`
  checkOptions(owner, options, ['blackboard', 'keys', 'constants', 'restart', 'stepPerTick', 'every', 'order'])
  const context = keyContext(name, options)
  const restart = checkBoolean(`${owner}: "restart"`, options.restart ?? true)
  const every = checkNumber(`${owner}: "every"`, options.every ?? 1, { integer: true, min: 1, max: 65_535 })
  const placements = place(
    root,
    context.rootScope,
    checkBoolean(`${owner}: "stepPerTick"`, options.stepPerTick ?? false),
  )
  const claims = placements.some(({ spec }) => spec.claims)
  const order = checkChoice(`${owner}: "order"`, options.order ?? (claims ? 'entity' : 'node'), ['node', 'entity'])
  checkScores(name, placements)
  const triggers = placements.filter(({ spec }) => spec.interrupt !== undefined && spec.kind === 'action')
  const targets = new Map(triggers.map((leaf) => [leaf, interruptTargets(name, leaf, placements)]))

  const fields: Record<string, Field> = { result: u8() }
  const layers = layOut(placements[0], fields)
  const watches = planWatches(placements, fields)
  const progress = Object.keys(fields)
  Object.assign(fields, { paused: bool(), pausedTicks: u32() }, every > 1 && { turn: u16() })
  for (const placement of placements) {
    for (const [field, type] of Object.entries(placement.spec.memory ?? {}))
      fields[memoryColumn(placement, field)] = type
  }
  const keys = planKeys(context, placements, fields)
  return { ...context, restart, every, order, placements, layers, keys, watches, targets, progress, fields }
}
