import { math, Position, Rotation, system, Teleported, Velocity } from '@murmura/ecs-core'
import { linear } from '@murmura/trajectory'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Bullet, BulletGraze, BulletHit, Bullets, bullet, bullets, Hurtbox, Spent } from '../src/index.ts'
import { at, record, start } from './support.ts'

const Pellet = bullet('pellet', { speed: 60, radius: 0.1, damage: 3 })
const Dart = bullet('dart', { path: linear({ speed: 60 }), radius: 0.1 })
const turned = (degrees) => Rotation({ z: Math.sin((degrees * Math.PI) / 360), w: Math.cos((degrees * Math.PI) / 360) })

/** The signed distance from a point, relative to a hurtbox, to its outline. */
function distanceTo({ shape, radius, width, height, degrees }, x, y) {
  const [cos, sin] = [math.cosDegrees(degrees), math.sinDegrees(degrees)]
  const [along, across] = [Math.abs(x * cos + y * sin), Math.abs(y * cos - x * sin)]
  if (shape === 'circle') return Math.hypot(x, y) - radius
  if (shape === 'capsule') return Math.hypot(along, Math.max(0, across - Math.max(0, height / 2 - radius))) - radius
  const [beyondX, beyondY] = [along - width / 2, across - height / 2]
  return Math.hypot(Math.max(0, beyondX), Math.max(0, beyondY)) + Math.min(0, Math.max(beyondX, beyondY))
}

/** The least of a convex function between 0 and 1. */
function least(measure) {
  let [low, high] = [0, 1]
  for (let round = 0; round < 40; round++) {
    const third = (high - low) / 3
    if (measure(low + third) < measure(high - third)) high -= third
    else low += third
  }
  return measure(low)
}

