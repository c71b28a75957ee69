import { Camera, createWorld, Hidden, Look, Position, Rotation, Scale, system, Teleported } from '@murmura/ecs-core'
import fc from 'fast-check'
import { BoxGeometry, Mesh, Object3D, OrthographicCamera, PerspectiveCamera, Raycaster, Vector2 } from 'three'
import { describe, expect, onTestFinished, test } from 'vitest'
import { angles, expectMatrix, matrixOf, partsOf, quaternionOf, vectors } from '../../../test/support/matrices.ts'
import { createView } from '../src/index.ts'

async function start() {
  const chores = []
  const chore = system('chores', () => () => {
    for (const run of chores.splice(0)) run()
  })
  const world = await createWorld({ capacity: 64, tickRate: 1, systems: [chore] })
  onTestFinished(() => world.dispose())
  /** Runs a tick in which something happens, and a quarter of the next. */
  const during = (run) => {
    chores.push(run)
    world.advance(1.25)
  }
  return { world, view: createView(world), during }
}

describe('a followed object', () => {
  const along = (share) => ({
    position: { x: 8 * share, y: 1, z: -4 * share },
    angles: { x: 0.3, y: share, z: 0 },
    size: 2,
  })
  async function following() {
    const { world, view, during } = await start()
    const [e, object] = [world.spawn(partsOf(along(0))), new Object3D()]
    const letGo = view.follow(e, object)
    const expectAt = (share, shown = object) => {
      view.update()
      shown.updateMatrix()
      expectMatrix(shown.matrix, matrixOf(along(share)))
    }
    return { world, view, during, e, object, letGo, expectAt, move: () => world.add(e, partsOf(along(1))) }
  }

  test('is between the last two ticks, and at the last while paused', async () => {
    const { world, during, move, expectAt } = await following()
    during(move)
    expectAt(0.25)
    world.paused = true
    expectAt(1)
  })

  test('does not smear over a teleport', async () => {
    const { world, during, move, e, expectAt } = await following()
    during(() => [move(), world.add(e, Teleported)])
    expectAt(1)
  })

  test('does not smear over a restore', async () => {
    const { world, during, move, expectAt } = await following()
    during(move)
    world.restore(world.snapshot())
    expectAt(1)
  })

  test('does not smear from the last owner of its id, whose object is hidden', async () => {
    const { world, view, during, e, object, expectAt } = await following()
    const heir = new Object3D()
    during(() => world.despawn(e))
    expect(world.spawn(partsOf(along(1)))).toBe(e)
    view.follow(e, heir)
    expectAt(1, heir)
    expect([object.visible, heir.visible]).toEqual([false, true])
  })

  test('hides with its entity, and is left alone once let go', async () => {
    const { world, during, move, e, object, letGo, expectAt } = await following()
    world.add(e, Hidden)
    expectAt(0)
    expect(object.visible).toBe(false)
    letGo()
    during(move)
    expectAt(0)
    expect(object.parent).toBe(null)
  })
})

test.each([
  [{ projection: 'perspective', fieldOfView: Math.PI / 3 }, new PerspectiveCamera(60, 2, 0.5, 90)],
  [{ projection: 'orthographic', height: 6 }, new OrthographicCamera(-6, 6, 3, -3, 0.5, 90)],
])('the camera %j projects and stands as its entity says', async (lens, wanted) => {
  const { world, view } = await start()
  const pose = { position: { x: 1, y: 2, z: 3 }, angles: { x: 0.3, y: -1, z: 0.2 }, size: 1 }
  world.spawn(Camera({ ...lens, near: 0.5, far: 90 }), partsOf(pose))
  view.update()
  expectMatrix(view.camera(2).projectionMatrix, wanted.projectionMatrix)
  expectMatrix(view.camera(2).matrixWorld, matrixOf(pose))
})

test('picking finds the box that a ray caster does, in a view that is itself moved and turned', async () => {
  const { world, view } = await start()
  const camera = new PerspectiveCamera(40, 1, 0.1, 100)
  camera.position.z = 20
  camera.updateMatrixWorld()
  view.object.position.set(1, -2, 0)
  view.object.rotation.set(0.2, 0.5, 0)
  const holds = fc.property(fc.array(fc.tuple(vectors, angles), { minLength: 5, maxLength: 8 }), (boxes) => {
    world.clear()
    const meshes = boxes.map(([place, turn]) => {
      const mesh = new Mesh(new BoxGeometry(2, 2, 2))
      mesh.userData.entity = world.spawn(
        Position(place),
        Rotation(quaternionOf(turn)),
        Scale({ x: 3, z: 0.5 }),
        Look({ shape: 'box', size: 2 }),
      )
      view.follow(mesh.userData.entity, mesh)
      return mesh
    })
    view.update()
    view.object.updateMatrixWorld()
    const caster = new Raycaster()
    for (let x = 0.053; x < 1; x += 0.1) {
      for (let y = 0.047; y < 1; y += 0.1) {
        caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera)
        expect(view.pick(camera, x, y)).toBe(caster.intersectObjects(meshes)[0]?.object.userData.entity)
      }
    }
  })
  fc.assert(holds, { seed: 1, numRuns: 8 })
})
