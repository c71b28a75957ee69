// Each pass is written out: one shared loop over `entity[name]` would be far slower than what a user writes.
import { World } from 'miniplex'
import { type ClassicCases, ENTITIES, ENTITIES_PER_KIND, GROUPS, KINDS, repeat, START, sums } from './scene.ts'

type Name = 'a' | 'b' | 'c' | 'd' | 'e' | 'z' | 'data'
type Entity = Partial<Record<Name, number>>

const FIVE: Name[] = ['a', 'b', 'c', 'd', 'e']

function totals(world: World<Entity>, names: Name[]): Record<string, number> {
  return sums(names.map((name) => world.entities.map((entity) => entity[name] ?? 0)))
}

export const cases: ClassicCases = {
  packed_5(doubling) {
    const world = new World<Entity>()
    repeat(ENTITIES, () => world.add({ a: START, b: START, c: START, d: START, e: START }))
    const [a, b, c, d, e] = [world.with('a'), world.with('b'), world.with('c'), world.with('d'), world.with('e')]
    return {
      step() {
        const { factor } = doubling
        for (const entity of a.entities) entity.a *= factor
        for (const entity of b.entities) entity.b *= factor
        for (const entity of c.entities) entity.c *= factor
        for (const entity of d.entities) entity.d *= factor
        for (const entity of e.entities) entity.e *= factor
      },
      work: () => totals(world, FIVE),
    }
  },

  simple_iter() {
    const world = new World<Entity>()
    for (const group of GROUPS) {
      repeat(ENTITIES, () => world.add(Object.fromEntries(group.map((index) => [FIVE[index], index + 0.5]))))
    }
    const [ab, cd, ce] = [world.with('a', 'b'), world.with('c', 'd'), world.with('c', 'e')]
    return {
      step() {
        for (const entity of ab.entities) {
          const { a } = entity
          entity.a = entity.b
          entity.b = a
        }
        for (const entity of cd.entities) {
          const { c } = entity
          entity.c = entity.d
          entity.d = c
        }
        for (const entity of ce.entities) {
          const { c } = entity
          entity.c = entity.e
          entity.e = c
        }
      },
      work: () => totals(world, FIVE),
    }
  },

  frag_iter(doubling) {
    const world = new World<Entity>()
    for (const kind of repeat(KINDS, (index) => String.fromCharCode(97 + index))) {
      repeat(ENTITIES_PER_KIND, () => world.add({ data: START, [kind]: START }))
    }
    const [data, z] = [world.with('data'), world.with('z')]
    return {
      step() {
        const { factor } = doubling
        for (const entity of data.entities) entity.data *= factor
        for (const entity of z.entities) entity.z *= factor
      },
      work: () => totals(world, ['data', 'z']),
    }
  },

  entity_cycle() {
    const world = new World<Entity>()
    repeat(ENTITIES, () => world.add({ a: START }))
    const [a, b] = [world.with('a'), world.with('b')]
    let despawned = 0
    return {
      step() {
        for (const source of a.entities) world.add({ b: source.a })
        for (const entity of b) {
          despawned += entity.b
          world.remove(entity)
        }
      },
      work: () => ({ despawned, left: b.size }),
    }
  },

  add_remove() {
    const world = new World<Entity>()
    repeat(ENTITIES, () => world.add({ a: START }))
    const [a, b] = [world.with('a'), world.with('b')]
    let removed = 0
    return {
      step() {
        for (const entity of a.entities) world.addComponent(entity, 'b', START)
        for (const entity of b) {
          world.removeComponent(entity, 'b')
          removed++
        }
      },
      work: () => ({ removed, left: b.size }),
    }
  },
}
