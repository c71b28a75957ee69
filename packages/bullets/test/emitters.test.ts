import { Position, Rotation, Velocity } from '@murmura/ecs-core'
import { circle, linear, trajectories, trajectory } from '@murmura/trajectory'
import { describe, expect, it } from 'vitest'
import { Bullet, BulletHit, Bullets, bullet, bullets, emitter, Homing, Hurtbox } from '../src/index.ts'
import { at, bearings, positions, record, start } from './support.ts'

const Pellet = bullet('pellet', { speed: 10, lifetime: Infinity })
const Dart = bullet('dart', { path: linear({ speed: 10 }), lifetime: Infinity })

async function after(seconds, options, ...parts) {
  const world = await start()
  world.spawn(emitter('gun', { bullet: Pellet, ...options }), parts)
  world.step(seconds * 60)
  return world
}

describe('rates', () => {
  it.each([30, 60, 144])('fires 70 shots in 10 s at 7 a second, each at its own moment, at %i Hz', async (tickRate) => {
    const world = await start({ tickRate })
    world.spawn(emitter('gun', { bullet: Dart, rate: 7 }))
    world.step(10 * tickRate)
    expect(positions(world)).toEqual(Array.from({ length: 70 }, (_, shot) => at(10 * (10 - shot / 7), 0)))
  })

  it('fires many volleys in one tick', async () => {
    const xs = positions(await after(0.05, { rate: 1000 })).map(({ x }) => x)
    expect(xs).toEqual(Array.from({ length: 50 }, (_, shot) => expect.closeTo(0.5 - shot / 100, 5)))
  })

  it('waits, fires in bursts, and is done after its last volley', async () => {
    const Gun = emitter('gun', { bullet: Pellet, delay: 1, rate: 10, burst: { volleys: 2, pause: 0.5 }, volleys: 5 })
    const world = await start()
    const gun = world.spawn(Gun)
    world.step(140)
    expect(Gun.options.status!(world, gun)).toBe('running')
    world.step(100)
    expect(positions(world)).toEqual([1, 1.1, 1.7, 1.8, 2.4].map((time) => at(10 * (4 - time), 0)))
    expect([Gun.options.status!(world, gun), Gun.options.describe!(world, gun).detail]).toEqual([
      'done',
      '5 of 5 volleys',
    ])
  })

  it('neither saves up shots nor beats its rate when the trigger is tapped', async () => {
    const Gun = emitter('gun', { bullet: Pellet, rate: 2 })
    const world = await start()
    const gun = world.spawn(Gun({ firing: false }))
    world.step(600)
    for (let tick = 0; tick < 120; tick++) {
      world.set(gun, Gun, { firing: tick % 2 === 0 })
      world.step()
      if (tick === 0) expect(world.use(Bullets).count).toBe(1)
    }
    expect(world.use(Bullets).count).toBe(4)
  })

  it('counts a lifetime from the moment of the shot', async () => {
    const world = await after(1, { bullet: bullet('brief', { speed: 1, lifetime: 0.1 }), rate: 200 })
    expect(world.use(Bullets).count).toBe(19)
  })
})

