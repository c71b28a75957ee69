import { createQuery, createWorld, type Trait, trait, type World } from 'koota'
import { type ClassicCases, ENTITIES, ENTITIES_PER_KIND, GROUPS, KINDS, repeat, START, sums } from './scene.ts'

type Value = Trait<{ value: number }>

function define(count: number): Value[] {
  return repeat(count, () => trait({ value: START }))
}

function totals(world: World, traits: Value[]): Record<string, number> {
  return sums(traits.map((each) => world.query(each).map((entity) => entity.get(each)?.value ?? 0)))
}

// Cached queries and `useStores` are koota's documented fast path.
function scaler(world: World, scaled: Value): (factor: number) => void {
  const holders = createQuery(scaled)
  return (factor) =>
    world.query(holders).useStores(([{ value }], entities) => {
      for (let index = 0; index < entities.length; index++) value[entities[index].id()] *= factor
    })
}

function swapper(world: World, left: Value, right: Value): () => void {
  const holders = createQuery(left, right)
  return () =>
    world.query(holders).useStores(([{ value: lefts }, { value: rights }], entities) => {
      for (let index = 0; index < entities.length; index++) {
        const id = entities[index].id()
        const held = lefts[id]
        lefts[id] = rights[id]
        rights[id] = held
      }
    })
}

export const cases: ClassicCases = {
  packed_5(doubling) {
    const world = createWorld()
    const traits = define(5)
    repeat(ENTITIES, () => world.spawn(...traits))
    const passes = traits.map((each) => scaler(world, each))
    return {
      step() {
        for (const pass of passes) pass(doubling.factor)
      },
      work: () => totals(world, traits),
    }
  },

  simple_iter() {
    const world = createWorld()
    const traits = define(5)
    const [A, B, C, D, E] = traits
    for (const group of GROUPS) {
      repeat(ENTITIES, () => world.spawn(...group.map((index) => traits[index]({ value: index + 0.5 }))))
    }
    const passes = [swapper(world, A, B), swapper(world, C, D), swapper(world, C, E)]
    return {
      step() {
        for (const pass of passes) pass()
      },
      work: () => totals(world, traits),
    }
  },

  frag_iter(doubling) {
    const world = createWorld()
    const [Data, ...kinds] = define(1 + KINDS)
    for (const kind of kinds) repeat(ENTITIES_PER_KIND, () => world.spawn(kind, Data))
    const passes = [scaler(world, Data), scaler(world, kinds[KINDS - 1])]
    return {
      step() {
        for (const pass of passes) pass(doubling.factor)
      },
      work: () => totals(world, [Data, kinds[KINDS - 1]]),
    }
  },

  entity_cycle() {
    const world = createWorld()
    const [A, B] = define(2)
    const [withA, withB] = [createQuery(A), createQuery(B)]
    repeat(ENTITIES, () => world.spawn(A))
    let despawned = 0
    return {
      step() {
        world.query(withA).useStores(([{ value }], sources) => {
          for (const source of sources) world.spawn(B({ value: value[source.id()] }))
        })
        world.query(withB).useStores(([{ value }], entities) => {
          for (const entity of entities) {
            despawned += value[entity.id()]
            entity.destroy()
          }
        })
      },
      work: () => ({ despawned, left: world.query(withB).length }),
    }
  },

  add_remove() {
    const world = createWorld()
    const [A, B] = define(2)
    const [withA, withB] = [createQuery(A), createQuery(B)]
    repeat(ENTITIES, () => world.spawn(A))
    let removed = 0
    return {
      step() {
        for (const entity of world.query(withA)) entity.add(B)
        for (const entity of world.query(withB)) {
          entity.remove(B)
          removed++
        }
      },
      work: () => ({ removed, left: world.query(withB).length }),
    }
  },
}
