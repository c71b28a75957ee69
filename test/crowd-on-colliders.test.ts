import { checkReplay, createWorld, math, Position, Rotation, scenario, system, tag, Velocity } from 'murmura'
import { Crowd, crowd, flowField, Navigation, navMesh, Obstacle, rectangle, Walker, WalkTo } from 'murmura/crowd'
import { Body, box, Collider, cylinder, physics } from 'murmura/physics'
import { expect, test } from 'vitest'

test('a walker goes round and over fixed colliders', async () => {
  const plugins = [physics(), crowd({ ground: navMesh('Colliders', { from: 'colliders' }) })]
  const world = await createWorld({ capacity: 10, tickRate: 30, plugins })
  world.spawn(Collider({ shape: box(20, 1, 20) }), Position({ y: -0.5 }))
  world.spawn(Collider({ shape: box(1, 3, 12) }), Position({ y: 1.5 }))
  world.spawn(Collider({ shape: box(4, 0.3, 4) }), Position({ x: 6, y: 0.15 }))
  const walker = world.spawn(Position({ x: -6 }), WalkTo({ x: 6 }))
  let widest = 0
  while (world.time < 30 && world.get(walker, Walker).state !== 'arrived') {
    world.step()
    widest = Math.max(widest, Math.abs(world.get(walker, Position).z))
  }
  expect(world.get(walker, Walker).state).toBe('arrived')
  expect(widest).toBeGreaterThan(6.2)
  expect(world.get(walker, Position).y).toBeCloseTo(0.3, 1)
  world.dispose()
})

const Yard = navMesh('Yard', { from: 'colliders', cellSize: 0.25 })
const floor = [Collider({ shape: box(40, 1, 40) }), Position({ y: -0.5 })]

test.each([
  ['a turned box', [Collider({ shape: box(8, 4, 8) }), Position({ y: 2 }), Rotation(math.rotation({ y: 0.5 }))]],
  ['a sunken cylinder', [Collider({ shape: cylinder(4.2, 9) }), Position({ y: 1 })]],
])('there is no floor inside %s', async (_, solid) => {
  const world = await createWorld({ capacity: 300, tickRate: 30, plugins: [physics(), crowd({ ground: Yard })] })
  world.spawn(floor)
  const walker = world.spawn(Position({ x: -1 }), Walker({ speed: 5 }))
  world.step()
  world.spawn(solid)
  world.use(Navigation).rebake()
  world.step()
  for (const e of [walker, ...world.use(Crowd).scatter(rectangle([-9, -9], [9, 9]), 150)]) {
    const { x, y, z } = world.get(e, Position)
    expect([Math.hypot(x, z) > 4, y]).toEqual([true, 0])
    if (e !== walker) world.despawn(e)
  }
  world.add(walker, WalkTo({ x: 15 }))
  world.step(200)
  expect(world.get(walker, Walker).state).toBe('arrived')
  world.dispose()
})

test('walkers make way for a body that is an obstacle, and leave it to the physics', async () => {
  const world = await createWorld({ capacity: 50, tickRate: 30, plugins: [physics({ gravity: { y: 0 } }), crowd()] })
  const walkers = world.use(Crowd).scatter(rectangle([-2, -2], [2, 2]), 12)
  const shape = [Collider({ shape: box(2) }), Obstacle({ width: 2, depth: 2 })]
  const cart = world.spawn(Body, shape, Position({ x: -9, y: 1 }), Velocity({ x: 3 }))
  for (let tick = 0; tick < 180; tick++) {
    world.step()
    for (const e of walkers) expect(world.use(Crowd).gapBetween(e, cart)).toBeGreaterThan(-0.1)
  }
  expect(world.get(cart, Position).x).toBeCloseTo(9, 1)
  world.dispose()
})

test('a chase replays over colliders that come and go, one of them on a goal', async () => {
  const Flag = tag('Flag')
  const ToFlag = flowField('ToFlag', { toward: [Flag] })
  const Rally = flowField('Rally', { goals: [rectangle([9.5, -0.5], [10.5, 0.5]), rectangle([-12, 8], [-8, 12])] })
  const build = system('build', (world) => ({ tick }) => {
    if (tick % 20 !== 5) return
    world.spawn(Collider({ shape: box(3) }), Position({ x: 10 - (tick - 5) / 4, y: 1.5 }))
    world.use(Navigation).rebake()
  })
  const yard = scenario('yard', {
    ticks: 50,
    world: () => ({ capacity: 100, tickRate: 20, plugins: [physics(), crowd({ ground: Yard })], systems: [build] }),
    setup(world) {
      world.spawn(floor)
      world.spawn(Flag, Position({ x: 15 }))
      for (const order of [{ route: ToFlag }, { route: Rally }, { x: 15, z: 3 }])
        world.use(Crowd).scatter(rectangle([-4, -4], [6, 4]), 10, WalkTo(order))
    },
  })
  expect(await checkReplay(yard, { restores: 2 })).toMatch(/^[\da-f]{16}$/)
}, 120_000)
