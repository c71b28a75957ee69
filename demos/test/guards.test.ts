import { createWorld, Position, startScenario, type World } from 'murmura'
import { Trees } from 'murmura/behavior-tree'
import { Bullets } from 'murmura/bullets'
import { describe, expect, it, onTestFinished } from 'vitest'
import { Intruder, Mind, Sentry, SniperShot } from '../scenarios/guards/components.ts'
import { guardAt } from '../scenarios/guards/guard.ts'
import guards, { worldFor } from '../scenarios/guards/index.ts'
import { pillarAt } from '../scenarios/guards/pillars.ts'

/** A guard at the origin, facing -Z, and an intruder who stands still and cannot be hurt. */
async function meeting(x: number, z: number, prepare?: (world: World) => void) {
  const world = await createWorld(worldFor(1))
  onTestFinished(() => world.dispose())
  prepare?.(world)
  world.step()
  const guard = world.spawn(guardAt(0, 0, 0))
  const intruder = world.spawn(Position({ x, y: 1, z }), Intruder)
  const isDoing = (name: string) =>
    world
      .use(Trees)
      .nodes(guard)
      .some((node) => node.name === name && node.status === 'running')
  const place = () => [world.get(guard, Position).x, world.get(guard, Position).z]
  return {
    world,
    guard,
    intruder,
    isDoing,
    place,
    fromHome: () => Math.hypot(...place()),
    hasFired: () => world.get(guard, Sentry).loadedAt > 0,
    until(reached: () => boolean) {
      for (let tick = 0; tick < 600 && !reached(); tick++) world.step()
      expect(reached()).toBe(true)
    },
    snipe: () => world.use(Bullets).fire(SniperShot, { from: intruder, target: guard }),
  }
}

describe('a guard', () => {
  it.each([
    ['too far', 0, -5.5, undefined],
    ['outside its view', 3, -2, undefined],
    ['behind a pillar', 0, -4.5, (world: World) => world.spawn(pillarAt(0, -3))],
  ])('stands still and holds fire while the intruder is %s', async (_, x, z, prepare) => {
    const { world, isDoing, fromHome, hasFired } = await meeting(x, z, prepare)
    world.step(200)
    expect([isDoing('face home direction'), fromHome(), hasFired()]).toEqual([true, 0, false])
  })

  it.each([
    [2, Math.sqrt(3), -1],
    [0, 0, -2],
    [-2, -Math.sqrt(3), -1],
  ])('walks to cover without firing, then fires once a second (intruder at x = %d)', async (x, coverX, coverZ) => {
    const { world, guard, isDoing, until, place, hasFired } = await meeting(x, -4)
    world.step(30)
    expect([isDoing('move to cover'), isDoing('face home direction'), hasFired()]).toEqual([true, false, false])
    until(hasFired)
    const { loadedAt } = world.get(guard, Sentry)
    world.step(150)
    expect(world.get(guard, Sentry).loadedAt - loadedAt).toBeCloseTo(2)
    expect(place()).toEqual([expect.closeTo(coverX, 1), expect.closeTo(coverZ, 1)])
  })

  it('walks home once the intruder is far, ignoring it on the way, and watches again', async () => {
    const { world, intruder, isDoing, until, fromHome, hasFired } = await meeting(0, -4)
    until(hasFired)
    world.set(intruder, Position, { z: -20 })
    world.step()
    world.set(intruder, Position, { z: 4 })
    world.step(30)
    expect([isDoing('move home'), isDoing('aim')]).toEqual([true, false])
    world.set(intruder, Position, { z: -20 })
    until(() => isDoing('see intruder'))
    expect(fromHome()).toBeLessThan(0.02)
  })

  it('chases a sniper at 12 m while firing, up to 5 m from home', async () => {
    const { world, guard, snipe, isDoing, until, fromHome, hasFired } = await meeting(12, 0)
    snipe()
    until(hasFired)
    expect([isDoing('move to target'), world.get(guard, Mind).coverX]).toEqual([true, 0])
    until(() => isDoing('move home'))
    expect(fromHome()).toBeCloseTo(5, 0)
    until(() => !world.get(guard, Mind).sniped)
    expect(fromHome()).toBeLessThan(0.02)
  })

  it.each([
    ['in its way', -2.5, 0.1],
    ['straight ahead', -2.5, 0],
  ])('walks round a pillar %s, there and back', async (_, z, x) => {
    const { world, guard, intruder, isDoing, until, place } = await meeting(0, -12)
    world.spawn(pillarAt(x, z))
    world.step()
    world.set(guard, Sentry, { shotBy: intruder })
    let nearest = Infinity
    const walkUntil = (name: string) =>
      until(() => {
        nearest = Math.min(nearest, Math.max(Math.abs(place()[0] - x), Math.abs(place()[1] - z)))
        return isDoing(name)
      })
    walkUntil('move home')
    walkUntil('see intruder')
    expect(nearest).toBeGreaterThan(0.95)
  })

  it('takes cover beside a pillar that stands on its cover point', async () => {
    const { until, place, hasFired } = await meeting(2.5, -3, (world) => world.spawn(pillarAt(2.2, -0.9)))
    until(hasFired)
    expect(Math.hypot(place()[0] - 2.2, place()[1] + 0.9)).toBeGreaterThan(1.4)
  })

  it('stays home when sniped from 20 m', async () => {
    const { world, guard, snipe, until, fromHome, isDoing } = await meeting(20, 0)
    snipe()
    until(() => world.get(guard, Sentry).shotBy !== undefined)
    world.step(30)
    expect([fromHome(), world.get(guard, Mind).sniped, isDoing('see intruder')]).toEqual([0, false, true])
  })
})

it('the guards scenario has fights, and replays them from a snapshot', async () => {
  const world = await startScenario(guards, { params: { count: 400 } })
  onTestFinished(() => world.dispose())
  world.step(400)
  const snapshot = world.snapshot()
  world.step(250)
  const hash = world.hash()
  expect(guards.counters!(world, { count: 400 }).caught).toBeGreaterThan(0)
  world.restore(snapshot)
  world.step(250)
  expect(world.hash()).toBe(hash)
})