describe('the sweep', () => {
  it('finds what a search of every pair finds, at any scale, speed and distance from the origin', async () => {
    let [hitCount, grazeCount] = [0, 0]
    const scene = fc.record({
      unit: fc.constantFrom(0.01, 1, 300),
      centre: fc.constantFrom(0, 0, -2000),
      pace: fc.constantFrom(0.1, 2, 40),
      targets: fc.constantFrom(1, 12, 40),
      outlier: fc.boolean(),
      seed: fc.nat(),
    })
    await fc.assert(
      fc.asyncProperty(scene, async ({ unit, centre, pace, targets, outlier, seed }) => {
        const world = await start({ seed, tickRate: 1 })
        const random = world.random()
        const place = () => Position({ x: unit * (centre + random.range(-15, 15)), y: unit * random.range(-15, 15) })
        const drift = (most) => Velocity({ x: unit * random.range(-most, most), y: unit * random.range(-most, most) })
        const size = () => unit * random.range(0.1, random.chance(0.1) ? 25 : 2)
        const boxes = Array.from({ length: targets }, () => {
          const shape = random.pick(['circle', 'capsule', 'box'] as const)
          const values = { shape, radius: size() / 2, width: size(), height: size(), graze: unit * random.int(0, 1) }
          const degrees = random.range(0, 360)
          const team = random.pick(['', 'red', 'blue'])
          return {
            ...values,
            degrees,
            team,
            id: world.spawn(place(), drift(1), turned(degrees), Hurtbox({ ...values, team })),
          }
        })
        if (outlier) world.spawn(Position({ x: 1e9 * unit }), Hurtbox({ radius: unit }))
        world.step()
        const shots = Array.from({ length: 200 }, () => {
          const values = { radius: unit * random.range(0, 0.5), team: random.pick(['', 'red']), pierce: 999 }
          return { ...values, id: world.spawn(place(), drift(pace), Bullet(values)) }
        })
        const { x, y } = world.store(Position)
        const [oldX, oldY] = [x.slice(0, 300), y.slice(0, 300)]
        const [hits, grazes] = [record(world, BulletHit), record(world, BulletGraze)]
        world.step()
        const pairs = (events) => new Set(events.map((each) => `${each.bullet} ${each.target}`))
        const [hitPairs, grazePairs] = [pairs(hits), pairs(grazes)]
        expect([hitPairs.size, grazePairs.size]).toEqual([hits.length, grazes.length])
        for (const shot of shots) {
          for (const box of boxes) {
            const apart = (now, old, share) =>
              (now[shot.id] - now[box.id]) * share + (old[shot.id] - old[box.id]) * (1 - share)
            const gap = (share) => distanceTo(box, apart(x, oldX, share), apart(y, oldY, share)) - shot.radius
            const closest = least(gap)
            if ([closest, closest - box.graze, gap(0) - box.graze].some((each) => Math.abs(each) < unit * 1e-4))
              continue
            const hostile = shot.team === '' || shot.team !== box.team
            const grazed = closest > 0 && closest < box.graze && gap(0) > box.graze
            const key = `${shot.id} ${box.id}`
            if (hitPairs.has(key) !== (hostile && closest < 0) || grazePairs.has(key) !== (hostile && grazed)) {
              expect.fail(`Wrong for ${JSON.stringify({ shot, box, closest })}`)
            }
          }
        }
        hitCount += hits.length
        grazeCount += grazes.length
        world.dispose()
      }),
      { seed: 1, numRuns: 36 },
    )
    expect(Math.min(hitCount, grazeCount)).toBeGreaterThan(500)
  })

  it.each([1, 1e-6, 1e33])('finds every contact of a swarm with a few small targets, in units of %d', async (unit) => {
    const world = await start({ capacity: 21_000, tickRate: 1 })
    const random = world.random()
    const around = (most) => ({ x: unit * random.range(-most, most), y: unit * random.range(-most, most) })
    const hurtbox = Hurtbox({ radius: 0.4 * unit, graze: 0.3 * unit })
    const targets = Array.from({ length: 30 }, () => world.spawn(Position(around(20)), Velocity(around(0.1)), hurtbox))
    world.step()
    const body = Bullet({ radius: 0.1 * unit, pierce: 9 })
    const shots = Array.from({ length: 20_000 }, () => world.spawn(Position(around(20)), Velocity(around(0.5)), body))
    const { x, y } = world.store(Position)
    const [oldX, oldY] = [x.slice(), y.slice()]
    const [hits, grazes] = [record(world, BulletHit), record(world, BulletGraze)]
    world.step()
    const found = new Map([
      ...hits.map((each) => [`${each.bullet} ${each.target}`, 'hit'] as const),
      ...grazes.map((each) => [`${each.bullet} ${each.target}`, 'graze'] as const),
    ])
    for (const shot of shots) {
      for (const target of targets) {
        const [fromX, fromY] = [(oldX[shot] - oldX[target]) / unit, (oldY[shot] - oldY[target]) / unit]
        const [stepX, stepY] = [(x[shot] - x[target]) / unit - fromX, (y[shot] - y[target]) / unit - fromY]
        const share = Math.min(1, Math.max(0, -(fromX * stepX + fromY * stepY) / (stepX ** 2 + stepY ** 2)))
        const [first, closest] = [Math.hypot(fromX, fromY), Math.hypot(fromX + stepX * share, fromY + stepY * share)]
        if (closest > 1 || [closest - 0.5, closest - 0.8, first - 0.8].some((each) => Math.abs(each) < 1e-4)) continue
        const expected = closest < 0.5 ? 'hit' : closest < 0.8 && first > 0.8 ? 'graze' : undefined
        expect(found.get(`${shot} ${target}`)).toBe(expected)
      }
    }
    expect(Math.min(hits.length, grazes.length)).toBeGreaterThan(150)
  })

  it('culls exactly the leavers of a swarm, also beside bullets that are nowhere', async () => {
    const world = await start({ tickRate: 1 }, { bounds: { min: [10, -20], max: [30, -5] } })
    const fates = [{ x: NaN }, { x: 9 }, { x: 31 }, { y: NaN }, { y: -21 }, { y: -4 }]
    const kept = Array.from({ length: 3000 }, (_, index) => {
      const fate = index % 301 === 0 ? fates[(index / 301) % 6] : index % 301 === 4 ? fates[0] : undefined
      const lifetime = index % 499 === 7 ? 1 : 5
      const id = world.spawn(Position({ x: 20, y: -10 }), Bullet({ lifetime }))
      for (const [axis, value] of Object.entries(fate ?? {})) world.store(Position)[axis][id] = value
      return fate === undefined && lifetime > 1 ? [id] : []
    })
    world.step()
    expect(Array.from(world.query(Bullet).ids())).toEqual(kept.flat())
  })

  it.each([NaN, Infinity, -Infinity])('culls a new bullet at %d at once, and hits nothing with it', async (far) => {
    const world = await start()
    const hits = record(world, BulletHit)
    world.spawn(Hurtbox({ shape: 'box' }))
    const shot = world.spawn(Bullet)
    world.store(Position).x[shot] = world.store(Position).y[shot] = far
    world.step()
    expect([world.alive(shot), hits]).toEqual([false, []])
  })

  it('counts 1,000 hits for 1,000 head-on shots at 240 m/s', async () => {
    const world = await start()
    const hits = record(world, BulletHit)
    world.spawn(Hurtbox({ radius: 0.4 }))
    for (let index = 0; index < 1000; index++) {
      world.use(Bullets).fire(index % 2 ? Pellet : Dart, { from: { x: -1 - index * 0.0371 }, speed: 4 })
    }
    world.step(15)
    expect(hits.map((hit) => hit.x)).toEqual(Array(1000).fill(expect.closeTo(-0.5, 4)))
    expect(world.entityCount).toBe(1)
  })

  it('reports who hit whom, and leaves the bullet where it struck until the next move', async () => {
    const world = await start()
    const shooter = world.spawn(Position({ z: 2 }), Hurtbox)
    const target = world.spawn(Position({ x: 1.3 }), Hurtbox({ shape: 'box' }))
    const shot = world.use(Bullets).fire(Pellet, { from: shooter, target })!
    world.step()
    expect(world.events(BulletHit).read()).toEqual([
      { bullet: shot, target, owner: shooter, damage: 3, ...at(0.7, 0, 2) },
    ])
    expect([world.has(shot, Spent), world.get(shot, Position), world.use(Bullets).count]).toEqual([
      true,
      at(0.7, 0, 2),
      0,
    ])
    world.step()
    expect(world.alive(shot)).toBe(false)
  })

  it.each([1, 600])('pierces in order and hits each target once, at %i m/s', async (speed) => {
    const world = await start()
    const hits = record(world, BulletHit)
    const [fourth, second, third, first] = [4, 1.6, 2.9, 1].map((x) => world.spawn(Position({ x }), Hurtbox))
    world.spawn(bullet('lance', { speed, pierce: 2 }))
    world.step(300)
    expect(hits.map((hit) => hit.target)).toEqual([first, second, third])
    expect(world.alive(fourth)).toBe(true)
  })

  it('reports one graze for a slow pass', async () => {
    const world = await start()
    const [hits, grazes] = [record(world, BulletHit), record(world, BulletGraze)]
    world.spawn(Position({ x: 3, y: 1 }), Hurtbox({ graze: 1 }))
    world.use(Bullets).fire(Pellet, { from: {}, speed: 0.05 })
    world.step(200)
    expect([hits.length, grazes.length]).toEqual([0, 1])
  })

  it('lets a moving hurtbox run into a still bullet, but sweeps neither through a teleport', async () => {
    const jump = system('jump', (world) => ({ tick }) => {
      for (const id of tick === 1 ? [1, 3] : []) {
        world.set(id, Position, { x: 10 })
        world.add(id, Teleported)
      }
    })
    const world = await start({ systems: [jump] })
    const hits = record(world, BulletHit)
    world.spawn(Position({ x: -10 }), Hurtbox)
    const mine = world.spawn(Bullet)
    world.spawn(Position({ x: -10, y: 5 }), Bullet)
    world.spawn(Position({ y: 5 }), Hurtbox)
    world.step(3)
    expect(hits).toEqual([])
    world.set(1, Position, { x: -10 })
    world.step()
    expect(hits.map((hit) => hit.bullet)).toEqual([mine])
  })

  it('works on the ground plane', async () => {
    const world = await start({}, { plane: 'xz' })
    const hits = record(world, BulletHit)
    const quarterTurn = Rotation({ y: Math.SQRT1_2, w: Math.SQRT1_2 })
    world.spawn(Position({ z: 5 }), quarterTurn, Hurtbox({ shape: 'box', width: 4, height: 1 }))
    for (const kind of [Pellet, Dart]) world.use(Bullets).fire(kind, { from: { y: 1.5 }, direction: 90 })
    world.step(5)
    expect(hits).toMatchObject([at(0, 1.5, 2.9), at(0, 1.5, 2.9)])
  })
})

