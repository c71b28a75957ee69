import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  activeCamera,
  Camera,
  child,
  createWorld,
  LocalPosition,
  motion,
  named,
  Position,
  prefab,
  Rotation,
  Scale,
  screenRay,
  system,
  Teleported,
  tag,
  Velocity,
} from '../src/index.ts'

const QUARTER_TURN = Rotation({ y: Math.SQRT1_2, w: Math.SQRT1_2 })
const near = (x: number, y: number, z: number) => ({
  x: expect.closeTo(x, 4),
  y: expect.closeTo(y, 4),
  z: expect.closeTo(z, 4),
})

describe('hierarchy', () => {
  const Turret = prefab(
    'Turret',
    named('turret'),
    Position({ y: 1 }),
    QUARTER_TURN,
    child(named('muzzle'), Position({ z: -2 })),
  )
  const Tank = prefab('Tank', Position, Scale({ x: 2, y: 2, z: 2 }), Velocity({ x: 60 }), child(Turret))

  test('children are placed at once and follow their parents', async () => {
    const world = await createWorld({ capacity: 10, plugins: [motion()] })
    world.spawn(Tank, Position({ x: 10 }))
    const muzzle = world.find('muzzle')!
    expect(world.get(muzzle, Position)).toEqual(near(6, 2, 0))
    world.set(muzzle, LocalPosition, { y: 1 })
    world.step()
    expect(world.get(muzzle, Position)).toEqual(near(7, 4, 0))
  })

  test('removing the middle of three generations leaves the top childless and the bottom gone', async () => {
    const world = await createWorld({ capacity: 10 })
    const tank = world.spawn(Tank)
    world.despawn(world.find('turret')!)
    expect([world.children(tank), world.find('muzzle'), world.entityCount]).toEqual([[], undefined, 1])
  })

  test('a family that does not fit is not spawned at all', async () => {
    const world = await createWorld({ capacity: 2 })
    expect(() => world.spawn(Tank)).toThrow(/no room for 3 more/)
    expect(world.entityCount).toBe(0)
  })

  test('setParent keeps the world pose, or takes it as relative, and refuses cycles', async () => {
    const world = await createWorld({ capacity: 10 })
    const base = world.spawn(Position({ x: 5 }), QUARTER_TURN, Scale({ x: 2, y: 2, z: 2 }))
    const [kept, placed] = world.spawnMany(2, Position({ x: 1 }))
    world.setParent(kept, base)
    world.setParent(placed, base, { relative: true })
    world.step()
    expect([world.get(kept, Position), world.get(placed, Position)]).toEqual([near(1, 0, 0), near(5, 0, -2)])
    expect(() => world.setParent(base, kept)).toThrow(/own descendant/)
    expect(() => world.setParent(kept, kept)).toThrow(/itself/)
    world.setParent(kept, undefined)
    world.despawn(base)
    expect([world.alive(kept), world.alive(placed), world.has(kept, LocalPosition)]).toEqual([true, false, false])
  })

  test('a chain 50,000 deep is placed and despawned without recursion', async () => {
    const world = await createWorld({ capacity: 50_000 })
    for (const id of world.spawnMany(50_000, Position({ x: 1 })))
      if (id > 1) world.setParent(id, id - 1, { relative: true })
    world.step()
    expect(world.get(50_000, Position).x).toBe(50_000)
    world.despawn(1)
    expect(world.entityCount).toBe(0)
  })

  test('random reparenting and despawning agree with a model', async () => {
    const moves = fc.array(fc.tuple(fc.integer({ min: 1, max: 8 }), fc.integer({ min: -1, max: 8 })), { maxLength: 30 })
    const property = fc.asyncProperty(moves, async (script) => {
      const world = await createWorld({ capacity: 8 })
      const parents = new Map([...world.spawnMany(8)].map((id) => [id, 0]))
      const isUnder = (id: number, root: number): boolean => id === root || (id > 0 && isUnder(parents.get(id)!, root))
      for (const [id, parent] of script) {
        if (!parents.has(id) || (parent > 0 && (!parents.has(parent) || isUnder(parent, id)))) continue
        if (parent < 0) world.despawn(id)
        else world.setParent(id, parent || undefined)
        for (const gone of parent < 0 ? [...parents.keys()].filter((each) => isUnder(each, id)) : [id])
          parents.delete(gone)
        if (parent >= 0) parents.set(id, parent)
      }
      expect(world.entityCount).toBe(parents.size)
      for (const [id, parent] of parents) {
        expect([world.parent(id) ?? 0, world.children(id)]).toEqual([
          parent,
          [...parents.keys()].filter((each) => parents.get(each) === id),
        ])
      }
      world.dispose()
    })
    await fc.assert(property, { seed: 4 })
  })
})

test('the motion kernel equals a plain loop, and leaves driven and still entities alone', async () => {
  const Steered = tag('Steered', { drives: true })
  const groups = fc.array(
    fc.tuple(
      fc.constantFrom('moving', 'moving', 'driven', 'still'),
      fc.integer({ min: 1, max: 80 }),
      fc.float({ min: -99, max: 99, noNaN: true }),
    ),
    { maxLength: 8 },
  )
  const property = fc.asyncProperty(groups, async (script) => {
    const world = await createWorld({ capacity: 640, plugins: [motion()] })
    const expected = new Map<number, number>()
    for (const [kind, count, speed] of script) {
      for (const id of world.spawnMany(
        count,
        Position({ z: 1 }),
        Velocity({ z: speed }),
        kind === 'driven' ? Steered : [],
      )) {
        if (kind === 'still') world.remove(id, Velocity)
        expected.set(id, kind === 'moving' ? Math.fround(1 + Math.fround(speed * Math.fround(world.dt))) : 1)
      }
    }
    world.step()
    for (const [id, z] of expected) expect(world.store(Position).z[id]).toBe(z)
    world.dispose()
  })
  await fc.assert(property, { seed: 5, numRuns: 50 })
})

test('a teleport mark lasts for the tick that made it', async () => {
  const jump = system(
    'jump',
    (world) =>
      ({ tick }) =>
        void (tick === 0 && world.add(1, Teleported)),
  )
  const world = await createWorld({ capacity: 1, systems: [jump] })
  world.spawn(Position)
  expect([1, 2].map(() => [world.step(), world.has(1, Teleported)][1])).toEqual([true, false])
})

test('screen rays leave the active camera', async () => {
  const world = await createWorld({ capacity: 2 })
  const flat = world.spawn(Camera({ projection: 'orthographic', height: 18 }))
  const deep = world.spawn(Camera({ fieldOfView: Math.PI / 2, priority: 1 }), Position({ y: 3 }), QUARTER_TURN)
  expect(activeCamera(world)).toBe(deep)
  expect(screenRay(world, deep, 0.5, 0)).toMatchObject({
    origin: near(0, 3, 0),
    direction: near(-Math.SQRT1_2, Math.SQRT1_2, 0),
  })
  expect(screenRay(world, flat, 1, 1)).toMatchObject({ origin: near(16, -9, 0), direction: near(0, 0, -1) })
})
