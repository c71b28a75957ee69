import type { Definition } from '../api/definition.ts'
import type { World } from '../api/world.ts'
import { WORLD_OPTIONS, type WorldOptions } from '../api/world-options.ts'
import { checkCallback, checkName, checkNumber, checkOptions, MurmuraError, show, suggest } from '../base/errors.ts'
import { engineOf } from '../runtime/facade.ts'
import { createWorld } from './create-world.ts'
import { inputOf } from './input.ts'

/** A scenario's settings. `count` is the one that `--count` and the gallery's control set. */
export type Params = Readonly<Record<string, number | string | boolean>>

/** The part of the world that pictures and the gallery show, when no camera entity says otherwise. */
export interface ScenarioView {
  /** The plane of the action: `xy` is seen from the front, `xz` from above. */
  readonly plane: 'xy' | 'xz'
  /** The middle, in that plane. Default: [0, 0]. */
  readonly center?: readonly [number, number]
  /** The width and height to show, in metres. */
  readonly size: readonly [number, number]
  /** For `xz`: shows +Z up the page, as a map or a floor plan has it, instead of down. Default: false. */
  readonly zUp?: boolean
}

/** Options of `scenario`. */
export interface ScenarioOptions<P extends Params = Params> {
  /** One line on what it shows. */
  readonly description?: string
  /** Its settings, with their defaults. */
  readonly params?: P
  /** How many ticks a headless run lasts, or with `until`, the most that it may. Default: 600, or 216,000 with `until`. */
  readonly ticks?: number
  /** The options of its world, or a function that works them out from the settings. */
  readonly world?: WorldOptions | ((params: P) => WorldOptions)
  /** Fills the new world. */
  setup?(world: World, params: P): void | Promise<void>
  /** Feeds `world.input` before each tick when nobody is playing. It must keep no state and change nothing else. */
  autoplay?(world: World, params: P): void
  /** Whether the run is over. It is asked before each tick, and must keep no state and change nothing. */
  until?(world: World, params: P): boolean
  /** Figures to report about the world, such as hits so far. */
  counters?(world: World, params: P): Record<string, number>
  /** What to show, or a function that works it out. Default: everything that has a position. */
  readonly view?: ScenarioView | ((params: P) => ScenarioView)
  /** What the player can do: `{ 'Arrow keys': 'Move' }`. */
  readonly controls?: Readonly<Record<string, string>>
}

/** A simulation that the command line, benchmarks, tests and the gallery can all run. */
export interface Scenario<P extends Params = Params> extends Omit<ScenarioOptions<P>, 'world' | 'view'> {
  readonly kind: 'scenario'
  readonly name: string
  readonly params: P
  readonly ticks: number
  /** The options of its world. */
  world?(params: P): WorldOptions
  /** What to show. */
  view?(params: P): ScenarioView
}

/** Options of `startScenario`. */
export interface StartOptions<P extends Params = Params> {
  /** Settings that differ from the defaults. */
  readonly params?: Partial<P>
  /** Replaces the scenario's seed. */
  readonly seed?: number
  /** Replaces the scenario's number of threads. */
  readonly threads?: number
  /** Whether the scenario's scripted input plays. Default: true. */
  readonly autoplay?: boolean
}

const CALLBACKS = ['setup', 'autoplay', 'until', 'counters'] as const

function asFunction<P, Value extends object>(
  place: string,
  given: Value | ((params: P) => Value) | undefined,
): ((params: P) => Value) | undefined {
  if (given === undefined || typeof given === 'function') return given as ((params: P) => Value) | undefined
  if (typeof given === 'object' && given !== null && !Array.isArray(given)) return () => given
  throw new MurmuraError(`${place} must be an object, or a function that returns one, but got ${show(given)}.`)
}

