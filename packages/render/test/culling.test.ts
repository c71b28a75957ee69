import { Hidden, Look, Position, Scale, Sprite } from '@murmura/ecs-core'
import fc from 'fast-check'
import { BoxGeometry, Frustum, Matrix4, PerspectiveCamera, PlaneGeometry, Sphere, Texture, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { createView } from '../src/index.ts'
import { colorsOf, meshesOf, start } from './support.ts'

const coordinate = fc.integer({ min: -400, max: 400 }).map((tenths) => tenths / 10 + 0.013)
const places = fc.record({ x: coordinate, y: coordinate, z: coordinate })

function cameraAt({ x, y, z }) {
  const camera = new PerspectiveCamera(50, 1.5, 0.1, 70)
  camera.position.set(x, y, z)
  camera.lookAt(0, 0, 0)
  camera.updateMatrixWorld()
  return camera
}

test('each entity near the picture is drawn once, at its level and on its side of the mirror', async () => {
  const world = await start()
  const levels = [{ distance: 30, geometry: new PlaneGeometry() }]
  const view = createView(world, { shapes: { crate: { geometry: new BoxGeometry(), levels, maxDistance: 60 } } })
  view.object.position.set(3, 0, -2)
  view.object.rotation.y = 0.7
  const crates = fc.array(fc.tuple(places, fc.constantFrom(1, -1, 3), fc.boolean()), { minLength: 40, maxLength: 90 })
  const holds = fc.property(places, crates, (eye, crates) => {
    world.clear()
    const camera = cameraAt(eye)
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    )
    const wanted = crates.flatMap(([place, y, isHidden], color) => {
      world.spawn(Position(place), Scale({ y }), Look({ shape: 'crate', color }), isHidden ? Hidden : [])
      const center = view.object.localToWorld(new Vector3().copy(place))
      const distance = center.distanceTo(camera.position)
      // Three times its own reach, for its shadow.
      const isNear = frustum.intersectsSphere(new Sphere(center, (3 * Math.abs(y) * Math.sqrt(3)) / 2))
      return isNear && !isHidden && distance <= 60 ? [`${color} ${distance < 30 ? 36 : 6} ${Math.sign(y)}`] : []
    })
    view.update(camera)
    const drawn = meshesOf(view).flatMap((mesh) =>
      colorsOf(mesh).map((color) => `${color} ${mesh.geometry.index.count} ${mesh.scale.x}`),
    )
    expect(drawn.sort()).toEqual(wanted.sort())
    view.update()
    expect(meshesOf(view).flatMap(colorsOf).length).toBe(crates.filter((crate) => !crate[2]).length)
  })
  fc.assert(holds, { seed: 1, numRuns: 25 })
})

test.each(['box', 'dot'])(
  'of a dense crowd of %s, a fifth at most is submitted when a tenth is in view',
  async (shape) => {
    const world = await start()
    const { x, y } = world.store(Position)
    for (const e of world.spawnMany(10_000, Position, Look({ shape, size: 0.2 })))
      [x[e], y[e]] = [(e % 100) - 50, e / 100 - 50]
    const view = createView(world)
    const submitted = (distance) => {
      view.update(new PerspectiveCamera(90, 1, 1, 500).translateZ(distance))
      return meshesOf(view).map(({ geometry }) => ['nowX' in geometry.attributes, geometry.instanceCount])
    }
    expect(submitted(60)).toEqual([[true, 10_001]])
    const [[isColumns, count], ...others] = submitted(50 * Math.sqrt(0.1))
    expect([isColumns, count >= 1000, count <= 2000, others]).toEqual([false, true, true, []])
    expect(submitted(60)).toEqual([[true, 10_001]])
  },
)

test('sprites of all sheets are one draw call, by layer and then from far to near', async () => {
  const world = await start()
  const view = createView(world, { shapes: { a: { sprite: new Texture() }, b: { sprite: new Texture(), margin: 1 } } })
  const sprite = fc.tuple(coordinate, fc.constantFrom('a', 'b', 'dot'), fc.constantFrom(undefined, -300, -1, 0, 2, 300))
  const holds = fc.property(
    fc.uniqueArray(sprite, { selector: ([x]) => x, minLength: 1, maxLength: 60 }),
    (sprites) => {
      world.clear()
      for (const [color, [x, shape, layer]] of sprites.entries())
        world.spawn(Position({ x: x / 2 }), Look({ shape, color }), layer === undefined ? [] : Sprite({ layer }))
      view.update(cameraAt({ x: -30, y: 1, z: 0 }))
      const order = [...sprites.keys()].sort(
        (left, right) => (sprites[left][2] ?? 0) - (sprites[right][2] ?? 0) || sprites[right][0] - sprites[left][0],
      )
      expect(meshesOf(view).map(colorsOf)).toEqual([order])
    },
  )
  fc.assert(holds, { seed: 1, numRuns: 25 })
})