describe('patterns', () => {
  it('makes rings, fans and spirals', async () => {
    expect(bearings(await after(1, { count: 4, direction: 10 }))).toEqual([10, 100, 190, 280])
    expect(bearings(await after(1, { count: 3, arc: 40, direction: 90, bullet: Dart }))).toEqual([70, 90, 110])
    expect(bearings(await after(1, { rate: 4, spin: 100 }))).toEqual([0, 25, 50, 75])
    expect(positions(await after(1, { direction: 90, offset: 2, speed: 0.5 }))).toEqual([at(0, 7)])
  })

  it('scatters directions and speeds within their ranges, the same way on each run', async () => {
    const options = { count: 300, arc: 0, direction: 90, scatter: 20, speed: [1, 2] }
    const world = await after(1, options)
    const distances = positions(world).map(({ x, y }) => Math.hypot(x, y))
    expect([Math.min(...bearings(world)), Math.max(...bearings(world))]).toEqual([80, 100])
    expect([Math.min(...distances), Math.max(...distances)].map(Math.round)).toEqual([10, 20])
    expect(positions(await after(1, options))).toEqual(positions(world))
  })

  it('aims at its target, or else at the nearest hostile', async () => {
    const Gun = emitter('gun', { bullet: Pellet, aim: 'target' })
    const world = await start()
    world.spawn(Position({ x: 20 }), Hurtbox({ team: 'red' }))
    world.spawn(Position({ y: 30 }), Hurtbox({ team: 'blue' }))
    const far = world.spawn(Position({ x: -40 }), Hurtbox({ team: 'green' }))
    const gun = world.spawn(Gun, Hurtbox({ team: 'red' }))
    world.spawn(Gun({ target: far, team: 'red' }))
    world.step()
    expect(bearings(world)).toEqual([90, 180])
    expect(world.get(world.query(Bullet).first()!, Bullet)).toMatchObject({ team: 'red', owner: gun })
  })

  it('aims the way it faces, which on the ground is -Z', async () => {
    const quarterTurn = { z: Math.SQRT1_2, w: Math.SQRT1_2 }
    expect(bearings(await after(1, { aim: 'facing' }, Rotation(quarterTurn)))).toEqual([90])
    const world = await start({}, { plane: 'xz' })
    const Gun = emitter('gun', { bullet: Pellet, aim: 'facing' })
    world.spawn(Gun)
    world.spawn(Gun, Rotation({ y: Math.SQRT1_2, w: Math.SQRT1_2 }))
    world.step(60)
    expect(positions(world)).toEqual([at(0, 0, -10), at(-10, 0, 0)])
  })

  it('takes several kinds in turn, and shares an entity with another emitter', async () => {
    const world = await after(
      1,
      { bullet: [Pellet, Dart], rate: 3 },
      emitter('rear', { bullet: Pellet, direction: 180 }),
    )
    expect([bearings(world), world.query(Bullet, Velocity).count]).toEqual([[0, 180, 0, 0], 3])
  })
})

describe('moving emitters', () => {
  const Mine = bullet('mine', {})

  it.each([10, 144])('fires from where its trajectory was at the moment of each shot, at %i Hz', async (tickRate) => {
    const path = circle({ radius: 5, angularSpeed: 300 })
    const world = await start({ tickRate })
    world.spawn(trajectory('orbit', path), emitter('layer', { bullet: Mine, rate: 23 }))
    world.step(tickRate)
    expect(positions(world)).toEqual(Array.from({ length: 23 }, (_, shot) => at(...path.at(shot / 23))))
  })

  it('spaces its shots evenly under any other motion', async () => {
    const world = await after(0.1, { bullet: Mine, rate: 100 }, Velocity({ y: 100 }))
    expect(positions(world)).toEqual(Array.from({ length: 10 }, (_, shot) => at(0, shot)))
  })

  it.each([
    ['speed', { speed: 10 }],
    ['path', { path: linear({ speed: 10 }) }],
  ])('splits a bullet with a %s along its travel, on time, for the same team and owner', async (_, motion) => {
    const Shell = bullet('shell', { ...motion, split: { after: 0.505, bullet: Pellet, count: 2, arc: 180 } })
    const world = await after(1, { bullet: Shell, direction: 90, delay: 0.003 }, Hurtbox({ team: 'red' }))
    expect(positions(world)).toEqual([at(4.92, 5.05), at(-4.92, 5.05)])
    for (const id of world.query(Bullet).ids()) expect(world.get(id, Bullet)).toMatchObject({ team: 'red', owner: 1 })
  })
})

