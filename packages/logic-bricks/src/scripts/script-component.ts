import {
  type AnyComponent,
  type Entity,
  oneOf,
  type Part,
  type Schema,
  u32,
  type Values,
  type World,
} from '@murmura/ecs-core'
import { checkCallback, checkName, checkOptions, MurmuraError } from '@murmura/ecs-core/base'
import {
  type Column,
  callableComponent,
  checkSchema,
  checkValues,
  kitOf,
  valueProblem,
  withValues,
} from '@murmura/ecs-core/kit'
import { Sets } from '../engine/registry.ts'
import { scriptsOf } from './schedule.ts'

/** One attachment of a script component, during one call. Do not keep it. */
export interface ScriptInstance<Args extends Schema, State extends Schema> {
  readonly world: World
  readonly owner: Entity
  readonly args: Readonly<Values<Args>>
  /** Reads and writes the entity's columns. An array is a copy, so assign it to change it. */
  readonly state: Values<State>
}

/** Options of `scriptComponent`. */
export interface ScriptOptions<Args extends Schema, State extends Schema> {
  /** What each attachment may set, with defaults. */
  readonly args?: Args
  /** What it remembers. It is saved with the world. */
  readonly state?: State
  /** Runs on the first tick, instead of `update`. If it throws, the other two never run. */
  start?(self: ScriptInstance<Args, State>): void
  /** Runs on each later tick, after controllers and before actuators. */
  update?(self: ScriptInstance<Args, State>): void
  /** Runs when the entity loses the component or is despawned, while all its data is there. */
  dispose?(self: ScriptInstance<Args, State>): void
}

/** A script as a component, whose fields are its arguments and state. */
export interface ScriptComponent<Args extends Schema, State extends Schema> extends AnyComponent<Args & State> {
  /** The script with some of its arguments: `world.spawn(Spin({ speed: 2 }))`. */
  (args?: Partial<Values<Args>>): Part
}

const STAGE = oneOf(['new', 'started', 'broken'])
const [NEW, STARTED, BROKEN] = STAGE.choices.map(STAGE.code)
const HOOKS = ['start', 'update', 'dispose'] as const

/** An object whose properties are the columns' values in the row of `at.owner`. */
function rowView(script: string, columns: readonly Column[], at: { owner: Entity }): object {
  const view = {}
  for (const column of columns) {
    Object.defineProperty(view, column.name, {
      enumerable: true,
      get: () => column.read(at.owner),
      set(value: unknown) {
        const problem = valueProblem(column.field, value)
        if (problem !== undefined) throw new MurmuraError(`${script}.${column.name} ${problem}`)
        column.write(at.owner, value)
      },
    })
  }
  return Object.seal(view)
}

function install<Args extends Schema, State extends Schema>(
  world: World,
  script: AnyComponent,
  options: ScriptOptions<Args, State>,
): void {
  const kit = kitOf(world)
  const { entities } = kit
  const table = kit.members(script)
  const { byName, store } = table.columns
  const stage = store['script.stage'] as Uint8Array
  const self = { world, owner: 0 }
  const viewOf = (fields: Schema = {}): object =>
    rowView(
      script.name,
      Object.keys(fields).map((name) => byName[name]),
      self,
    )
  const instance = Object.assign(self, { args: viewOf(options.args), state: viewOf(options.state) }) as ScriptInstance<
    Args,
    State
  >
  function call(hook: (typeof HOOKS)[number], entity: Entity): boolean {
    // A hook may despawn another entity with this script, whose `dispose` then runs inside it.
    const outer = self.owner
    self.owner = entity
    try {
      options[hook]?.(instance)
      return true
    } catch (error) {
      world.use(Sets).fail(`The ${hook} of script "${script.name}"`, entity, error)
      return false
    } finally {
      self.owner = outer
    }
  }
  function begin(entity: Entity): void {
    const generation = entities.generations[entity]
    // Set first, so that a script whose `start` despawns its owner is disposed of.
    stage[entity] = STARTED
    // A pool may have given the id to another entity meanwhile.
    if (!call('start', entity) && entities.generations[entity] === generation) stage[entity] = BROKEN
  }
  scriptsOf(world).install({
    table,
    rank: store['script.rank'] as Uint32Array,
    run(entity) {
      if (stage[entity] === STARTED) call('update', entity)
      else if (stage[entity] === NEW) begin(entity)
    },
  })
  world.onRemove(script, (entity) => stage[entity] === STARTED && call('dispose', entity))
}

/** Defines a script component. Worlds that use it need the `logicBricks()` plugin. */
export function scriptComponent<
  Args extends Schema = Record<never, never>,
  State extends Schema = Record<never, never>,
>(name: string, options: ScriptOptions<Args, State>): ScriptComponent<Args, State> {
  checkName('A script component', name)
  const place = `Script "${name}"`
  checkOptions(place, options, ['args', 'state', ...HOOKS])
  for (const hook of HOOKS) checkCallback(`${place}: "${hook}"`, options[hook])
  const [args, state] = [options.args, options.state].map((fields) => checkSchema<Schema>(name, fields ?? {}))
  const twice = Object.keys(args).find((key) => Object.hasOwn(state, key))
  if (twice !== undefined) throw new MurmuraError(`${place}: "${twice}" is in both "args" and "state". Rename one.`)
  const script: AnyComponent = callableComponent(
    name,
    { ...args, ...state, 'script.stage': STAGE, 'script.rank': u32() },
    { kind: 'script', plugin: 'logicBricks', setup: (world) => install(world, script, options) },
    (values: object = {}) => {
      checkValues(name, args, values)
      return withValues(script, values)
    },
  )
  return script as ScriptComponent<Args, State>
}
