import { Driven, type Entity, type StaticGeometry, type Triangles, Velocity } from '@murmura/ecs-core'
import { forEachId, newPoint } from '@murmura/ecs-core/base'
import type { Bridge } from './bridge/bridge.ts'
import { PLACED } from './bridge/link.ts'
import { Body } from './components.ts'
import { Surface } from './shapes/surface.ts'
import { quaternion } from './vectors.ts'

const FIXED_TYPE = Body.fields.type.code('fixed')

/** Whether a collider is solid and nothing moves it, or any of the parents that it follows. */
function isScenery(bridge: Bridge, id: Entity): boolean {
  const { tables, bodies, colliders, links, kit, world } = bridge
  if (colliders.trigger[id] || tables.suspended.has(id) || links.mode[id] === PLACED) return false
  for (let at = id; at !== 0; at = kit.hierarchy.parent(at)) {
    if (tables.child.has(at)) continue
    if (tables.body.has(at)) return bodies.type[at] === FIXED_TYPE && !tables.character.has(at)
    return !world.has(at, Velocity) && !kit.query(Driven).filter.test(at)
  }
  return true
}

/** The scenery as triangles, from the components as they are now. */
export function staticGeometry(bridge: Bridge): StaticGeometry {
  const { kit, tables, colliders, forms, position, rotation } = bridge
  return {
    triangles(): Triangles {
      const surface = new Surface(bridge.rapier)
      forEachId(tables.collider.bits, kit.words, (id) => {
        if (!isScenery(bridge, id)) return
        const { geometry } = forms.of(kit.world.text(colliders.shape[id]), `Collider of ${kit.label(id)}`)
        surface.add(geometry, position.read(id, newPoint()), rotation.readRotation(id, quaternion()))
      })
      return { positions: Float32Array.from(surface.positions), indices: Uint32Array.from(surface.indices) }
    },
  }
}
