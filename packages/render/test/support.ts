import { createWorld } from '@murmura/ecs-core'
import { onTestFinished } from 'vitest'

export async function start(options = {}) {
  const world = await createWorld({ capacity: 12_000, ...options })
  onTestFinished(() => world.dispose())
  return world
}

export const meshesOf = (view) => view.object.children.filter((mesh) => mesh.geometry?.isInstancedBufferGeometry)

/** An attribute of each instance of a mesh. */
export function read({ geometry }, name) {
  const attribute = geometry.attributes[name]
  return Array.from({ length: geometry.instanceCount }, (_, index) =>
    Array.from({ length: attribute.itemSize }, (_, item) => attribute.getComponent(index, item)),
  )
}

/** The colours of a mesh's instances, by which tests tell entities apart. */
export const colorsOf = (mesh) => (mesh ? read(mesh, 'instancePlace').map((place) => place[3]) : [])
