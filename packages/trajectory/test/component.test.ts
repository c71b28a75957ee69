import { child, createWorld, motion, Position, prefab, Scale, Velocity } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  bezier,
  blend,
  circle,
  linear,
  pathType,
  sequence,
  Trajectories,
  Trajectory,
  TrajectoryEnded,
  toPath,
  trajectories,
  trajectory,
} from '../src/index.ts'
import { amount, pathData } from './random-paths.ts'

const start = (options = {}) => createWorld({ capacity: 2000, plugins: [trajectories(), motion()], ...options })
const at = (x, y, z = 0) => ({ x: expect.closeTo(x, 4), y: expect.closeTo(y, 4), z: expect.closeTo(z, 4) })
const statusOf = (world, entity) => Trajectory.options.status!(world, entity)
const Dash = trajectory('dash', linear({ speed: 6, distance: 3 }))

/** The size of the numbers that go into a path's displacement, which is what 32-bit rounding is relative to. */
function extent({ type, param, transform }: any, time) {
  const stretch = transform ? 2 * Math.max(...transform.map(Math.abs)) : 1
  const seconds = Math.min(time, toPath({ type, param }).endTime)
  if (type.endsWith('holder')) return stretch * param.reduce((sum, child) => sum + extent(child, time), 0)
  if (type === 'circle') return stretch * Math.abs(param.radius)
  if (type === 'bezier') return stretch * toPath({ type, param: { points: param.points, speed: 1 } }).endTime
  const size = (value) => Math.hypot(...[value].flat())
  return stretch * seconds * (size(param.speed ?? param.velocity) + (size(param.acceleration) * seconds) / 2)
}

describe('the kernel', () => {
  const placement = fc.record({
    heading: amount(720),
    scale: amount(3),
    timeScale: amount(2).map(Math.abs),
    time: amount(3).map(Math.abs),
    originX: amount(100),
    originY: amount(100),
  })

  it("stays within 1e-5 of a path's size of the 64-bit result, in blocks of one path and of several", async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(pathData, { minLength: 1, maxLength: 4 }),
        fc.array(placement, { minLength: 1, maxLength: 7 }),
        fc.constantFrom(1, 3, 150),
        async (data, placements, runLength) => {
          const world = await start({ tickRate: 7 })
          const definitions = data.map((each, index) => trajectory(`path ${index}`, each))
          const followers = Array.from({ length: 300 }, (_, index) => {
            const kind = Math.floor(index / runLength) % data.length
            const placed = placements[index % placements.length]
            const time = placed.time + index / 256
            if (index % 37 === 5) world.spawn(Position({ x: 7, y: 7 }))
            return { ...placed, time, kind, entity: world.spawn(definitions[kind]({ ...placed, time })) }
          })
          const { x, y } = world.store(Position)
          for (const ticks of [1, 4, 20]) {
            world.step(ticks)
            const sizes = data.map((each) => extent(each, 5 + 2 * world.time))
            for (const { entity, kind, heading, scale, time, timeScale, originX, originY } of followers) {
              const [dx, dy] = definitions[kind].path
                .rotated(heading)
                .scaled(scale)
                .at(time + world.time * timeScale)
              const error = Math.hypot(x[entity] - originX - dx, y[entity] - originY - dy)
              const allowed = 1e-5 * Math.abs(scale) * sizes[kind] + 2e-7 * Math.hypot(originX, originY)
              if (!(error <= allowed)) expect(error).toBeLessThanOrEqual(allowed)
            }
          }
          for (const bystander of world.query(Position).ids()) {
            if (!world.has(bystander, Trajectory)) expect([x[bystander], y[bystander]]).toEqual([7, 7])
          }
          world.dispose()
        },
      ),
      { seed: 6, numRuns: 60 },
    )
  })

  it('gives a follower the same bits and the same end whoever is beside it', async () => {
    await fc.assert(
      fc.asyncProperty(pathData, placement, async (data, placed) => {
        const Path = trajectory('path', sequence(linear({ speed: -2, distance: 3 }), data))
        const run = async (others) => {
          const world = await start({ tickRate: 2 })
          const company = (count) => Array.from({ length: count }, (_, index) => world.spawn(others(index)))
          company(200)
          const follower = world.spawn(Path({ ...placed, originX: -0, originY: -0 }))
          company(100)
          const seen: unknown[] = []
          world.events(TrajectoryEnded).listen(({ entity }) => entity === follower && seen.push(world.tick))
          for (let tick = 0; tick < 12; tick++) {
            world.step()
            seen.push(world.get(follower, Position), world.get(follower, Trajectory).time)
          }
          world.dispose()
          return seen
        }
        const alone = await run(() => Position)
        expect(await run(() => Path({ timeScale: 0 }))).toEqual(alone)
        expect(await run((index) => Path({ time: index / 10, timeScale: 1 - (index % 3) }))).toEqual(alone)
        expect(await run((index) => (index % 2 ? Dash : Path({ time: 9 })))).toEqual(alone)
      }),
      { seed: 3, numRuns: 25 },
    )
  })

  it('holds the corners of a curve', async () => {
    const world = await start()
    const path = bezier({
      points: [
        [0, 0],
        [7, 0],
        [7, 3.3],
        [-5, 3.3],
      ],
      speed: 1,
    })
    const Corners = trajectory('corners', path)
    const times = Array.from({ length: 1000 }, (_, index) => (index < 500 ? 6.9 : 10) + index * 0.0004)
    const ids = times.map((time) => world.spawn(Corners({ time, timeScale: 0 })))
    world.step()
    for (const [index, id] of ids.entries()) expect(world.get(id, Position)).toEqual(at(...path.at(times[index])))
  })

  it('does not drift over an hour of ticks', async () => {
    const world = await start({ tickRate: 30 })
    const path = blend(circle({ radius: 5, angularSpeed: 777 }), circle({ radius: 1, angularSpeed: -131 }))
    const moon = world.spawn(trajectory('epicycle', path))
    world.step(108_000)
    expect(world.get(moon, Position)).toEqual(at(...path.at(3600)))
  })
})

