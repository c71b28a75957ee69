import fc from 'fast-check'
import { expect, test } from 'vitest'
import { child, createWorld, Lifetime, MurmuraError, Name, named, prefab, system, tag } from '../src/index.ts'

const TAGS = Array.from({ length: 1300 }, (_, index) => tag(`t${String(index).padStart(4, '0')}`))

test('among many components, an entity has and loses just its own, and listeners hear in order of name', async () => {
  const world = await createWorld({ capacity: 9000 })
  const random = world.random()
  const heard = []
  for (const each of TAGS.toReversed()) {
    if (random.chance(0.1)) world.onRemove(each, () => heard.push(each.name))
    world.despawn(world.spawn(each))
  }
  const listened = new Set(heard)
  const model = new Map()
  for (const count of [...Array(300).fill(1), 20, 20, 3000]) {
    const parts = TAGS.filter(() => random.chance(0.005))
    for (const id of count === 1 ? [world.spawn(parts)] : world.spawnMany(count, parts)) model.set(id, parts)
  }
  const snapshot = world.snapshot()
  for (const each of [world, await createWorld({ capacity: 9000 })]) {
    each.restore(snapshot)
    for (const [id, parts] of [...model].slice(0, 400)) {
      expect(each.componentsOf(id)).toEqual(parts)
      heard.length = 0
      if (id % 2) each.despawn(id)
      if (id % 2 && each === world)
        expect(heard).toEqual(parts.map(({ name }) => name).filter((name) => listened.has(name)))
    }
    for (const id of model.keys()) if (each.alive(id)) each.add(id, Lifetime({ seconds: 0.001 }))
    each.step(2)
    expect(TAGS.filter((part) => each.query(part).count > 0)).toEqual([])
  }
})

test('find gives the lowest holder of a name, however names change between many searches', async () => {
  const action = fc.tuple(fc.nat(6), fc.integer({ min: 1, max: 12 }), fc.constantFrom(...'abcdef'))
  await fc.assert(
    fc.asyncProperty(
      fc.array(action, { minLength: 40, maxLength: 80 }),
      fc.boolean(),
      async (actions, writesColumn) => {
        const world = await createWorld({ capacity: 400 })
        let snapshot = world.snapshot()
        for (const [kind, id, name] of actions) {
          if (kind === 0) world.spawn(named(name))
          else if (kind === 1) world.spawnMany(2, named(name))
          else if (kind === 2) world.despawn(id)
          else if (kind === 3 && world.alive(id)) world.add(id, named(name))
          else if (kind === 4) world.remove(id, Name)
          else if (kind === 5 && writesColumn) world.store(Name).value[id] = world.intern(name)
          else if (kind === 6 && id === 1) world.restore(snapshot)
          else if (kind === 6) snapshot = world.snapshot()
          for (const each of 'abcdef') {
            expect(world.find(each)).toBe(
              [...world.query(Name)].find((holder) => world.get(holder, Name).value === each),
            )
          }
        }
        world.dispose()
      },
    ),
    { seed: 3, numRuns: 40 },
  )
})

test("strings of throw-away spawns are let go, and a prefab's come back when it is used again", async () => {
  const Guard = prefab('Guard', named('guard'), child(named('sword')))
  const churn = system('churn', (world) => ({ tick }) => {
    for (let index = 0; index < 100; index++) world.despawn(world.spawnMany(1, named(`${tick} ${index}`))[0])
  })
  const world = await createWorld({ systems: [churn] })
  world.despawn(world.spawn(Guard))
  world.step(150)
  const guards = [world.spawn(Guard), ...world.spawnMany(1, Guard)]
  expect(guards.flatMap((id) => [id, ...world.children(id)]).map((id) => world.get(id, Name).value)).toEqual([
    'guard',
    'sword',
    'guard',
    'sword',
  ])
  expect(world.intern('another')).toBeLessThan(5000)
})

test('long strings are let go soon, and the hash follows one whose code is used again', async () => {
  const [world, fresh] = [await createWorld(), await createWorld()]
  for (const each of [world, fresh]) each.spawn(Name)
  for (let round = 0; round < 40; round++) {
    world.set(1, Name, { value: `${round}`.padEnd(200_000, '.') })
    world.step()
    world.hash()
  }
  fresh.set(1, Name, world.get(1, Name))
  fresh.step(40)
  expect(world.hash()).toBe(fresh.hash())
  expect(world.store(Name).value[1]).toBeLessThan(20)
})

test('an error cuts a very long name short, and still suggests the nearest', async () => {
  const long = 'x'.repeat(50_000)
  const systems = [system(`${long}ab`, () => () => {}), system('late', () => () => {}, { after: `${long}ba` })]
  const error = await createWorld({ systems }).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(MurmuraError)
  expect(error.message).toContain('Did you mean')
  expect(error.message.length).toBeLessThan(1000)
})
