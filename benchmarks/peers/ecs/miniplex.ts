import { World } from 'miniplex'
import { DT, ENTITIES, HEALTH, type Movers, TAGS, tagOf, VELOCITY } from './scene.ts'

interface Entity {
  position: { x: number; y: number; z: number }
  velocity: { x: number; y: number; z: number }
  health: { value: number; regen: number }
  [tag: `tag${number}`]: true | undefined
}

const tags = Array.from({ length: TAGS }, (_, index) => `tag${index}` as const)

function newEntity(slot: number): Entity {
  const entity: Entity = {
    position: { x: 0, y: 0, z: 0 },
    velocity: { x: VELOCITY.x, y: VELOCITY.y, z: VELOCITY.z },
    health: { value: HEALTH.value, regen: HEALTH.regen },
  }
  if (tagOf(slot) < TAGS) entity[tags[tagOf(slot)]] = true
  return entity
}

export function populate(): Movers {
  // Storing fractions in the first vector spares the engine from converting a million of them from integers later.
  Object.assign(newEntity(0).position, { x: DT, y: DT, z: DT })
  const world = new World<Entity>()
  const entities = Array.from({ length: ENTITIES }, (_, slot) => world.add(newEntity(slot)))
  const movers = world.with('position', 'velocity')
  const healers = world.with('health').without(tags[0])
  const components = ['position', 'velocity', 'health'] as const
  const queries = [movers, healers, ...tags.flatMap((tag) => components.map((each) => world.with(each, tag)))]

  return {
    move() {
      for (const { position, velocity } of movers.entities) {
        position.x += velocity.x * DT
        position.y += velocity.y * DT
        position.z += velocity.z * DT
      }
    },
    countMatches: () => queries.reduce((sum, each) => sum + each.entities.length, 0),
    distances: () => Float64Array.from(entities, ({ position: { x, y, z } }) => x + y - z),
  }
}
