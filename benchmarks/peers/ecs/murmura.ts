import { query as rawQuery } from 'bitecs'
import {
  component,
  createWorld,
  f32,
  motion,
  not,
  Position,
  pool,
  prefab,
  system,
  tag,
  Velocity,
  type World,
} from 'murmura'
import { ENTITIES, HEALTH, type Population, TAGS, tagOf, VELOCITY } from './scene.ts'

export interface Setup {
  /** The plain TypeScript system to run instead of `motion()`. */
  readonly byHand?: 'move' | 'regenerate'
  readonly pooled?: boolean
  /** Finds the movers through `world.bitecs`: once in the set-up, or in a system whenever the queries are counted. */
  readonly linked?: 'once' | 'always'
}

const Health = component('Health', { value: f32(HEALTH.value), regen: f32(HEALTH.regen) })
const tags = Array.from({ length: TAGS }, (_, index) => tag(`Tag${index}`))
const Unit = prefab('Unit', Position, Velocity(VELOCITY), Health)
const Units = pool('Units', Unit, { size: ENTITIES })

const move = system('move', (world) => {
  const moving = world.query(Position, Velocity)
  const { x, y, z } = world.store(Position)
  const { x: speedX, y: speedY, z: speedZ } = world.store(Velocity)
  return ({ dt }) => {
    for (const e of moving.ids()) {
      x[e] += speedX[e] * dt
      y[e] += speedY[e] * dt
      z[e] += speedZ[e] * dt
    }
  }
})

const regenerate = system('regenerate', (world) => {
  const able = world.query(Health, not(tags[0]))
  const { value, regen } = world.store(Health)
  return ({ dt }) => {
    for (const e of able.ids()) value[e] += regen[e] * dt
  }
})

export async function populate({ byHand, pooled, linked }: Setup): Promise<Population> {
  let isCounting = false
  let movers = 0
  const countRaw = (world: World): void => {
    movers = rawQuery(world.bitecs, [world.store(Position), world.store(Velocity)]).length
  }
  const eitherOr = [
    system('move', move.setup, { when: () => !isCounting }),
    system('count', (world) => () => countRaw(world), { when: () => isCounting }),
  ]
  const systems = linked === 'always' ? eitherOr : byHand && [{ move, regenerate }[byHand]]
  const world = await createWorld({ capacity: ENTITIES, ...(systems ? { systems } : { plugins: [motion()] }) })
  const spawner = pooled ? world.pool(Units) : undefined
  const entities = new Uint32Array(ENTITIES)
  const queries = [
    world.query(Position, Velocity),
    world.query(Health, not(tags[0])),
    ...tags.flatMap((tag) => [Position, Velocity, Health].map((each) => world.query(each, tag))),
  ]

  function spawn(slots: Uint32Array): void {
    const batch = spawner?.spawnMany(slots.length)
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index]
      entities[slot] = batch ? batch[index] : world.spawn(Unit)
      if (tagOf(slot) < TAGS) world.add(entities[slot], tags[tagOf(slot)])
    }
  }

  spawn(entities.map((_, slot) => slot))
  if (linked) countRaw(world)
  return {
    despawn(slots) {
      for (let index = 0; index < slots.length; index++) world.despawn(entities[slots[index]])
    },
    spawn,
    move: () => world.step(),
    regenerate: () => world.step(),
    totalHealth: () => entities.reduce((sum, entity) => sum + world.store(Health).value[entity], 0),
    countMatches() {
      if (linked !== 'always') return queries.reduce((sum, query) => sum + query.count, 0)
      isCounting = true
      world.step()
      isCounting = false
      return queries.slice(1).reduce((sum, query) => sum + query.count, movers)
    },
    distances() {
      const { x, y, z } = world.store(Position)
      return Float64Array.from(entities, (entity) => x[entity] + y[entity] - z[entity])
    },
    dispose: () => world.dispose(),
  }
}
