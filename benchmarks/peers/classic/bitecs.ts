import { addComponent, addEntity, createWorld, query, removeComponent, removeEntity, type World } from 'bitecs'
import { type ClassicCases, ENTITIES, ENTITIES_PER_KIND, GROUPS, KINDS, repeat, START, sums } from './scene.ts'

interface Value {
  readonly value: Float64Array
}

function define(count: number): Value[] {
  return repeat(count, () => ({ value: new Float64Array(4 * ENTITIES + 1) }))
}

function spawn(world: World, components: Value[], start = (_: Value): number => START): void {
  const entity = addEntity(world, ...components)
  for (const component of components) component.value[entity] = start(component)
}

function totals(world: World, components: Value[]): Record<string, number> {
  return sums(components.map((each) => Array.from(query(world, [each]), (entity) => each.value[entity])))
}

function scale(world: World, component: Value, factor: number): void {
  const entities = query(world, [component])
  const { value } = component
  for (let index = 0; index < entities.length; index++) value[entities[index]] *= factor
}

function swap(world: World, left: Value, right: Value): void {
  const entities = query(world, [left, right])
  const lefts = left.value
  const rights = right.value
  for (let index = 0; index < entities.length; index++) {
    const entity = entities[index]
    const held = lefts[entity]
    lefts[entity] = rights[entity]
    rights[entity] = held
  }
}

export const cases: ClassicCases = {
  packed_5(doubling) {
    const world = createWorld()
    const components = define(5)
    repeat(ENTITIES, () => spawn(world, components))
    return {
      step() {
        for (const component of components) scale(world, component, doubling.factor)
      },
      work: () => totals(world, components),
    }
  },

  simple_iter() {
    const world = createWorld()
    const components = define(5)
    const [A, B, C, D, E] = components
    for (const group of GROUPS) {
      const members = group.map((index) => components[index])
      repeat(ENTITIES, () => spawn(world, members, (member) => components.indexOf(member) + 0.5))
    }
    return {
      step() {
        swap(world, A, B)
        swap(world, C, D)
        swap(world, C, E)
      },
      work: () => totals(world, components),
    }
  },

  frag_iter(doubling) {
    const world = createWorld()
    const [Data, ...kinds] = define(1 + KINDS)
    for (const kind of kinds) repeat(ENTITIES_PER_KIND, () => spawn(world, [kind, Data]))
    return {
      step() {
        scale(world, Data, doubling.factor)
        scale(world, kinds[KINDS - 1], doubling.factor)
      },
      work: () => totals(world, [Data, kinds[KINDS - 1]]),
    }
  },

  entity_cycle() {
    const world = createWorld()
    const [A, B] = define(2)
    repeat(ENTITIES, () => spawn(world, [A]))
    let despawned = 0
    return {
      step() {
        for (const source of query(world, [A])) {
          const entity = addEntity(world)
          addComponent(world, entity, B)
          B.value[entity] = A.value[source]
        }
        for (const entity of query(world, [B])) {
          despawned += B.value[entity]
          removeEntity(world, entity)
        }
      },
      work: () => ({ despawned, left: query(world, [B]).length }),
    }
  },

  add_remove() {
    const world = createWorld()
    const [A, B] = define(2)
    repeat(ENTITIES, () => spawn(world, [A]))
    let removed = 0
    return {
      step() {
        for (const entity of query(world, [A])) {
          addComponent(world, entity, B)
          B.value[entity] = START
        }
        for (const entity of query(world, [B])) {
          removeComponent(world, entity, B)
          removed++
        }
      },
      work: () => ({ removed, left: query(world, [B]).length }),
    }
  },
}