/** Defines a scenario. A module whose default export is one can be run with `murmura run`. */
export function scenario<P extends Params = Record<never, never>>(
  name: string,
  options: ScenarioOptions<P>,
): Scenario<P> {
  checkName('A scenario', name)
  const place = `Scenario "${name}"`
  const misplaced = Object.keys(options ?? {}).find((key) => WORLD_OPTIONS.includes(key))
  if (misplaced) {
    throw new MurmuraError(`${place}: "${misplaced}" is an option of its world. Write world: { ${misplaced}: … }.`)
  }
  checkOptions(place, options, ['description', 'params', 'ticks', 'controls', 'world', 'view', ...CALLBACKS])
  if (options.controls !== undefined && typeof options.controls !== 'object') {
    throw new MurmuraError(`${place}: "controls" must be like { Space: 'Jump' }, but got ${show(options.controls)}.`)
  }
  for (const callback of CALLBACKS) checkCallback(`${place}: "${callback}"`, options[callback])
  const usualTicks = options.until === undefined ? 600 : 216_000
  const ticks = checkNumber(`${place}: "ticks"`, options.ticks ?? usualTicks, { integer: true, min: 0 })
  const world = asFunction<P, WorldOptions>(`${place}: "world"`, options.world)
  const view = asFunction<P, ScenarioView>(`${place}: "view"`, options.view)
  return { ...options, kind: 'scenario', name, params: options.params ?? ({} as P), ticks, world, view }
}

/** A scenario's settings with some replaced, each checked against the type of its default. @internal */
export function settleParams<P extends Params>({ name, params }: Scenario<P>, given: Partial<P> = {}): P {
  const settled: Record<string, unknown> = { ...params }
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined) continue
    if (!Object.hasOwn(params, key)) {
      throw new MurmuraError(`Scenario "${name}" has no parameter "${key}". ${suggest(key, Object.keys(params))}`)
    }
    const place = `Scenario "${name}": parameter "${key}"`
    if (typeof params[key] === 'number') checkNumber(place, value, key === 'count' ? { integer: true, min: 0 } : {})
    else if (typeof value !== typeof params[key])
      throw new MurmuraError(`${place} must be a ${typeof params[key]}, but got ${show(value)}.`)
    settled[key] = value
  }
  return settled as P
}

/** What a world has from the scenario that it was started from. */
export interface Origin {
  readonly name: string
  readonly params: Params
  readonly view: ScenarioView | undefined
  /** The scripted input, if it plays. */
  readonly autoplay: (() => void) | undefined
  /** The definitions that the world knew once it was set up. */
  readonly definitions: Definition[]
}

const origins = new WeakMap<World, Origin>()

/** The scenario that a world was started from, for its saves to name and its pictures to follow. @internal */
export function originOf(world: World): Origin | undefined {
  return origins.get(world)
}

/** Makes a scenario's world and runs its set-up. */
export async function startScenario<P extends Params>(
  definition: Scenario<P>,
  options: StartOptions<P> = {},
): Promise<World> {
  if (definition?.kind !== 'scenario') {
    throw new MurmuraError(`${show(definition)} is not a scenario. Make one with scenario(name, { world, setup }).`)
  }
  checkOptions('startScenario', options, ['params', 'seed', 'threads', 'autoplay'])
  const params = settleParams(definition, options.params)
  const base = definition.world?.(params) ?? {}
  const view = definition.view?.(params)
  const plays = definition.autoplay !== undefined && options.autoplay !== false
  const world = await createWorld({
    ...base,
    seed: options.seed ?? base.seed,
    threads: options.threads ?? base.threads,
  })
  const autoplay = plays ? (): void => definition.autoplay?.(world, params) : undefined
  const definitions: Definition[] = []
  origins.set(world, { name: definition.name, params, view, autoplay, definitions })
  try {
    await definition.setup?.(world, params)
  } catch (error) {
    world.dispose()
    throw error
  }
  definitions.push(...engineOf(world).directory.all())
  if (autoplay) inputOf(world).script = autoplay
  return world
}
