import { isComponent } from '../api/component.ts'
import { type CustomPhase, PHASES, type Phase, type System, type SystemOptions } from '../api/system.ts'
import { MurmuraError, show, suggest } from '../base/errors.ts'

/** The name of the phase in which a system runs. */
export function phaseNameOf(system: System): string {
  const phase = system.options.phase ?? 'update'
  return typeof phase === 'string' ? phase : phase.name
}

function orderPhases(systems: readonly System[]): string[] {
  const custom = new Map<string, CustomPhase>()
  const collect = (phase: Phase | undefined): void => {
    if (phase === undefined || typeof phase === 'string') return
    if ((custom.get(phase.name) ?? phase) !== phase) {
      throw new MurmuraError(`There are two phases named "${phase.name}". Define it once and share it.`)
    }
    custom.set(phase.name, phase)
    collect(phase.before ?? phase.after)
  }
  for (const system of systems) collect(system.options.phase)
  const around = (phase: Phase): string[] => [
    ...[...custom.values()].filter((each) => each.before === phase).flatMap(around),
    typeof phase === 'string' ? phase : phase.name,
    ...[...custom.values()].filter((each) => each.after === phase).flatMap(around),
  ]
  return PHASES.flatMap(around)
}

function fixFor(candidate: unknown): string {
  if (isComponent(candidate)) return 'Give it to an entity with world.spawn or world.add.'
  const isPlugin = typeof candidate === 'object' && candidate !== null && 'systems' in candidate
  return isPlugin ? 'Plugins go in "plugins".' : 'Make one with system(name, setup).'
}

function indexByName(systems: readonly System[]): Map<string, System> {
  const byName = new Map<string, System>()
  for (const system of systems) {
    if (typeof system?.setup !== 'function' || system.options === undefined) {
      throw new MurmuraError(`createWorld: ${show(system)} in "systems" is not a system. ${fixFor(system)}`)
    }
    if (byName.has(system.name))
      throw new MurmuraError(`There are two systems named "${system.name}". Rename or drop one.`)
    byName.set(system.name, system)
  }
  return byName
}

/** Sorts systems by phase, then by `before` and `after`, and otherwise keeps their order. */
export function orderSystems(systems: readonly System[]): System[] {
  const byName = indexByName(systems)
  const phases = orderPhases(systems)
  const rank = (system: System): number => phases.indexOf(phaseNameOf(system))
  const named = (owner: System, targets: SystemOptions['before']): System[] =>
    [targets ?? []].flat().flatMap((target) => {
      const found = byName.get(typeof target === 'string' ? target : target?.name)
      if (found !== undefined || typeof target === 'object') return found ?? []
      const hint = suggest(String(target), byName.keys())
      throw new MurmuraError(
        `System "${owner.name}" is ordered against ${show(target)}, which is not in this world. ${hint}`,
      )
    })
  const earlierOf = new Map(systems.map((system) => [system, named(system, system.options.after)]))
  for (const system of systems)
    for (const later of named(system, system.options.before)) earlierOf.get(later)?.push(system)
  const places = new Map(systems.map((system, index) => [system, index]))
  const mustFollow = (system: System): System[] =>
    (earlierOf.get(system) as System[]).sort(
      (left, right) => (places.get(left) as number) - (places.get(right) as number),
    )

  const ordered = new Set<System>()
  const visit = (system: System, waiting: readonly System[]): void => {
    if (ordered.has(system)) return
    if (waiting.includes(system)) {
      const cycle = [...waiting.slice(waiting.indexOf(system)), system].reverse().map((each) => `"${each.name}"`)
      throw new MurmuraError(`These systems form a cycle: ${cycle.join(' before ')}. Drop one "before" or "after".`)
    }
    for (const earlier of mustFollow(system)) {
      if (rank(earlier) > rank(system)) {
        throw new MurmuraError(
          `System "${system.name}" must run after "${earlier.name}", but its phase "${phaseNameOf(system)}" comes ` +
            `before "${phaseNameOf(earlier)}". Change the "phase" of one of them.`,
        )
      }
      visit(earlier, [...waiting, system])
    }
    ordered.add(system)
  }
  for (const system of [...systems].sort((left, right) => rank(left) - rank(right))) visit(system, [])
  return [...ordered]
}
