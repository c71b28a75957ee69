import { createQuery, createWorld, getStore, Not, trait } from 'koota'
import { DT, ENTITIES, HEALTH, type Movers, TAGS, tagOf, VELOCITY } from './scene.ts'

export function populate(): Movers {
  const Position = trait({ x: 0, y: 0, z: 0 })
  const Velocity = trait(VELOCITY)
  const Health = trait(HEALTH)
  const tags = Array.from({ length: TAGS }, () => trait())
  const world = createWorld()
  const entities = Array.from({ length: ENTITIES }, (_, slot) => {
    const entity = world.spawn(Position, Velocity, Health)
    if (tagOf(slot) < TAGS) entity.add(tags[tagOf(slot)])
    return entity
  })
  const movers = createQuery(Position, Velocity)
  const healers = createQuery(Health, Not(tags[0]))
  const tagged = tags.flatMap((tag) => [Position, Velocity, Health].map((each) => createQuery(each, tag)))

  return {
    // Cached queries and `useStores` are koota's documented fast path.
    move() {
      world.query(movers).useStores(([{ x, y, z }, velocity], moving) => {
        for (let index = 0; index < moving.length; index++) {
          const id = moving[index].id()
          x[id] += velocity.x[id] * DT
          y[id] += velocity.y[id] * DT
          z[id] += velocity.z[id] * DT
        }
      })
    },
    countMatches: () =>
      tagged.reduce(
        (sum, each) => sum + world.query(each).length,
        world.query(movers).length + world.query(healers).length,
      ),
    distances() {
      const { x, y, z } = getStore(world, Position)
      return Float64Array.from(entities, (entity) => x[entity.id()] + y[entity.id()] - z[entity.id()])
    },
  }
}
