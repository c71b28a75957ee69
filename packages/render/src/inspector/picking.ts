import { type AnyComponent, type Entity, Look, Name, Position, Scale, type World } from '@murmura/ecs-core'
import { type Camera, Vector3 } from 'three'
import type { View } from '../view/view.ts'

/** Two clicks this near each other, as parts of the picture, are on the same spot. */
const SAME_SPOT = 0.008

/** A clip that spins or bobs a part does not make it a thing of its own. */
function behaves(world: World, entity: Entity): boolean {
  return world.componentsOf(entity).some(({ kind, options }) => options.describe !== undefined && kind !== 'clip')
}

/** What an entity is a part of: the nearest of itself and its ancestors with a behaviour, or else with a name. */
function ownerOf(world: World, entity: Entity): Entity {
  const line: Entity[] = []
  for (let at: Entity | undefined = entity; at !== undefined; at = world.parent(at)) line.push(at)
  return line.find((each) => behaves(world, each)) ?? line.find((each) => world.has(each, Name)) ?? entity
}

/** The one of `behind` that a mere picture lies on without being its child, as a shield or a flash does. */
function wearerOf(world: World, entity: Entity, behind: readonly Entity[]): Entity | undefined {
  const isMore = ({ options }: AnyComponent): boolean => Boolean(options.plugin ?? options.describe ?? options.drives)
  if (!world.has(entity, Position) || world.has(entity, Name) || world.componentsOf(entity).some(isMore))
    return undefined
  const place = new Vector3().copy(world.get(entity, Position))
  return behind.find((other) => {
    if (!world.has(other, Look) || !world.has(other, Position) || !behaves(world, ownerOf(world, other))) return false
    const stretch = world.has(other, Scale) ? Math.max(...Object.values(world.get(other, Scale))) : 1
    return place.distanceTo(world.get(other, Position)) < world.get(other, Look).size * stretch
  })
}

/**
 * Gives the entity that a click means: the owner of what is in front. Further clicks on that spot, in the same tick,
 * go on to the part itself and to what lies behind.
 */
export function picker(view: View): (camera: Camera, x: number, y: number) => Entity | undefined {
  const { world } = view
  let last = { x: NaN, y: NaN, tick: NaN, picked: 0 }
  return (camera, x, y) => {
    const hits = view.pickAll(camera, x, y)
    const wearer = hits.length > 1 ? wearerOf(world, hits[0], hits.slice(1)) : undefined
    const candidates = [...new Set([wearer ?? [], hits].flat().flatMap((hit) => [ownerOf(world, hit), hit]))]
    const isRepeated = world.tick === last.tick && Math.hypot(x - last.x, y - last.y) < SAME_SPOT
    const picked = candidates[isRepeated ? (candidates.indexOf(last.picked) + 1) % candidates.length : 0]
    last = { x, y, tick: world.tick, picked }
    return picked
  }
}
