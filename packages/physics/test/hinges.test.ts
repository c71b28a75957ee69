import { Rotation } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import { Awake, Body, box, Collider, Joint } from '../src/index.ts'
import { open } from './support.ts'

const radians = (degrees) => (degrees * Math.PI) / 180

async function hinge(joint) {
  const { world } = await open({ gravity: { y: 0 } })
  const door = world.spawn(
    Body({ mass: 5 }),
    Collider({ shape: box(1, 2, 0.1) }),
    Joint({ type: 'revolute', axis: [0, 1, 0], ...joint }),
  )
  const angle = () => 2 * Math.atan2(world.get(door, Rotation).y, world.get(door, Rotation).w)
  let total = 0
  /** Steps, and gives the degrees turned since the start. */
  const run = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      const before = angle()
      world.step()
      total += Math.atan2(Math.sin(angle() - before), Math.cos(angle() - before))
    }
    return (total * 180) / Math.PI
  }
  return { world, door, run }
}

test.each([
  [0, 270],
  [-180, 180],
  [-170, 175],
  [-200, 200],
  [-30, 1000],
  [-90, 90],
  [200, 300],
])('a hinge stops at %i and %i degrees', async (min, max) => {
  for (const target of [4, 30]) {
    const { world, door, run } = await hinge({
      min: radians(min),
      max: radians(max),
      motor: 'speed',
      target,
      maxForce: 200,
    })
    expect(run(400)).toBeCloseTo(max, 0)
    world.set(door, Joint, { target: -target })
    expect(run(400)).toBeCloseTo(min, 0)
  }
})

test('a hinge with one limit turns freely the other way, and back to it', async () => {
  const { world, door, run } = await hinge({ min: 0, motor: 'speed', target: 6 })
  expect(run(180)).toBeGreaterThan(1000)
  world.set(door, Joint, { target: -6 })
  expect(run(240)).toBeCloseTo(0, 0)
})

test.each([
  [{}, [270, 720, -400, 0]],
  [{}, [179, 200, 0]],
  [{ min: -2.4, max: 2.4 }, [130, -130]],
  [{ min: -3.1, max: 3.1 }, [170, -170]],
])('a motor with the limits %o turns to %j degrees, and then sleeps', async (limits, targets) => {
  const { world, door, run } = await hinge({ ...limits, motor: 'position' })
  for (const target of targets) {
    world.set(door, Joint, { target: radians(target) })
    expect(run(300)).toBeCloseTo(target, 0)
  }
  run(200)
  expect(world.has(door, Awake)).toBe(false)
})

test('a turret takes the shorter way between targets within a half turn', async () => {
  const { world, door, run } = await hinge({ motor: 'position', target: radians(170) })
  run(200)
  world.set(door, Joint, { target: radians(-170) })
  expect(run(200)).toBeCloseTo(190, 0)
})

test('the count of turns is restored', async () => {
  const { world, run } = await hinge({ min: 0, max: 12, motor: 'speed', target: 6 })
  run(70)
  const snapshot = world.snapshot()
  world.step(100)
  const hash = world.hash()
  world.restore(snapshot)
  world.step(100)
  expect(world.hash()).toBe(hash)
})

test.each([
  [{ max: 4 }, 'max'],
  [{ min: -4 }, 'min'],
  [{ motor: 'position', target: 4 }, 'target'],
])('a spherical joint refuses %o', async (joint, field) => {
  await expect(hinge({ type: 'spherical', ...joint })).rejects.toThrow(`"${field}" must be within a half turn`)
})