describe('a shield', () => {
  it.each([
    ['update', Pellet],
    ['late', Dart],
  ] as const)('in the %s phase sends a bullet back at its shooter', async (phase, kind) => {
    const reflect = system(
      'reflect',
      (world) => () => {
        for (const { bullet, target } of world.events(BulletHit).read()) {
          if (target === shield) world.use(Bullets).redirect(bullet!, { team: 'player' })
        }
      },
      { phase },
    )
    const world = await start({ systems: [reflect] })
    const hits = record(world, BulletHit)
    const shooter = world.spawn(Hurtbox({ team: 'enemy' }))
    const shield = world.spawn(Position({ x: 6 }), Hurtbox({ team: 'player' }))
    const shot = world.use(Bullets).fire(kind, { from: shooter })
    world.step(20)
    expect(hits).toMatchObject([
      { bullet: shot, target: shield },
      { bullet: shot, target: shooter, ...at(0.6, 0) },
    ])
  })

  it('can answer a hit in the very tick in which the path ends', async () => {
    const world = await start()
    const shield = world.spawn(Position({ x: 1 }), Hurtbox)
    const shot = world.use(Bullets).fire(bullet('jab', { path: linear({ speed: 60, distance: 0.5 }) }), { from: {} })!
    world.step()
    world.use(Bullets).redirect(shot, { owner: shield, speed: 2, direction: 90 })
    world.step(2)
    expect(world.get(shot, Position)).toEqual(at(0.4, 4))
  })
})