describe('a pool of 100 and 101 shots', () => {
  async function overfill(overflow) {
    const kind = bullet('pooled', { speed: 10, pool: { size: 100, overflow } })
    const world = await start()
    world.spawn(emitter('gun', { bullet: kind, rate: 60, volleys: 101 }))
    world.step(100)
    return { world, pool: world.pool(kind.pool!), farthest: () => Math.max(...positions(world).map(({ x }) => x)) }
  }

  it('is an error that names the pool', async () => {
    const { world, pool } = await overfill('error')
    expect(() => world.step()).toThrow(/Pool "pooled bullet" has no room/)
    expect(pool.active).toBe(100)
  })

  it('drops the last', async () => {
    const { world, pool, farthest } = await overfill('drop')
    world.step()
    expect([pool.active, pool.dropped, farthest()]).toEqual([100, 1, expect.closeTo(101 / 6, 3)])
  })

  it('recycles the oldest', async () => {
    const { world, pool, farthest } = await overfill('recycle')
    world.step()
    expect([pool.active, pool.recycled, farthest()]).toEqual([100, 1, expect.closeTo(100 / 6, 3)])
  })
})

describe('homing', () => {
  const Missile = bullet('missile', { speed: 10, homing: { turnRate: 90, range: 50 }, team: 'red' })

  it('turns no faster than its rate, keeps its speed and arrives', async () => {
    const world = await start()
    const hits = record(world, BulletHit)
    const target = world.spawn(Position({ x: -30, y: -1 }), Hurtbox)
    const missile = world.spawn(Missile)
    world.step(60)
    expect(world.get(missile, Velocity)).toEqual(at(0, -10))
    world.step(400)
    expect(hits).toMatchObject([{ target }])
  })

  it('takes a new target when its own is gone, and never the heir of its id', async () => {
    const world = await start()
    const first = world.spawn(Position({ y: 20 }), Hurtbox)
    const second = world.spawn(Position({ y: -30 }), Hurtbox)
    const missile = world.spawn(Missile)
    world.step()
    expect(world.get(missile, Homing).target).toBe(first)
    world.despawn(first)
    expect(world.spawn(Position({ y: 500 }), Hurtbox)).toBe(first)
    world.step()
    expect(world.get(missile, Homing).target).toBe(second)
    world.despawn(second)
    world.step()
    expect(world.get(missile, Homing).target).toBeUndefined()
  })
})

describe('bad input', () => {
  it.each([
    [() => bullet('a', { sped: 1 } as any), /no option "sped". Did you mean "speed"/],
    [() => bullet('a', { speed: 1, path: linear({ speed: 1 }) }), /Keep one/],
    [() => bullet('a', { path: linear({ speed: 1 }), homing: { turnRate: 1 } }), /give it a "speed"/],
    [() => bullet('a', { radius: -1 }), /Bullet "a": "radius" must be/],
    [() => bullet('a', { split: { bullet: Pellet } as any }), /"split.after" must be/],
    [() => emitter('a', { bullet: [] }), /"bullet" must be made with bullet/],
    [() => emitter('a', { bullet: Pellet, volleys: 3 }), /needs a "rate"/],
    [() => emitter('a', { bullet: Pellet, rate: NaN }), /"rate" must be/],
    [() => emitter('a', { bullet: Pellet, speed: [2, 1] }), /"speed" must be .* at least 2/],
    [() => emitter('a', { bullet: Pellet, aim: 'targte' as any }), /Did you mean "target"/],
  ])('is refused: %s', (define, message) => {
    expect(define).toThrow(message)
  })

  it('fires nothing when a shot is refused', async () => {
    const world = await start()
    expect(() => world.use(Bullets).fire(Pellet, { from: 7 })).toThrow(/"from"/)
    expect(() => world.use(Bullets).fire(Pellet, { from: {}, direction: NaN })).toThrow(/"direction"/)
    expect(() => world.use(Bullets).redirect(world.spawn(Position))).toThrow(/is not a bullet/)
    expect(world.entityCount).toBe(1)
  })

  it('refuses plugins in different planes', async () => {
    await expect(start({ plugins: [trajectories(), bullets({ plane: 'xz' })] })).rejects.toThrow(/different planes/)
  })
})
