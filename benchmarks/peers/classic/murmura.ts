import { type Component, component, createWorld, f64, type Query, type System, system, type World } from 'murmura'
import type { Contender } from '../../suite.ts'
import {
  type ClassicCases,
  type Doubling,
  ENTITIES,
  ENTITIES_PER_KIND,
  GROUPS,
  KINDS,
  repeat,
  START,
  sums,
} from './scene.ts'

const fields = { value: f64(START) }
type Value = Component<typeof fields>

const Data = component('Data', fields)
const kinds = repeat(KINDS, (index) => component(String.fromCharCode(65 + index), fields))
const five = kinds.slice(0, 5)
const [A, B, C, D, E] = five

function totals(world: World, components: Value[]): Record<string, number> {
  return sums(components.map((each) => Array.from(world.query(each).ids(), (entity) => world.get(entity, each).value)))
}

function scale(holders: Query, value: Float64Array, factor: number): void {
  const ranges = holders.ranges()
  for (let range = 0; range < ranges.length; range += 2) {
    for (let entity = ranges[range], end = ranges[range + 1]; entity < end; entity++) value[entity] *= factor
  }
}

function swap(holders: Query, lefts: Float64Array, rights: Float64Array): void {
  const ranges = holders.ranges()
  for (let range = 0; range < ranges.length; range += 2) {
    for (let entity = ranges[range], end = ranges[range + 1]; entity < end; entity++) {
      const held = lefts[entity]
      lefts[entity] = rights[entity]
      rights[entity] = held
    }
  }
}

function doubleEach(components: Value[], doubling: Doubling): System {
  return system('double', (world) => {
    const passes = components.map((each) => ({ holders: world.query(each), value: world.store(each).value }))
    return () => {
      for (const { holders, value } of passes) scale(holders, value, doubling.factor)
    }
  })
}

const swapPairs = system('swap', (world) => {
  const [a, b, c, d, e] = five.map((each) => world.store(each).value)
  const [ab, cd, ce] = [world.query(A, B), world.query(C, D), world.query(C, E)]
  return () => {
    swap(ab, a, b)
    swap(cd, c, d)
    swap(ce, c, e)
  }
})

async function contender(
  systems: System[],
  populate: (world: World) => void,
  work: (world: World) => Record<string, number>,
): Promise<Contender> {
  const world = await createWorld({ capacity: 4 * ENTITIES, systems })
  populate(world)
  return { step: () => world.step(), work: () => work(world), dispose: () => world.dispose() }
}

export const cases: ClassicCases = {
  packed_5: (doubling) =>
    contender(
      [doubleEach(five, doubling)],
      (world) => world.spawnMany(ENTITIES, five),
      (world) => totals(world, five),
    ),

  simple_iter: () =>
    contender(
      [swapPairs],
      (world) =>
        GROUPS.map((group) =>
          world.spawnMany(
            ENTITIES,
            group.map((index) => five[index]({ value: index + 0.5 })),
          ),
        ),
      (world) => totals(world, five),
    ),

  frag_iter: (doubling) =>
    contender(
      [doubleEach([Data, kinds[KINDS - 1]], doubling)],
      (world) => kinds.map((kind) => world.spawnMany(ENTITIES_PER_KIND, kind, Data)),
      (world) => totals(world, [Data, kinds[KINDS - 1]]),
    ),

  entity_cycle() {
    let despawned = 0
    const spawn = system('spawn', (world) => {
      const sources = world.query(A)
      const [from, to] = [world.store(A).value, world.store(B).value]
      return () => {
        for (const source of sources.ids()) to[world.spawn(B)] = from[source]
      }
    })
    const despawn = system('despawn', (world) => {
      const spawned = world.query(B)
      const { value } = world.store(B)
      return () => {
        for (const entity of spawned.ids()) {
          despawned += value[entity]
          world.despawn(entity)
        }
      }
    })
    return contender(
      [spawn, despawn],
      (world) => world.spawnMany(ENTITIES, A),
      (world) => ({ despawned, left: world.query(B).count }),
    )
  },

  add_remove() {
    let removed = 0
    const add = system('add', (world) => {
      const holders = world.query(A)
      return () => {
        for (const entity of holders.ids()) world.add(entity, B)
      }
    })
    const remove = system('remove', (world) => {
      const holders = world.query(B)
      return () => {
        for (const entity of holders.ids()) {
          world.remove(entity, B)
          removed++
        }
      }
    })
    return contender(
      [add, remove],
      (world) => world.spawnMany(ENTITIES, A),
      (world) => ({ removed, left: world.query(B).count }),
    )
  },
}
