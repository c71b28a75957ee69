// Each pass is written out: one shared loop would see every component type and be slower than what a user writes.
import type * as Becsy from '@lastolivegames/becsy'
import type { Contender } from '../../suite.ts'
import { type ClassicCases, ENTITIES, ENTITIES_PER_KIND, GROUPS, KINDS, repeat, START, sums } from './scene.ts'

/** The build without run-time checks, which has no types of its own. */
const FAST_BUILD: string = '@lastolivegames/becsy/lib/perf.js'
const { System, Type, World }: typeof Becsy = await import(FAST_BUILD)

type Value = Becsy.ComponentType<{ value: number }>
type Pass = (entities: readonly Becsy.Entity[], system: Becsy.System) => void

interface Running {
  step(): Promise<void>
  /** The values of a component among the entities of a pass. */
  values(pass: number, of: Value): number[]
  seen(pass: number): number
}

function define(count: number): Value[] {
  return repeat(count, (index) => {
    class Component {
      static schema = { value: { type: Type.float64, default: START } }
      declare value: number
    }
    return Object.defineProperty(Component, 'name', { value: `Component${index}` })
  })
}

/** A world with one system for each pass, run in the order given. */
async function worldOf(
  components: Value[],
  passes: [terms: Value[], pass: Pass][],
  populate: (world: Becsy.World) => void,
): Promise<Running> {
  const queries: Becsy.Query[] = []
  const systems: Becsy.SystemType<Becsy.System>[] = passes.map(([terms, pass], index) => {
    class PassSystem extends System {
      private readonly matching = this.query((query) => query.current.with(...terms).write.using(...components).write)
      constructor() {
        super()
        queries[index] = this.matching
        if (index > 0) this.schedule((schedule) => schedule.after(systems[index - 1]))
      }
      override execute(): void {
        pass(this.matching.current, this)
      }
    }
    return Object.defineProperty(PassSystem, 'name', { value: `Pass${index}` })
  })
  const limits = { maxEntities: 8 * ENTITIES, maxLimboComponents: 8 * ENTITIES, maxShapeChangesPerFrame: 32 * ENTITIES }
  const world = await World.create({ defs: [components, systems], ...limits })
  populate(world)
  const values = (pass: number, of: Value): number[] =>
    queries[pass].current.filter((entity) => entity.has(of)).map((entity) => entity.read(of).value)
  return { step: (): Promise<void> => world.execute(), values, seen: (pass) => queries[pass].current.length }
}

async function cycle(
  components: Value[],
  make: Pass,
  unmake: Pass,
  done: () => Record<string, number>,
): Promise<Contender> {
  const [A, B] = components
  const { step, seen } = await worldOf(
    components,
    [
      [[A], make],
      [[B], unmake],
    ],
    (world) => repeat(ENTITIES, () => world.createEntity(A)),
  )
  // A query shows what its system last saw: this step's B, and any that earlier steps left behind.
  return { step, work: () => ({ ...done(), left: seen(1) - ENTITIES }) }
}

export const cases: ClassicCases = {
  async packed_5(doubling) {
    const components = define(5)
    const [A, B, C, D, E] = components
    const { step, values } = await worldOf(
      components,
      [
        [
          [A],
          (entities) => {
            for (const entity of entities) entity.write(A).value *= doubling.factor
          },
        ],
        [
          [B],
          (entities) => {
            for (const entity of entities) entity.write(B).value *= doubling.factor
          },
        ],
        [
          [C],
          (entities) => {
            for (const entity of entities) entity.write(C).value *= doubling.factor
          },
        ],
        [
          [D],
          (entities) => {
            for (const entity of entities) entity.write(D).value *= doubling.factor
          },
        ],
        [
          [E],
          (entities) => {
            for (const entity of entities) entity.write(E).value *= doubling.factor
          },
        ],
      ],
      (world) => repeat(ENTITIES, () => world.createEntity(A, B, C, D, E)),
    )
    return { step, work: () => sums(components.map((component, pass) => values(pass, component))) }
  },

  async simple_iter() {
    const components = define(5)
    const [A, B, C, D, E] = components
    const swap = (left: Value, right: Value): [Value[], Pass] => [
      [left, right],
      (entities) => {
        for (const entity of entities) {
          const first = entity.write(left)
          const second = entity.write(right)
          const held = first.value
          first.value = second.value
          second.value = held
        }
      },
    ]
    const groups = GROUPS.map((group) => group.flatMap((index) => [components[index], { value: index + 0.5 }]))
    const { step, values } = await worldOf(components, [swap(A, B), swap(C, D), swap(C, E)], (world) => {
      for (const group of groups) repeat(ENTITIES, () => world.createEntity(...group))
    })
    return { step, work: () => sums([values(0, A), values(0, B), values(0, C), values(1, D), values(2, E)]) }
  },

  async frag_iter(doubling) {
    const components = define(1 + KINDS)
    const [Data, ...kinds] = components
    const Z = kinds[KINDS - 1]
    const { step, values } = await worldOf(
      components,
      [
        [
          [Data],
          (entities) => {
            for (const entity of entities) entity.write(Data).value *= doubling.factor
          },
        ],
        [
          [Z],
          (entities) => {
            for (const entity of entities) entity.write(Z).value *= doubling.factor
          },
        ],
      ],
      (world) => kinds.map((kind) => repeat(ENTITIES_PER_KIND, () => world.createEntity(kind, Data))),
    )
    return { step, work: () => sums([values(0, Data), values(1, Z)]) }
  },

  entity_cycle() {
    const [A, B] = define(2)
    let despawned = 0
    const spawn: Pass = (sources, system) => {
      for (const source of sources) system.createEntity(B, { value: source.read(A).value })
    }
    const despawn: Pass = (entities) => {
      for (const entity of entities) {
        despawned += entity.read(B).value
        entity.delete()
      }
    }
    return cycle([A, B], spawn, despawn, () => ({ despawned }))
  },

  add_remove() {
    const [A, B] = define(2)
    let removed = 0
    const add: Pass = (entities) => {
      for (const entity of entities) entity.add(B)
    }
    const remove: Pass = (entities) => {
      for (const entity of entities) {
        entity.remove(B)
        removed++
      }
    }
    return cycle([A, B], add, remove, () => ({ removed }))
  },
}
