import { Position, Rotation } from '@murmura/ecs-core'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { quaternionOf, turning } from '../../../test/support/matrices.ts'
import { ball, box, Collider, capsule, cone, cylinder, heightfield } from '../src/index.ts'
import { open } from './support.ts'

const TURN = { x: 0.4, y: -1.1, z: 0.7 }
const PLACE = { x: 3, y: -2, z: 5 }
const [X, Y, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)]

/** Places and turns a shape. Gives how far out along one of its own axes its surface is, from a point in it. */
async function gauge(shape) {
  const { world, api } = await open()
  world.spawn(Collider({ shape }), Position(PLACE), Rotation(quaternionOf(TURN)))
  world.step()
  return (axis, from = new Vector3()) => {
    const origin = from.clone().addScaledVector(axis, 20).applyMatrix4(turning(TURN)).add(PLACE)
    const direction = axis.clone().applyMatrix4(turning(TURN)).multiplyScalar(-3)
    const hit = api.raycast({ origin: { ...origin }, direction: { ...direction } })
    return hit && 20 - hit.distance
  }
}

test.each([
  ['ball', ball(2), [2, 2, 2]],
  ['box', box(2, 4, 6), [1, 2, 3]],
  ['capsule', capsule(1, 6), [1, 3, 1]],
  ['cylinder', cylinder(1, 6), [1, 3, 1]],
  ['cone', cone(1, 6), [0.5, 3, 0.5]],
])('a turned %s has the size that it was given', async (_, shape, halves) => {
  const reach = await gauge(shape)
  expect([reach(X), reach(Y.clone().negate()), reach(Z)]).toEqual(halves.map((half) => expect.closeTo(half, 2)))
})

test('a heightfield has its columns across its width, and its rows along its depth', async () => {
  const reach = await gauge(
    heightfield(
      [
        [0, 1, 2],
        [4, 5, 6],
      ],
      { width: 8, depth: 2 },
    ),
  )
  for (const [x, z] of [
    [-3, 0.2],
    [1, -0.7],
    [3.5, 0.9],
  ]) {
    expect(reach(Y, new Vector3(x, 0, z))).toBeCloseTo(3 + x / 4 + 2 * z, 2)
  }
  expect(reach(Y, new Vector3(0, 0, 1.5))).toBeUndefined()
})
