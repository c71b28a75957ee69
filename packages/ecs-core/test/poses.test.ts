import fc from 'fast-check'
import { expect, test } from 'vitest'
import { expectPose, matrixOf, partsOf, poses, product } from '../../../test/support/matrices.ts'
import { child, createWorld, LocalPosition, Position, Rotation, Scale } from '../src/index.ts'

const RUNS = { seed: 1, numRuns: 25 }

test("a descendant's pose is the product of the matrices above it", async () => {
  const world = await createWorld({ capacity: 100 })
  const holds = fc.property(poses, poses, poses, (top, middle, bottom) => {
    const root = world.spawn(partsOf(top), child(partsOf(middle), child(partsOf(bottom))))
    world.step()
    const [second] = world.children(root)
    expectPose(world, second, product(matrixOf(top), matrixOf(middle)))
    expectPose(world, world.children(second)[0], product(matrixOf(top), matrixOf(middle), matrixOf(bottom)))
  })
  fc.assert(holds, RUNS)
})

test('an adopted entity stays where it is, and then moves as its parent does', async () => {
  const world = await createWorld({ capacity: 100 })
  const holds = fc.property(poses, poses, poses, (before, after, own) => {
    const [parent, e] = [world.spawn(partsOf(before)), world.spawn(partsOf(own))]
    world.setParent(e, parent)
    world.step()
    expectPose(world, e, matrixOf(own))
    world.add(parent, partsOf(after))
    world.step()
    expectPose(world, e, product(matrixOf(after), matrixOf(before).invert(), matrixOf(own)))
  })
  fc.assert(holds, RUNS)
})

test("a parent stretches its child's place along its own axes, before it turns it", async () => {
  const world = await createWorld({ capacity: 8 })
  const parent = world.spawn(Position, Rotation({ x: 0.5, y: 0.5, z: 0.5, w: 0.5 }), Scale({ x: 2, y: 4, z: 8 }))
  const e = world.spawn(Position({ x: 24, y: 2, z: 8 }))
  world.setParent(e, parent)
  world.step()
  expect(world.get(e, LocalPosition)).toEqual({ x: 1, y: 2, z: 3 })
  expect(world.get(e, Position)).toEqual({ x: 24, y: 2, z: 8 })
})
