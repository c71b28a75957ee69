import { isComponent } from '../api/component.ts'
import type { Store } from '../api/fields.ts'
import { type Step, SYSTEM_OPTIONS, type System, type SystemOptions, system, type Tick } from '../api/system.ts'
import type { AnyComponent, Term, World } from '../api/world.ts'
import { checkName, checkNumber, checkOptions, MurmuraError, messageOf, show } from '../base/errors.ts'
import type { SharedStores } from '../memory/threads/protocol.ts'
import { loadRangeJob } from '../memory/threads/range-job.ts'
import { engineOf } from '../runtime/facade.ts'

/** Components under the names by which a parallel step gets their columns. */
export type Stores = Readonly<Record<string, AnyComponent>>

/**
 * The default export of a parallel system's module. It is called for runs of consecutive ids, from `start` up to `end`,
 * on several threads at once. It may write only those entities' rows, and must not read what other runs write.
 */
export type ParallelStep<S extends Stores = Stores> = (
  stores: { readonly [Name in keyof S]: Store<S[Name]['fields']> },
  start: number,
  end: number,
  tick: Tick & { readonly values: ArrayLike<number> },
) => void

/** Options of `parallelSystem`. */
export interface ParallelSystemOptions extends SystemOptions {
  /** The module that every thread loads: `new URL('./step.js', import.meta.url)`. */
  readonly module: URL | string
  /** The components whose columns the step gets. They cannot have list fields. */
  readonly stores: Stores
  /** The entities to run over. Default: those that have all of `stores`. */
  readonly query?: readonly Term[]
  /** Up to 64 numbers that the step gets as `tick.values`, worked out on the main thread before each run. */
  readonly values?: (world: World) => ArrayLike<number>
  /** The fewest ids that are worth another thread. Default: 4,096. */
  readonly grain?: number
}

const MAX_VALUES = 64
const TICK_NUMBERS = 3

function checkStores(place: string, stores: Stores): void {
  checkOptions(`${place}: "stores"`, stores, Object.keys(stores ?? {}))
  for (const [name, component] of Object.entries(stores)) {
    if (!isComponent(component))
      throw new MurmuraError(`${place}: store "${name}" must be a component, but got ${show(component)}.`)
    if (Object.values(component.fields).some(({ shape }) => shape === 'list')) {
      throw new MurmuraError(
        `${place}: ${component.name} has a list field, which threads cannot share. Move it to another component.`,
      )
    }
  }
}

/** Defines a system whose step comes from a module, so that the world's threads can each run a part of it. */
export function parallelSystem(name: string, options: ParallelSystemOptions): System {
  checkName('A system', name)
  const place = `System "${name}"`
  checkOptions(place, options, [...SYSTEM_OPTIONS, 'module', 'stores', 'query', 'values', 'grain'])
  const { module, stores, query, values, grain = 4096, ...timing } = options
  if (!URL.canParse(module)) {
    throw new MurmuraError(
      `${place}: "module" must be a full URL, such as new URL('./step.js', import.meta.url), but got ${show(module)}.`,
    )
  }
  checkStores(place, stores)
  const grainWords = Math.ceil(checkNumber(`${place}: "grain"`, grain, { integer: true, min: 1 }) / 32)

  const setup = async (world: World): Promise<Step> => {
    const { memory, bitsets, queries } = engineOf(world)
    const members = queries.of(...(query ?? Object.values(stores)))
    const numbers = memory.allocate(Float64Array, TICK_NUMBERS + MAX_VALUES, `the values of ${name}`)
    const columns = Object.fromEntries(Object.entries(stores).map(([key, component]) => [key, world.store(component)]))
    const source = { url: String(module), stores: columns as SharedStores, members: members.bits(), numbers }
    const refuse = (problem: unknown): never => {
      throw new MurmuraError(`Cannot use ${module}: ${messageOf(problem)}`, { cause: problem })
    }
    const { job, loaded } = memory.split(source, await loadRangeJob(source).catch(refuse), grainWords)
    const problem = await loaded
    if (problem) refuse(problem)
    return ({ dt, tick, time }) => {
      const given = values?.(world) ?? []
      if (given.length > MAX_VALUES)
        throw new MurmuraError(`"values" gave ${given.length} numbers. The most is ${MAX_VALUES}.`)
      numbers.fill(0).set([dt, tick, time])
      numbers.set(given, TICK_NUMBERS)
      const ranges = members.rangesInPlace()
      if (ranges.length > 0) job(ranges[0] >>> 5, Math.min(bitsets.words, (ranges[ranges.length - 1] + 31) >>> 5), 0)
    }
  }
  return system(name, setup, timing)
}