describe('a follower', () => {
  it('starts where the entity is, ignores its Velocity and leaves the third axis alone', async () => {
    const world = await start()
    const Ground = trajectory('ground', linear({ speed: 6 }), { plane: 'xz' })
    const flier = world.spawn(Position({ x: 1, y: 2, z: 3 }), Velocity({ z: 50 }), Dash({ heading: 90 }))
    const walker = world.spawn(prefab('walker', Position({ x: 1, y: 2, z: 3 }), Ground({ heading: 90, scale: 2 })))
    world.step(10)
    expect([world.get(flier, Position), world.get(walker, Position)]).toEqual([at(1, 3, 3), at(1, 2, 5)])
  })

  it.each([1, 200])('is done in the tick that reaches the end, and says so once (%i of them)', async (count) => {
    const world = await start()
    const ids = world.spawnMany(count, Dash)
    const ended: unknown[] = []
    world.events(TrajectoryEnded).listen(({ entity, path }) => ended.push([entity, path!.name, world.tick]))
    world.step(29)
    expect(statusOf(world, ids[0])).toBe('running')
    world.step(20)
    expect(ended).toEqual(Array.from(ids, (id) => [id, 'dash', 30]))
    expect([statusOf(world, ids[0]), world.get(ids[0], Position)]).toEqual(['done', at(3, 0)])
  })

  it('takes one tick over a path of no length', async () => {
    const world = await start()
    const entity = world.spawn(trajectory('nothing', sequence()))
    expect(statusOf(world, entity)).toBe('running')
    world.step()
    expect([statusOf(world, entity), world.events(TrajectoryEnded).count]).toEqual(['done', 1])
  })

  it('starts afresh from where it is when a trajectory is added again, and can run backwards', async () => {
    const world = await start()
    const entity = world.spawn(Dash)
    world.step(40)
    world.add(entity, Dash({ heading: 90 }))
    world.step(40)
    expect(world.get(entity, Position)).toEqual(at(3, 3))
    world.set(entity, Trajectory, { timeScale: -1 })
    world.step(10)
    expect([world.get(entity, Position), statusOf(world, entity)]).toEqual([at(3, 2), 'running'])
    world.step(50)
    expect(world.get(entity, Position)).toEqual(at(3, 0))
  })

  it('repeats without losing time, or despawns', async () => {
    const world = await start()
    const stairs = sequence(linear({ speed: 1, distance: 0.11 }), linear({ speed: 1, direction: 90, distance: 0.11 }))
    const climber = world.spawn(trajectory('stairs', stairs, { atEnd: 'repeat' }))
    const quick = world.spawn(trajectory('steps', stairs, { atEnd: 'repeat' })({ timeScale: 44 }))
    const leaver = world.spawn(trajectory('leave', stairs, { atEnd: 'despawn' }))
    world.step(13)
    expect(world.alive(leaver)).toBe(true)
    world.step()
    expect(world.alive(leaver)).toBe(false)
    world.step(46)
    expect([world.get(climber, Position), world.get(quick, Position)]).toEqual([at(0.55, 0.45), at(22, 22)])
    expect(statusOf(world, climber)).toBe('running')
  })

  it('turns from where it is, and tells its progress and velocity', async () => {
    const world = await start()
    const paths = world.use(Trajectories)
    const entity = world.spawn(Dash)
    world.step(10)
    paths.turn(entity, { heading: 90, scale: 2 })
    world.step(5)
    expect([world.get(entity, Position), paths.progress(entity)]).toEqual([at(1, 1), expect.closeTo(0.5)])
    expect(paths.velocity(entity)).toEqual([expect.closeTo(0), expect.closeTo(12)])
    world.step(50)
    expect(paths.velocity(entity)).toEqual([0, 0])
    expect(() => paths.progress(world.spawn(Position))).toThrow(/follows no trajectory/)
  })

  it('can take a custom motion, beside built-in ones', async () => {
    const world = await start()
    const hop = pathType('hop', {
      create: () => ({
        endTime: 1,
        at(time, out) {
          out[1] = time * time
        },
      }),
    })
    const hopper = world.spawn(
      Position({ x: 5 }),
      trajectory('hopper', blend(hop({}), linear({ speed: 2 })))({ scale: 2 }),
    )
    const dasher = world.spawn(Dash)
    world.step(30)
    expect([world.get(hopper, Position), world.get(dasher, Position)]).toEqual([at(7, 0.5), at(3, 0)])
  })

  it('is drawn and described without a change to the world', async () => {
    const world = await start()
    const entity = world.spawn(Position({ y: 1 }), Dash)
    const hash = world.hash()
    const lines: number[][] = []
    world.debugLayers[0].draw({ line: (...ends) => lines.push(ends), triangle() {} })
    expect([lines[0].slice(0, 3), lines.at(-1)!.slice(3, 6)]).toEqual([
      [0, 1, 0],
      [3, 1, 0],
    ])
    expect(Trajectory.options.describe!(world, entity).detail).toBe('0.00 of 0.50 s')
    expect(world.hash()).toBe(hash)
  })

  it('refuses bad definitions, bad placements and a world without the plugin', async () => {
    expect(() => trajectory('a', { type: 'linear', param: {} })).toThrow('Trajectory "a": param.speed is missing.')
    expect(() => trajectory('a', blend(), { atEnd: 'repeet' as any })).toThrow(/Did you mean "repeat"/)
    expect(() => trajectory('a', blend(), { atEnd: 'repeat' })).toThrow(/takes no time/)
    expect(() => Dash({ heading: NaN })).toThrow(/heading must be a finite number/)
    expect(() => Dash({ haeding: 1 } as any)).toThrow(/Did you mean "heading"/)
    const bare = await createWorld()
    expect(() => bare.spawn(Dash)).toThrow(/Add trajectories\(\)/)
  })
})

it("moves a child in its parent's space", async () => {
  const world = await start()
  const Orbit = trajectory('orbit', circle({ radius: 2, angularSpeed: 90 }))
  const parts = [Position({ x: 10 }), Scale({ x: 2, y: 2, z: 2 }), Velocity({ z: 1 })]
  const [moon] = world.children(world.spawn(parts, child(Position({ x: 2 }), Orbit)))
  world.use(Trajectories).turn(moon, { scale: 1 })
  world.step(60)
  expect(world.get(moon, Position)).toEqual(at(10, 4, 1))
})
