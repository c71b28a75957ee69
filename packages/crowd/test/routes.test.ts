import { Position, plugin, StaticGeometry, Velocity } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  Crowd,
  floorPlan,
  flowField,
  flowMeter,
  GoalUnreachable,
  Navigation,
  navigation,
  navMesh,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkerRelocated,
  WalkerStuck,
  WalkTo,
} from '../src/index.ts'
import { at, crowdWorld, distance, runUntil, slabs, stateOf, TwoDoors } from './support.ts'

const East = flowField('East', { goals: [rectangle([8, -6], [10, 6])] })
const TwoDoorsMesh = navMesh('TwoDoorsMesh', { from: TwoDoors })

/** Fast marching by repeated sweeps, over cells of 1 m of which the first is the goal. */
function travelCosts(open: boolean[], side: number) {
  const costs: number[] = open.map((_, cell) => (cell === 0 ? 0 : Infinity))
  const costAt = (x: number, z: number) => (x < 0 || z < 0 || x >= side || z >= side ? Infinity : costs[z * side + x])
  for (let sweep = 0; sweep < open.length; sweep++) {
    for (let cell = 1; cell < open.length; cell++) {
      const [x, z] = [cell % side, Math.floor(cell / side)]
      const [a, b] = [Math.min(costAt(x - 1, z), costAt(x + 1, z)), Math.min(costAt(x, z - 1), costAt(x, z + 1))]
      if (open[cell]) costs[cell] = Math.abs(a - b) < 1 ? (a + b + Math.sqrt(2 - (a - b) ** 2)) / 2 : Math.min(a, b) + 1
    }
  }
  return costs
}

describe('flow fields', () => {
  it('settle as plain fast marching does, in any maze', () => {
    const mazes = fc.array(fc.nat(3).map(Boolean), { minLength: 80, maxLength: 80 }).map((open) => [true, ...open])
    const square = (cell: number) =>
      rectangle([cell % 9, Math.floor(cell / 9)], [(cell % 9) + 1, Math.floor(cell / 9) + 1])
    const field = flowField('Maze', { goals: [square(0)], cellSize: 1, clearance: 0.5, wallCost: 0 })
    const property = fc.asyncProperty(mazes, async (open) => {
      const holes = open.flatMap((isOpen, cell) => (isOpen ? [] : [square(cell)]))
      const world = await crowdWorld({ ground: floorPlan('Maze', { outline: rectangle([0, 0], [9, 9]), holes }) })
      for (const [cell, cost] of travelCosts(open, 9).entries()) {
        if (open[cell])
          expect(world.use(Crowd).travelCost(field, (cell % 9) + 0.5, Math.floor(cell / 9) + 0.5)).toBeCloseTo(cost, 3)
      }
    })
    return fc.assert(property, { numRuns: 20, seed: 3 })
  })

  it('lead each walker to the nearer of two goals', async () => {
    const world = await crowdWorld({ ground: TwoDoors })
    const route = flowField('Ends', { goals: [rectangle([-10, -1], [-9, 1]), rectangle([9, -1], [10, 1])] })
    const ids = [-1, 1].map((x) => world.spawn(at(x, 0), WalkTo({ route })))
    runUntil(world, 10, () => ids.every((e) => stateOf(world, e) === 'arrived'))
    expect(ids.map((e) => Math.round(world.get(e, Position).x))).toEqual([-9, 9])
  })

  it('send part of a jam to the further door when density costs', async () => {
    const shares = []
    for (const densityCost of [0, 2]) {
      const world = await crowdWorld({ ground: TwoDoors })
      const route = flowField(`Cost${densityCost}`, { goals: East.goals, densityCost })
      const North = flowMeter('North', { from: [0, -5], to: [0, -3] })
      const meter = world.spawn(North)
      world
        .use(Crowd)
        .scatter(
          rectangle([-9, 1.5], [-1, 6]),
          120,
          Walker({ model: speedModel('Queuing'), radius: 0.2 }),
          WalkTo({ route }),
        )
      world.step(750)
      shares.push(world.get(meter, North).forward)
    }
    expect(shares[1]).toBeGreaterThan(shares[0] + 10)
  })

  it('stop walkers at the edge when their goal is on an island', async () => {
    const holes = [rectangle([10, -1], [14, 11]), rectangle([5, 2], [6, 8])]
    const world = await crowdWorld({ ground: floorPlan('Moat', { outline: rectangle([0, 0], [20, 10]), holes }) })
    const route = flowField('Island', { goals: [rectangle([17, 4], [18, 6])] })
    const refused: unknown[] = []
    world.events(GoalUnreachable).listen(({ walker }) => refused.push(walker))
    world.events(WalkerStuck).listen(() => refused.push('stuck'))
    const e = world.spawn(at(2, 5), WalkTo({ route }))
    runUntil(world, 15, () => stateOf(world, e) === 'unreachable')
    expect(world.get(e, Position).x).toBeGreaterThan(9.4)
    expect(Math.abs(world.get(e, Position).z - 5)).toBeLessThan(2.5)
    expect(world.use(Crowd).travelCost(route, 2, 5)).toBe(Infinity)
    const others = world.use(Crowd).scatter(rectangle([0, 0], [5, 10]), 60, WalkTo({ route }))
    runUntil(world, 90, () => others.every((other) => stateOf(world, other) === 'unreachable'))
    expect(refused.toSorted()).toEqual([e, ...others].toSorted())
  })

  it('say what is wrong with a goal or the ground', async () => {
    const world = await crowdWorld({ ground: TwoDoors })
    const cost = (options: object) => () =>
      world.use(Crowd).travelCost(flowField('Bad', { goals: East.goals, ...options }), 0, 0)
    expect(cost({ goals: [rectangle([50, 50], [51, 51])] })).toThrow('goal 0 covers no open cell')
    const open = await crowdWorld()
    expect(open.use(Crowd).travelCost(East, 0, 0)).toBeLessThan(Infinity)
  })
})

