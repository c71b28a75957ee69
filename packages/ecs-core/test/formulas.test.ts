import { OrthographicCamera, PerspectiveCamera, Raycaster, Vector2 } from 'three'
import { expect, test } from 'vitest'
import { partsOf } from '../../../test/support/matrices.ts'
import { Camera, createWorld, inputAxis, screenRay } from '../src/index.ts'

test.each([
  ['range', (random) => random.range(3, 9), 6, 6 / Math.sqrt(12)],
  ['int', (random) => random.int(3, 8), 5.5, Math.sqrt(35 / 12)],
  ['normal', (random) => random.normal(-4, 2), -4, 2],
  ['chance', (random) => Number(random.chance(0.2)), 0.2, 0.4],
  ['pick', (random) => random.pick([1, 5]), 3, 2],
])('random.%s has the mean and deviation of its distribution', async (_, draw, mean, deviation) => {
  const random = (await createWorld({ capacity: 1 })).random()
  const draws = Array.from({ length: 20_000 }, () => draw(random))
  const average = (values) => values.reduce((sum, value) => sum + value) / values.length
  expect(average(draws)).toBeCloseTo(mean, 1)
  expect(Math.sqrt(average(draws.map((value) => (value - mean) ** 2)))).toBeCloseTo(deviation, 1)
})

test('an axis is the clamped sum of its keys, and of its sticks outside the dead zone', async () => {
  const world = await createWorld({ capacity: 1 })
  const Steer = inputAxis('steer', { negative: ['KeyA'], positive: ['KeyD'], analog: ['Pad0.LeftX'], deadZone: 0.25 })
  for (const keys of [-1, 0, 1]) {
    for (const stick of [-0.75, -0.25, -0.125, 0.125, 0.25, 0.75]) {
      world.input.hold('KeyA', keys < 0)
      world.input.hold('KeyD', keys > 0)
      world.input.setAxis('Pad0.LeftX', stick)
      world.step()
      expect(world.input.value(Steer)).toBe(Math.max(-1, Math.min(1, keys + (Math.abs(stick) < 0.25 ? 0 : stick))))
    }
  }
})

test.each([0.5, 1, 3])('at a time scale of %d, a long frame catches up no further than it may', async (timeScale) => {
  const world = await createWorld({ capacity: 1, maxCatchUp: 4 })
  world.timeScale = timeScale
  expect(world.advance(100)).toBe(4 * Math.max(1, timeScale))
})

test.each([
  [{ fieldOfView: Math.PI / 3 }, new PerspectiveCamera(60, 2)],
  [{ projection: 'orthographic', height: 6 }, new OrthographicCamera(-6, 6, 3, -3)],
])('the rays of the camera %j are those of three.js', async (lens, model) => {
  const world = await createWorld({ capacity: 1 })
  const camera = world.spawn(
    Camera(lens),
    partsOf({ position: { x: 1, y: 2, z: 3 }, angles: { x: 0.3, y: -1, z: 0.2 }, size: 1 }),
  )
  world.input.resize(200, 100)
  world.step()
  model.position.set(1, 2, 3)
  model.rotation.set(0.3, -1, 0.2)
  model.updateMatrixWorld()
  const caster = new Raycaster()
  caster.setFromCamera(new Vector2(0.5, 0.8), model)
  const { origin, direction } = screenRay(world, camera, 0.75, 0.1)
  expect(caster.ray.origin.distanceTo(origin)).toBeCloseTo(0, 4)
  expect(caster.ray.direction.angleTo(caster.ray.direction.clone().copy(direction))).toBeCloseTo(0, 4)
})
