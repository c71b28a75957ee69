import { MurmuraError, type Part, type Scenario, type System, scenario } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'

export function isSystem(candidate: unknown): candidate is System {
  const { kind, setup, options } = (candidate ?? {}) as Partial<System> & { kind?: string }
  return kind !== 'scenario' && typeof setup === 'function' && options !== undefined
}

/** A scenario as it is, or a system alone in a world of `count` entities made of `parts`. */
export function asScenario(subject: Scenario | System, parts: readonly Part[] | undefined): Scenario {
  if (!isSystem(subject)) {
    if (subject?.kind === 'scenario') return subject
    throw new MurmuraError(`bench measures a scenario or a system, but got ${show(subject)}.`)
  }
  if (parts === undefined) {
    throw new MurmuraError(
      `System "${subject.name}" needs entities to work on. Say what each is made of, with the "parts" option ` +
        'or, in its module, with: export const parts = [Position, Velocity]',
    )
  }
  // Its neighbours in the schedule are not there.
  const alone: System = { ...subject, options: { ...subject.options, before: [], after: [] } }
  return scenario(subject.name, {
    params: { count: 100_000 },
    // Room for what the system spawns, and for children.
    world: ({ count }) => ({
      capacity: Math.max(count, Math.min(4 * count + 1000, count + 1_000_000)),
      systems: [alone],
    }),
    setup: (world, { count }) => void world.spawnMany(count, parts),
  })
}
