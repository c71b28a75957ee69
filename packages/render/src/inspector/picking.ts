import { type Entity, Name, type World } from '@murmura/ecs-core'
import type { Camera } from 'three'
import type { View } from '../view/view.ts'

/** Two clicks this near each other, as parts of the picture, are on the same spot. */
const SAME_SPOT = 0.008

/** What an entity is a part of: the nearest of itself and its ancestors with a behaviour, or else with a name. */
function ownerOf(world: World, entity: Entity): Entity {
  const line: Entity[] = []
  for (let at: Entity | undefined = entity; at !== undefined; at = world.parent(at)) line.push(at)
  // A clip that spins or bobs a part does not make it a thing of its own.
  const behaves = (each: Entity): boolean =>
    world.componentsOf(each).some(({ kind, options }) => options.describe !== undefined && kind !== 'clip')
  return line.find(behaves) ?? line.find((each) => world.has(each, Name)) ?? entity
}

/**
 * Gives the entity that a click means: the owner of what is in front. Further clicks on that spot, in the same tick,
 * go on to the part itself and to what lies behind.
 */
export function picker(view: View): (camera: Camera, x: number, y: number) => Entity | undefined {
  const { world } = view
  let last = { x: NaN, y: NaN, tick: NaN, picked: 0 }
  return (camera, x, y) => {
    const candidates = [...new Set(view.pickAll(camera, x, y).flatMap((hit) => [ownerOf(world, hit), hit]))]
    const isRepeated = world.tick === last.tick && Math.hypot(x - last.x, y - last.y) < SAME_SPOT
    const picked = candidates[isRepeated ? (candidates.indexOf(last.picked) + 1) % candidates.length : 0]
    last = { x, y, tick: world.tick, picked }
    return picked
  }
}