describe('culling', () => {
  it('removes what is out of bounds, out of time or nowhere, after its last sweep', async () => {
    const world = await start({}, { bounds: { min: [-5, -5], max: [5, 5] } })
    const hits = record(world, BulletHit)
    world.spawn(Position({ y: 4 }), Hurtbox)
    const leaver = world.spawn(Pellet)
    const idler = world.spawn(Bullet({ lifetime: 2 }))
    const lost = world.spawn(Position({ x: NaN }), Bullet)
    world.spawn(Bullet({ pierce: 5 }), Velocity({ y: 6000 }))
    world.step(5)
    expect([world.alive(leaver), world.alive(lost), hits.length, world.entityCount]).toEqual([true, false, 1, 3])
    world.step(114)
    expect([world.alive(leaver), world.alive(idler)]).toEqual([false, true])
    world.step()
    expect(world.alive(idler)).toBe(false)
  })

  it('clears one team, or all', async () => {
    const world = await start()
    for (const team of ['red', 'blue', 'red']) world.use(Bullets).fire(Pellet, { from: {}, team })
    expect([world.use(Bullets).clear('red'), world.use(Bullets).clear(), world.entityCount]).toEqual([2, 1, 0])
  })

  it('refuses bounds that hold nothing', () => {
    expect(() => bullets({ bounds: { min: [0, 0], max: [5, -5] } })).toThrow(/"bounds.max"\[1\] must be .* above 0/)
  })
})
