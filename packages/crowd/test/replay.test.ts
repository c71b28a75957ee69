import { checkReplay, Position, pool, prefab, scenario, system } from '@murmura/ecs-core'
import { afterEach, expect, it, vi } from 'vitest'
import {
  Crowd,
  crowd,
  FleeFrom,
  flowField,
  flowMeter,
  navMesh,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkTo,
  walkerExit,
  walkerSource,
} from '../src/index.ts'
import { at, crowdWorld, runUntil, slabs, stateOf, TwoDoors } from './support.ts'

afterEach(() => vi.restoreAllMocks())

it('replays a crowd on a mesh with doors, fields, stations and every model', async () => {
  const ground = navMesh('Rooms', { from: TwoDoors })
  const goal = rectangle([8, -6], [10, 6])
  const route = flowField('Out', { goals: [goal], densityCost: 1, refresh: 0.5, cellSize: 0.5 })
  const Guest = prefab('Guest', Walker({ model: speedModel('Queuing'), speed: 3 }), WalkTo({ route }))
  const Entrance = walkerSource('Entrance', { area: rectangle([-4, -5], [-2, 5]), walker: Guest, rate: 5 })
  const stations = [Entrance, walkerExit('Exit', { area: goal }), flowMeter('Wall', { from: [0, -6], to: [0, 6] })]
  const Shy = prefab('Shy', Walker({ model: steering('Shying', { wander: 1 }) }))
  const slam = system('slam', (world) => ({ tick }) => {
    if (tick === 20) world.use(Crowd).closeDoor('south')
    if (tick === 50) world.use(Crowd).closeDoor('north')
    if (tick === 110) world.use(Crowd).openDoor('south')
  })
  const rooms = scenario('rooms', {
    ticks: 200,
    world: () => ({ capacity: 200, tickRate: 20, plugins: [crowd({ ground, pathsPerTick: 3 })], systems: [slam] }),
    setup(world) {
      world.spawn(...stations)
      const [target] = world.use(Crowd).scatter(rectangle([-9, -5], [-5, 5]), 20, WalkTo({ x: 6, z: 1, delay: 0.3 }))
      world.spawn(at(6, -2), WalkTo({ target, lead: true }))
      world.spawn(at(-4, 0), Shy, FleeFrom({ target }))
    },
  })
  await expect(checkReplay(rooms, { restores: 8 })).resolves.toBeTypeOf('string')
})

it('bakes and walks meshes without the functions of Math that differ between engines', async () => {
  const inexact = 'sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log2 log10 log1p pow hypot cbrt random'
  const ramp = slabs([-10, 0, -6, 6, 0, 0], [0, 10, -6, 0, 0, 2], [0, 10, 2, 6, 0, 0])
  for (const from of [TwoDoors, ramp]) {
    const world = await crowdWorld({ ground: navMesh('Fresh', { from }) })
    const spies = inexact.split(' ').map((name) => [name, vi.spyOn(Math, name as 'sin')] as const)
    const e = world.spawn(at(-12, 1), Walker({ speed: 5 }), WalkTo({ x: 8, y: 2, z: -1 }))
    const lost = world.spawn(at(-5, 4), Walker({ speed: 5 }), WalkTo({ x: 40, z: 4 }))
    runUntil(world, 20, () => stateOf(world, e) === 'arrived' && stateOf(world, lost) === 'unreachable')
    const called = spies.filter(([, spy]) => spy.mock.calls.length > 0).map(([name]) => name)
    vi.restoreAllMocks()
    expect(called).toEqual([])
  }
})

it('gives a pooled walker nothing of the last one', async () => {
  const Runners = pool('Runners', prefab('Runner', at(-6, 0), WalkTo({ x: -2 })), { size: 1 })
  const world = await crowdWorld({ ground: navMesh('Track', { from: TwoDoors }) })
  const ends = [1, 2].map(() => {
    const e = world.pool(Runners).spawn()
    world.step(45)
    const end = [stateOf(world, e), world.get(e, Position).x.toFixed(2)]
    world.despawn(e)
    return end
  })
  expect(ends[1]).toEqual(ends[0])
})
