import { child, Position, Rotation } from '@murmura/ecs-core'
import fc from 'fast-check'
import { Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import {
  angles,
  expectPose,
  matrixOf,
  partsOf,
  poses,
  product,
  quaternionOf,
  shifting,
  turning,
  vectors,
} from '../../../test/support/matrices.ts'
import { actuator, controller, property, sensor } from '../src/index.ts'
import { doing, setOf, start } from './support.ts'

const NUMBERS = [-7, -2, 0, 2, 3, 7]
const PAIRS = NUMBERS.flatMap((a) => NUMBERS.map((b) => [a, b]))

describe.each(['integer', 'float'])('expressions of %ss agree with JavaScript', (type) => {
  const [A, B, Result] = [property('a', type), property('b', type), property('result', 'float')]
  test.each([
    ['a + b', (a, b) => a + b],
    ['a - b - 1', (a, b) => a - b - 1],
    ['-a * +b + 1', (a, b) => -a * b + 1],
    ['a / (b - 1)', (a, b) => (type === 'integer' ? Math.trunc(a / (b - 1)) : a / (b - 1))],
    ['a % (b - 1)', (a, b) => a % (b - 1)],
    ['a == b', (a, b) => a === b],
    ['a != b', (a, b) => a !== b],
    ['a < b', (a, b) => a < b],
    ['a <= b', (a, b) => a <= b],
    ['a > b', (a, b) => a > b],
    ['a >= b', (a, b) => a >= b],
    ['a > 0 AND b > 0', (a, b) => a > 0 && b > 0],
    ['a > 0 OR b > 0 AND a < b', (a, b) => a > 0 || (b > 0 && a < b)],
    ['NOT a', (a) => !a],
    ['IF(a < b, a, 2 * b)', (a, b) => (a < b ? a : 2 * b)],
    ['IF(a < b, a)', (a, b) => (a < b ? a : 0)],
  ])('%s', async (source, model) => {
    const { world, errors } = await start()
    const controllers = [controller.and(sensor.always(), actuator.property(Result, { assign: source }))]
    const set = setOf({ properties: [A, B], controllers })
    const owners = PAIRS.map(([a, b]) => world.spawn(set, A({ value: a }), B({ value: b })))
    world.step()
    expect(errors).toEqual([])
    expect(owners.map((e) => world.get(e, Result).value)).toEqual(
      PAIRS.map(([a, b]) => expect.closeTo(Number(model(a, b)), 5)),
    )
  })
})

test.each(['integer', 'float', 'string'])(
  'tests of a %s property agree with JavaScript, at their limits too',
  async (type) => {
    const { world, bricks, watch } = await start()
    const Level = property('level', type)
    for (const [options, model] of [
      [{ equals: 2 }, (level) => level === 2],
      [{ notEquals: 2 }, (level) => level !== 2],
      [{ lessThan: 2 }, (level) => level < 2],
      [{ greaterThan: 2 }, (level) => level > 2],
      [{ min: -2, max: 3 }, (level) => level >= -2 && level <= 3],
    ]) {
      const brick = sensor.property(Level, options)
      const owners = NUMBERS.map((level) => watch(brick, Level({ value: type === 'string' ? `${level}` : level })).e)
      world.step()
      expect(
        owners.map((e) => bricks.isPositive(e, brick)),
        JSON.stringify(options),
      ).toEqual(NUMBERS.map(model))
    }
  },
)

describe.each([true, false])('with local: %s, motion agrees with matrices', (local) => {
  const RUNS = { seed: 1, numRuns: 10 }
  const STILL = { x: 0, y: 0, z: 0 }
  function moved(matrix, step, turn) {
    const place = new Vector3().setFromMatrixPosition(matrix)
    const way = new Vector3().copy(step)
    if (local) way.applyMatrix4(matrix.clone().extractRotation(matrix))
    const rest = matrix.clone().setPosition(0, 0, 0)
    return product(shifting(place.add(way)), ...(local ? [rest, turning(turn)] : [turning(turn), rest]))
  }

  test.each([true, false])('for a lone entity (turning: %s)', async (turns) => {
    const { world } = await start()
    const holds = fc.property(poses, vectors, angles, (own, location, angles) => {
      const rotation = turns ? angles : STILL
      const e = world.spawn(partsOf(own), doing(actuator.motion({ location, rotation, local })))
      world.step()
      expectPose(world, e, moved(matrixOf(own), location, rotation))
    })
    fc.assert(holds, RUNS)
  })

  test('for a child of a turned and scaled parent, whose own child follows at once', async () => {
    const { world, errors } = await start()
    const holds = fc.property(poses, poses, poses, vectors, angles, (top, own, below, location, rotation) => {
      const wanted = moved(product(matrixOf(top), matrixOf(own)), location, rotation)
      const check = actuator.custom({
        type: 'Check',
        setup: () => ({ run: (e) => expectPose(world, world.children(e)[0], product(wanted, matrixOf(below))) }),
      })
      const moves = doing(actuator.motion({ location, rotation, local }), check)
      const root = world.spawn(partsOf(top), child(partsOf(own), moves, child(partsOf(below))))
      world.step()
      expectPose(world, world.children(root)[0], wanted)
      expect(errors).toEqual([])
      world.despawn(root)
    })
    fc.assert(holds, RUNS)
  })
})

test("a movement sensor's local axes are those of its turned owner", async () => {
  const { world, bricks, watch } = await start()
  const turn = { x: 0.4, y: 1.1, z: -0.7 }
  const axes = ['+x', '-x', '+y', '-y', '+z', '-z']
  const sensors = axes.map((axis) => sensor.movement({ axis, local: true }))
  const owners = sensors.map((brick) => watch(brick, Rotation(quaternionOf(turn))).e)
  world.step()
  const { x, y, z } = new Vector3(0, 0, -1).applyMatrix4(turning(turn))
  for (const e of owners) world.set(e, Position, { x, y, z })
  world.step()
  expect(axes.filter((_, index) => bricks.isPositive(owners[index], sensors[index]))).toEqual(['-z'])
})
