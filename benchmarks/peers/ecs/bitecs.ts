import { addComponent, addEntity, createWorld, Not, type QueryResult, query, removeEntity } from 'bitecs'
import { DT, ENTITIES, HEALTH, type Population, TAGS, tagOf, VELOCITY } from './scene.ts'

export function populate(): Population {
  const column = (): Float32Array => new Float32Array(ENTITIES + 1)
  const Position = { x: column(), y: column(), z: column() }
  const Velocity = { x: column(), y: column(), z: column() }
  const Health = { value: column(), regen: column() }
  const tags = Array.from({ length: TAGS }, () => ({}))
  const movers = [Position, Velocity]
  const healers = [Health, Not(tags[0])]
  const queries = [movers, healers, ...tags.flatMap((tag) => [Position, Velocity, Health].map((each) => [each, tag]))]
  const world = createWorld()

  function spawn(slot: number): number {
    const entity = addEntity(world)
    addComponent(world, entity, Position)
    addComponent(world, entity, Velocity)
    addComponent(world, entity, Health)
    Position.x[entity] = Position.y[entity] = Position.z[entity] = 0
    Velocity.x[entity] = VELOCITY.x
    Velocity.y[entity] = VELOCITY.y
    Velocity.z[entity] = VELOCITY.z
    Health.value[entity] = HEALTH.value
    Health.regen[entity] = HEALTH.regen
    if (tagOf(slot) < TAGS) addComponent(world, entity, tags[tagOf(slot)])
    return entity
  }

  const { x, y, z } = Position
  const { x: speedX, y: speedY, z: speedZ } = Velocity
  const { value, regen } = Health

  // Each loop is a function of its own. With `query()` in the same function, V8 deoptimizes it and then
  // stays for many calls in the code that it compiled in mid-loop, which takes up to three times as long.
  function move(moving: QueryResult): void {
    for (let index = 0; index < moving.length; index++) {
      const entity = moving[index]
      x[entity] += speedX[entity] * DT
      y[entity] += speedY[entity] * DT
      z[entity] += speedZ[entity] * DT
    }
  }

  function regenerate(able: QueryResult): void {
    for (let index = 0; index < able.length; index++) {
      const entity = able[index]
      value[entity] += regen[entity] * DT
    }
  }

  const entities = Uint32Array.from({ length: ENTITIES }, (_, slot) => spawn(slot))

  return {
    despawn(slots) {
      for (let index = 0; index < slots.length; index++) removeEntity(world, entities[slots[index]])
    },
    spawn(slots) {
      for (let index = 0; index < slots.length; index++) entities[slots[index]] = spawn(slots[index])
    },
    move: () => move(query(world, movers)),
    regenerate: () => regenerate(query(world, healers)),
    totalHealth: () => entities.reduce((sum, entity) => sum + Health.value[entity], 0),
    countMatches: () => queries.reduce((sum, terms) => sum + query(world, terms).length, 0),
    distances: () =>
      Float64Array.from(entities, (entity) => Position.x[entity] + Position.y[entity] - Position.z[entity]),
  }
}