describe.each([
  ['a flow field', TwoDoors, WalkTo({ route: East })],
  ['a mesh', TwoDoorsMesh, WalkTo({ x: 9, z: 3 })],
])('doors on %s', (_, ground, order) => {
  it('turn a walker to the other one', async () => {
    const world = await crowdWorld({ ground })
    const e = world.spawn(at(-6, 3), order)
    world.step(30)
    world.use(Crowd).closeDoor('south')
    runUntil(world, 20, () => world.get(e, Position).x > 0)
    expect(world.get(e, Position).z).toBeLessThan(-3)
    runUntil(world, 20, () => stateOf(world, e) === 'arrived')
  })

  it('cut it off, until one opens', async () => {
    const world = await crowdWorld({ ground })
    for (const door of ['north', 'south']) world.use(Crowd).closeDoor(door)
    const e = world.spawn(at(-6, 3), order)
    runUntil(world, 20, () => stateOf(world, e) === 'unreachable')
    expect(world.get(e, WalkTo).status).toBe('failed')
    world.use(Crowd).openDoor('north')
    runUntil(world, 30, () => stateOf(world, e) === 'arrived')
  })
})

describe('navigation meshes', () => {
  const Islands = navMesh('Islands', { from: slabs([0, 10, 0, 10, 0, 0], [14, 20, 0, 10, 0, 0]) })
  /** A floor, a ramp up beside it, and a deck that comes back over the floor. */
  const Storeys = navMesh('Storeys', {
    from: slabs(
      [-4, 0, 0, 8, 0, 0],
      [0, 16, 4, 8, 0, 0],
      [0, 12, 0, 3, 0, 3],
      [12, 16, 0, 8, 3, 3],
      [2, 12, 4, 8, 3, 3],
    ),
  })

  it('answer path questions without a crowd of their own', async () => {
    const world = await crowdWorld({}, { plugins: [navigation()] })
    const path = world.use(Navigation).findPath(TwoDoorsMesh, { x: -5, y: 0, z: 1 }, { x: 5, y: 0, z: 1 })
    expect(path.reachesGoal).toBe(true)
    expect(path.points.at(-1)).toEqual({ x: 5, y: 0, z: 1 })
    expect(path.points[1].z).toBeCloseTo(3.25, 0)
    expect(world.use(Navigation).nearest(Islands, { x: 11, y: 9, z: 5 }).x).toBeCloseTo(9.5, 0)
    expect(() => world.use(Navigation).nearest(Islands, { x: NaN, y: 0, z: 0 })).toThrow(
      'nearest: the place: x must be',
    )
  })

  it.each([17, 60])('stop a walker at the edge when its goal at x = %i is on an island or nowhere', async (x) => {
    const world = await crowdWorld({ ground: Islands })
    const e = world.spawn(at(2, 5), WalkTo({ x, z: 5 }))
    runUntil(world, 15, () => stateOf(world, e) === 'unreachable')
    expect(world.events(GoalUnreachable).read()).toEqual([{ walker: e }])
    world.step(30)
    expect(distance(world, e, 9.5, 5)).toBeLessThan(0.4)
  })

  it('carry a walker up a ramp and over one who stands below', async () => {
    const world = await crowdWorld({ ground: Storeys })
    const below = world.spawn(Walker, at(4, 6))
    const e = world.spawn(at(6, 6), WalkTo({ x: 4, y: 3, z: 6 }))
    world.step(120)
    world.set(below, Position, { x: 4, z: 6 })
    runUntil(world, 60, () => {
      const { x, y, z } = world.get(e, Position)
      if (z < 3 && x > 0 && x < 12) expect(Math.abs(y - x / 4)).toBeLessThan(0.25)
      return stateOf(world, e) === 'arrived'
    })
    world.step(60)
    expect([e, below].map((each) => world.get(each, Position).y)).toEqual([3, 0])
    expect(Math.max(distance(world, e, 4, 6), distance(world, below, 4, 6))).toBeLessThan(0.05)
  })

  it('take in a walker that is put off the mesh', async () => {
    const world = await crowdWorld({ ground: Islands })
    const e = world.spawn(at(11, 5, 7), WalkTo({ x: 2, z: 2 }))
    world.step()
    expect(world.events(WalkerRelocated).count).toBe(1)
    runUntil(world, 15, () => stateOf(world, e) === 'arrived')
  })

  it('keep a walker that is put below a raised floor from running over its edge', async () => {
    const world = await crowdWorld({ ground: navMesh('Deck', { from: slabs([0, 10, 0, 10, 5, 5]) }) })
    const e = world.spawn(at(9.3, 5), Walker({ speed: 15, model: steering('Coasting') }), Velocity({ x: 15 }))
    world.step(10)
    expect(world.get(e, Position).x).toBeLessThan(10)
  })

  it('lead a walker round a wall to a target that moves', async () => {
    const world = await crowdWorld({ ground: TwoDoorsMesh })
    const target = world.spawn(Walker({ speed: 0.5 }), at(3, 4), WalkTo({ x: 3, z: -1 }))
    const e = world.spawn(at(-8, 0), WalkTo({ target }))
    runUntil(world, 30, () => stateOf(world, e) === 'arrived')
    const { x, z } = world.get(target, Position)
    expect(distance(world, e, x, z)).toBeLessThan(0.8)
  })

  it('find a fixed number of paths in each tick', async () => {
    const world = await crowdWorld({ ground: TwoDoorsMesh, pathsPerTick: 4 })
    const ids = world.use(Crowd).scatter(rectangle([-9, -5], [-1, 5]), 10, WalkTo({ x: 9 }))
    const moving = [1, 2, 3].map(() => {
      world.step()
      return ids.filter((e) => stateOf(world, e) === 'moving').length
    })
    expect(moving).toEqual([4, 8, 10])
  })

  it('bake colliders as they were when first needed, until asked again', async () => {
    let floor = slabs([0, 10, 0, 10, 0, 0])
    const triangles = () => ({
      positions: Float32Array.from(floor.positions),
      indices: Uint32Array.from(floor.indices),
    })
    const solids = plugin('solids', { setup: (world) => world.provide(StaticGeometry, { triangles }) })
    const ground = navMesh('Solid', { from: 'colliders' })
    const world = await crowdWorld({ ground }, { plugins: [solids] })
    const e = world.spawn(at(2, 5), WalkTo({ x: 17, z: 5 }))
    const hash = world.hash()
    world.use(Navigation).nearest(ground, { x: 0, y: 0, z: 0 })
    expect(world.hash()).toBe(hash)
    world.step()
    floor = slabs([0, 20, 0, 10, 0, 0])
    runUntil(world, 15, () => stateOf(world, e) === 'unreachable')
    world.use(Navigation).rebake()
    runUntil(world, 15, () => stateOf(world, e) === 'arrived')
  })

  it('can be drawn before there are any colliders', async () => {
    const triangles = () => ({ positions: new Float32Array(0), indices: new Uint32Array(0) })
    const solids = plugin('solids', { setup: (world) => world.provide(StaticGeometry, { triangles }) })
    const world = await crowdWorld({ ground: navMesh('Unbuilt', { from: 'colliders' }) }, { plugins: [solids] })
    world.step()
    const drawn: string[] = []
    for (const { name, draw } of world.debugLayers)
      draw({ line: () => drawn.push(name), triangle: () => drawn.push(name) })
    expect(drawn).toEqual([])
  })

  it('say why there is nothing to walk on', async () => {
    const upsideDown = slabs([10, 0, 0, 10, 0, 0])
    const world = await crowdWorld({ ground: navMesh('Ceiling', { from: upsideDown }) })
    world.spawn(Walker)
    expect(() => world.step()).toThrow('anticlockwise from above')
    expect(() => navMesh('Bad', { from: { ...upsideDown, indices: [0, 1, 9] } })).toThrow(
      'index 2 must be a whole number',
    )
  })

  const Gate = floorPlan('Gate', {
    outline: rectangle([-30, -20], [30, 20]),
    holes: [rectangle([-0.5, -20], [0.5, -2]), rectangle([-0.5, 2], [0.5, 20])],
  })
  const GateMesh = navMesh('GateMesh', { from: Gate, radius: 0.3 })

  it.each([
    [3, 1],
    [3, 2],
    [1.34, 3],
  ])('bring all of 200 walkers at %f m/s both ways through one 4 m door', async (speed, seed) => {
    const world = await crowdWorld({ ground: GateMesh }, { seed })
    const { x, z } = world.store(Position)
    const ids = [-1, 1].flatMap((side) => [
      ...world.use(Crowd).scatter(rectangle([side * 10, -5], [side * 20, 5]), 100, Walker({ radius: 0.3, speed })),
    ])
    for (const e of ids) world.add(e, WalkTo({ x: -x[e], z: z[e] }))
    const { state } = world.store(Walker)
    runUntil(world, 240 / speed, () => ids.every((e) => state[e] === Walker.fields.state.code('arrived')))
    expect(ids.filter((e, index) => Math.abs(x[e]) > 5 && x[e] > 0 === index < 100)).toHaveLength(200)
  })
})
