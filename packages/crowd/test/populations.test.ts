import { loadWorld, Position, saveWorld } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import {
  Crowd,
  PreMovement,
  parameterSets,
  population,
  rectangle,
  StairSpeed,
  standardProfiles,
  Walker,
  WalkTo,
} from '../src/index.ts'
import { at, crowdWorld, stateOf } from './support.ts'

const Public = population('TestPublic', { profiles: standardProfiles, radius: { normal: [0.2, 0.02] } })
const Late = population('TestLate', { preMovement: { uniform: [2, 6] } })
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length

test('profiles come by their shares, each with its own traits, and scatter leaves room for the largest', async () => {
  const world = await crowdWorld()
  const ids = [...world.use(Crowd).scatter(rectangle([0, 0], [25, 25]), 2000, Public)]
  for (const [name, { share, speed, up }] of Object.entries(standardProfiles)) {
    const members = ids.filter((e) => world.get(e, Public).profile === name)
    const [least, most] = (speed as { uniform: number[] }).uniform
    const speeds = members.map((e) => world.get(e, Walker).speed)
    expect(Math.abs(members.length / ids.length - share!)).toBeLessThan(0.03)
    expect([Math.min(...speeds) >= least - 1e-6, Math.max(...speeds) <= most + 1e-6]).toEqual([true, true])
    expect(mean(speeds)).toBeCloseTo((least + most) / 2, 1)
    expect(world.get(members[0], StairSpeed).up).toBeCloseTo(up as number)
  }
  const { radius } = world.store(Walker)
  const { x, z } = world.store(Position)
  expect(mean(ids.map((e) => radius[e]))).toBeCloseTo(0.2, 2)
  expect(world.get(ids[0], Walker).model).toBe(parameterSets.people.model)
  const overlap = (e) =>
    ids.some((other) => other > e && Math.hypot(x[e] - x[other], z[e] - z[other]) < radius[e] + radius[other])
  expect(ids.filter(overlap)).toEqual([])
})

test('a profile that is given is kept, and a load draws nothing again', async () => {
  const world = await crowdWorld()
  const e = world.spawn(Public({ profile: 'from70' }))
  expect(world.get(e, Walker).speed).toBeLessThan(1.07)
  const other = await crowdWorld()
  loadWorld(other, saveWorld(world))
  expect(other.hash()).toBe(world.hash())
})

test('each sets off at their own time from when they appeared, whenever the order comes', async () => {
  const world = await crowdWorld()
  world.step(30)
  const ids = Array.from({ length: 10 }, (_, index) => world.spawn(Late, at(0, index * 5)))
  world.step(30)
  for (const e of ids) world.add(e, WalkTo({ x: 100 }))
  const started = new Map()
  while (world.time < 8) {
    const { time } = world
    world.step()
    for (const e of ids) if (!started.has(e) && stateOf(world, e) === 'moving') started.set(e, time)
  }
  for (const e of ids) {
    const { until } = world.get(e, PreMovement)
    expect(until >= 3 && until <= 7).toBe(true)
    expect(Math.abs(started.get(e) - until)).toBeLessThan(world.dt)
  }
})

test.each([
  [{ speed: { gamma: [2, 1] } }, /"speed" has no largest value. Give it a "max"/],
  [{ speed: { uniform: [2, 1] } }, /"speed": the most/],
  [{ radius: 0 }, /"radius"/],
  [{ preMovement: { normal: [1] } }, /one of uniform, normal, logNormal, gamma, weibull with two numbers/],
  [{ profiles: { old: { up: 0.4 } } }, /profile "old": give both "up" and "down"/],
  [{ profiles: { old: { share: 0 } } }, /needs a profile whose "share" is above 0/],
  [{ profiles: { old: { sped: 1 } } }, /sped/],
])('%j is refused', (options, message) => {
  expect(() => population('Refused', options as never)).toThrow(message)
})
