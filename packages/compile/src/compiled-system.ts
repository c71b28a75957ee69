import { type Step, type System, type SystemOptions, system, type World } from '@murmura/ecs-core'
import { checkName } from '@murmura/ecs-core/base'
import { kitOf, SYSTEM_OPTIONS } from '@murmura/ecs-core/kit'
import type {
  CompiledScope,
  CompiledSystemOptions,
  FieldsOf,
  Shape,
  Stores,
  TotalsOptions,
  ValuesLike,
} from './options.ts'
import { CompiledRun } from './run/compiled-run.ts'
import { PlainRun } from './run/plain-run.ts'
import { Surroundings } from './run/surroundings.ts'
import { lowerStep } from './system/lower-step.ts'
import { planOf } from './system/plan.ts'

type None = Record<never, never>

/**
 * Defines a system from a function for one entity. The function's text is compiled to WebAssembly that takes four
 * entities at a time, on all of the world's threads, so it can see nothing but its two parameters.
 */
export function compiledSystem<
  S extends Stores,
  V extends ValuesLike<V> = None,
  N extends Shape['near'] = None,
  L extends Shape['lookup'] = None,
  U extends Shape['uses'] = None,
  T extends Shape['tags'] = None,
  E extends Shape['events'] = None,
  State extends object = None,
  Amount extends keyof State & string = never,
  Count extends keyof State & string = never,
>(
  name: string,
  options: CompiledSystemOptions<S, V, N, L, U, T, E, TotalsOptions<State, Amount, Count>>,
  step: (
    stores: { readonly [Name in keyof S]: FieldsOf<S[Name]> },
    scope: CompiledScope<V, N, L, U, T, E, Amount, Count>,
  ) => unknown,
): System {
  checkName('A system', name)
  const plan = planOf(name, options, step)
  const lowered = options.debug ? undefined : lowerStep(plan)
  const timing: SystemOptions = Object.fromEntries(
    Object.entries(options).filter(([key]) => SYSTEM_OPTIONS.includes(key)),
  )
  const setup = (world: World): Step => {
    const around = new Surroundings(kitOf(world), plan)
    const runner = lowered ? new CompiledRun(around, lowered) : new PlainRun(around)
    return (tick) => runner.run(tick)
  }
  return system(name, setup, timing)
}
