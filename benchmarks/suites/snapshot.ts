// Snapshot and restore of 100,000 entities, with 1% of them replaced in between, against bitecs's own serializer.
import { addComponent, addEntity, createWorld as createBitecsWorld, query, removeEntity, resetWorld } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import { component, createWorld, f32, Position, prefab, type Snapshot, Velocity } from 'murmura'
import { type Contender, suite } from '../suite.ts'

const ENTITIES = 100_000
const REPLACE_EVERY = 100

/** Entities come back with new ids from bitecs, so the check must not depend on ids. */
function totals(ids: Iterable<number>, x: Float32Array, health: Float32Array): Record<string, number> {
  const work = { entities: 0, sumOfX: 0, health: 0 }
  for (const id of ids) {
    work.entities++
    work.sumOfX += x[id]
    work.health += health[id]
  }
  return work
}

/** With `scattered`, one id in ten is unused, so that no column is one block. */
async function ours(scattered: boolean): Promise<Contender> {
  const Health = component('Health', { value: f32(100), regen: f32(1) })
  const Unit = prefab('Unit', Position, Velocity({ x: 1 }), Health)
  const world = await createWorld({ capacity: ENTITIES * 2 })
  const spawned = world.spawnMany(scattered ? Math.floor((ENTITIES * 10) / 9) : ENTITIES, Unit).slice()
  if (scattered) for (let at = 9; at < spawned.length; at += 10) world.despawn(spawned[at])
  const units = world.query(Position, Health)
  const ids = units.ids().slice()
  const { x } = world.store(Position)
  ids.forEach((id, index) => {
    x[id] = index
  })
  let snapshot: Snapshot | undefined
  return {
    step() {
      snapshot = world.snapshot(snapshot)
      for (let index = 0; index < ENTITIES; index += REPLACE_EVERY) world.despawn(ids[index])
      for (let index = 0; index < ENTITIES; index += REPLACE_EVERY) world.spawn(Unit, Health({ value: 1 }))
      world.restore(snapshot)
    },
    work: () => totals(units.ids(), x, world.store(Health).value),
    dispose: () => world.dispose(),
  }
}

function theirs(): Contender {
  const column = (): Float32Array => new Float32Array(ENTITIES + 1)
  const position = { x: column(), y: column(), z: column() }
  const velocity = { x: column(), y: column(), z: column() }
  const health = { value: column(), regen: column() }
  const components = [position, velocity, health]
  const world = createBitecsWorld()
  const spawn = (x: number, value: number): void => {
    const id = addEntity(world)
    for (const each of components) addComponent(world, id, each)
    position.x[id] = x
    velocity.x[id] = 1
    health.value[id] = value
    health.regen[id] = 1
  }
  for (let index = 0; index < ENTITIES; index++) spawn(index, 100)
  const serialize = createSnapshotSerializer(world, components)
  const deserialize = createSnapshotDeserializer(world, components)
  return {
    step() {
      const packet = serialize()
      for (let id = 1; id <= ENTITIES; id += REPLACE_EVERY) removeEntity(world, id)
      for (let index = 0; index < ENTITIES; index += REPLACE_EVERY) spawn(0, 1)
      // Its loader only adds entities, and this is the quickest way to be rid of the old ones.
      resetWorld(world)
      deserialize(packet, new Map())
    },
    work: () => totals(query(world, [position, health]), position.x, health.value),
  }
}

const AGAINST_BITECS = { peer: 'bitecs/serialization', warmUp: 4, rounds: 9, theirs }

export default suite(
  { name: 'round-trip', target: 20, ...AGAINST_BITECS, ours: () => ours(false) },
  { name: 'round-trip-scattered', ...AGAINST_BITECS, ours: () => ours(true) },
)
