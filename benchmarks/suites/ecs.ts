// The core against other ECS libraries, with a million entities and 20 queries. See peers/ecs/scene.ts.
import { changedByHand, changedQuery } from '../peers/ecs/changed.ts'
import { populate, type Setup } from '../peers/ecs/murmura.ts'
import { ENTITIES, type Movers, oldestPicker, type Population, randomPicker } from '../peers/ecs/scene.ts'
import { bitecsSquads, kootaSquads, ourSquads } from '../peers/ecs/squads.ts'
import { type Case, type Contender, suite } from '../suite.ts'

type Job = (population: Population) => Contender

const REPLACED_PER_STEP = 10_000

function total(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0)
}

function moving(population: Movers): Contender {
  const matches = population.countMatches()
  const before = total(population.distances())
  const work = (): Record<string, number> => ({ matches, moved: total(population.distances()) - before })
  return { step: population.move, work, dispose: population.dispose }
}

function regenerating({ regenerate, totalHealth, dispose }: Population): Contender {
  const before = totalHealth()
  return { step: regenerate, work: () => ({ healed: totalHealth() - before }), dispose }
}

function cycling(picker: typeof oldestPicker): Job {
  return (population) => {
    const pickSlots = picker(REPLACED_PER_STEP)
    let slots: Uint32Array
    let matches = population.countMatches()
    // From here on, only an entity that this case has spawned is at the origin.
    population.move()
    return {
      prepare() {
        slots = pickSlots()
      },
      step() {
        population.despawn(slots)
        population.spawn(slots)
        matches += population.countMatches()
      },
      work: () => ({ matches, replaced: population.distances().filter((distance) => distance === 0).length }),
      dispose: population.dispose,
    }
  }
}

/** Replaces nine in ten entities in random order, which leaves almost no order in a list that depends on history. */
function churn(population: Population): Population {
  const slots = randomPicker(0.9 * ENTITIES)()
  // Only the measured query lives through the churn. The others would just slow the set-up.
  population.move()
  population.despawn(slots)
  population.move()
  population.spawn(slots)
  return population
}

/** Despawns half of the entities at random, so that hardly a block of ids is full or empty. */
function thin(population: Population): Population {
  population.despawn(randomPicker(ENTITIES / 2)())
  return population
}

/** A peer's million entities take seconds to make, so the cases of one process share them. */
let shared: Population | undefined

function against(
  peer: string,
  job: Job,
  setup: Setup = {},
  age = (fresh: Population): Population => fresh,
): Omit<Case, 'name'> {
  return {
    peer,
    // Some peers compute in 64 bits.
    tolerance: { moved: 1e-4, healed: 1e-4 },
    ours: async () => job(age(await populate(setup))),
    async theirs() {
      shared ??= age((await import(`../peers/ecs/${peer}.ts`)).populate())
      return job(shared)
    },
  }
}

const FOLLOWING = { sharesProcess: true, warmUp: 6, rounds: 11 }

export default suite(
  { name: 'move-fresh', target: 5, ...against('bitecs', moving) },
  { name: 'spawn-cycle', target: 2, ...FOLLOWING, ...against('bitecs', cycling(oldestPicker)) },
  { name: 'pool-cycle', target: 50, ...FOLLOWING, ...against('bitecs', cycling(oldestPicker), { pooled: true }) },
  { name: 'pool-cycle-scattered', ...FOLLOWING, ...against('bitecs', cycling(randomPicker), { pooled: true }) },
  {
    name: 'spawn-cycle-linked',
    target: 15,
    ...FOLLOWING,
    ...against('bitecs', cycling(oldestPicker), { linked: 'once' }),
  },
  { name: 'spawn-cycle-raw-query', ...FOLLOWING, ...against('bitecs', cycling(oldestPicker), { linked: 'always' }) },
  { name: 'move-churned', target: 15, rounds: 11, ...against('bitecs', moving, {}, churn) },
  { name: 'user-system-churned', target: 2.5, ...FOLLOWING, ...against('bitecs', moving, { byHand: 'move' }, churn) },
  { name: 'user-system-regenerate', ...FOLLOWING, ...against('bitecs', regenerating, { byHand: 'regenerate' }, churn) },
  { name: 'move-half-empty', rounds: 11, ...against('bitecs', moving, {}, thin) },
  { name: 'user-system-half-empty', ...FOLLOWING, ...against('bitecs', moving, { byHand: 'move' }, thin) },
  { name: 'move-fresh-koota', rounds: 11, ...against('koota', moving) },
  { name: 'move-fresh-miniplex', rounds: 11, ...against('miniplex', moving) },
  {
    name: 'changed',
    target: 3,
    peer: 'a compare-and-copy loop',
    warmUp: 10,
    ours: changedQuery,
    theirs: changedByHand,
  },
  { name: 'relation-churn', peer: 'bitecs', warmUp: 3, rounds: 5, ours: ourSquads, theirs: bitecsSquads },
  { name: 'relation-churn-koota', peer: 'koota', warmUp: 30, ours: ourSquads, theirs: kootaSquads },
)
