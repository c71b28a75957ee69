import { checkName, checkNumber, checkOptions, MurmuraError, show, suggest } from '../errors.ts'
import { createWorld } from '../world/create-world.ts'
import { engineOf } from '../world/facade.ts'
import type { WorldOptions } from '../world/options.ts'
import type { World } from '../world/world.ts'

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
}

/** Options of `scenario`. */
export interface ScenarioOptions<P extends Params = Params> {
  /** One line on what it shows. */
  readonly description?: string
  /** Its settings, with their defaults. */
  readonly params?: P
  /** How many ticks a headless run lasts. Default: 600. */
  readonly ticks?: number
  /** The options of its world. */
  world?(params: P): WorldOptions
  /** Fills the new world. */
  setup?(world: World, params: P): void | Promise<void>
  /** Feeds `world.input` before each tick when nobody is playing. It must keep no state and change nothing else. */
  autoplay?(world: World, params: P): void
  /** Figures to report about the world, such as hits so far. */
  counters?(world: World, params: P): Record<string, number>
  /** What to show. Default: everything that has a position. */
  view?(params: P): ScenarioView
  /** What the player can do: `{ 'Arrow keys': 'Move' }`. */
  readonly controls?: Readonly<Record<string, string>>
}

/** A simulation that the command line, benchmarks, tests and the gallery can all run. */
export interface Scenario<P extends Params = Params> extends ScenarioOptions<P> {
  readonly kind: 'scenario'
  readonly name: string
  readonly params: P
  readonly ticks: number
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

const CALLBACKS = ['world', 'setup', 'autoplay', 'counters', 'view'] as const

/** Defines a scenario. A module whose default export is one can be run with `murmura run`. */
export function scenario<P extends Params = Record<never, never>>(
  name: string,
  options: ScenarioOptions<P>,
): Scenario<P> {
  checkName('A scenario', name)
  const place = `Scenario "${name}"`
  checkOptions(place, options, ['description', 'params', 'ticks', 'controls', ...CALLBACKS])
  for (const callback of CALLBACKS) {
    if (options[callback] === undefined || typeof options[callback] === 'function') continue
    throw new MurmuraError(`${place}: "${callback}" must be a function, but got ${show(options[callback])}.`)
  }
  const ticks = checkNumber(`${place}: "ticks"`, options.ticks ?? 600, { integer: true, min: 0 })
  return { ...options, kind: 'scenario', name, params: options.params ?? ({} as P), ticks }
}

/** A scenario's settings with some replaced, each checked against the type of its default. */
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

const origins = new WeakMap<World, { name: string; params: Params }>()

/** The scenario that a world was started from, for its saves and recordings to name. */
export function originOf(world: World): { name: string; params: Params } | undefined {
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
  const world = await createWorld({
    ...base,
    seed: options.seed ?? base.seed,
    threads: options.threads ?? base.threads,
  })
  origins.set(world, { name: definition.name, params })
  try {
    await definition.setup?.(world, params)
  } catch (error) {
    world.dispose()
    throw error
  }
  if (definition.autoplay && options.autoplay !== false)
    engineOf(world).input.script = () => definition.autoplay?.(world, params)
  return world
}
