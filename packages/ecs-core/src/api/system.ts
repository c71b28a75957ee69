import { checkCallback, checkName, checkNumber, checkOptions, MurmuraError, show, suggest } from '../base/errors.ts'
import { type CustomPhase, PHASES, type Phase, type Step } from './phases.ts'
import type { System, SystemOptions, World } from './world.ts'

export { type CustomPhase, PHASES, type Phase, type Step, type Tick } from './phases.ts'
export type { System, SystemOptions } from './world.ts'

/** The keys of `SystemOptions`. @internal */
export const SYSTEM_OPTIONS = ['phase', 'before', 'after', 'when', 'every', 'offset']

function checkPhase(place: string, candidate: Phase): void {
  if (typeof candidate === 'string' ? PHASES.includes(candidate) : typeof candidate?.name === 'string') return
  const hint = suggest(String(candidate), PHASES)
  throw new MurmuraError(`${place}: there is no phase ${show(candidate)}. ${hint} Make your own with phase().`)
}

/** Defines a phase that runs just before or just after another. */
export function phase(name: string, place: { readonly before: Phase } | { readonly after: Phase }): CustomPhase {
  checkName('A phase', name)
  checkOptions(`Phase "${name}"`, place, ['before', 'after'])
  const anchors = Object.values(place)
  if (anchors.length !== 1) throw new MurmuraError(`Phase "${name}" needs either "before" or "after".`)
  if ((PHASES as readonly string[]).includes(name)) throw new MurmuraError(`Phase "${name}" is built in. Rename yours.`)
  checkPhase(`Phase "${name}"`, anchors[0])
  return { name, ...place }
}

/** Defines a system. `setup` runs once for each world and returns the step. It may be asynchronous. */
export function system(
  name: string,
  setup: (world: World) => Step | Promise<Step>,
  options: SystemOptions = {},
): System {
  checkName('A system', name)
  const place = `System "${name}"`
  if (typeof setup !== 'function') {
    throw new MurmuraError(`${place} needs a set-up function, (world) => step, but got ${show(setup)}.`)
  }
  checkOptions(place, options, SYSTEM_OPTIONS)
  checkPhase(place, options.phase ?? 'update')
  const every = checkNumber(`${place}: "every"`, options.every ?? 1, { integer: true, min: 1 })
  checkNumber(`${place}: "offset"`, options.offset ?? 0, { integer: true, min: 0, max: every - 1 })
  checkCallback(`${place}: "when"`, options.when)
  return { name, setup, options: { ...options } }
}
