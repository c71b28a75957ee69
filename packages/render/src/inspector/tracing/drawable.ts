import type { AnyComponent, Definition, Diagram, Entity, World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'

const diagrams = new WeakMap<AnyComponent, Diagram>()

/** Whether a definition is a behaviour that has a diagram. */
export function isDrawable(definition: Definition): definition is AnyComponent {
  return (definition as AnyComponent)?.options?.diagram !== undefined
}

export function diagramOf(behaviour: AnyComponent): Diagram {
  if (!diagrams.has(behaviour)) diagrams.set(behaviour, behaviour.options.diagram?.() as Diagram)
  return diagrams.get(behaviour) as Diagram
}

/** The behaviours with diagrams that a world has met, by name. */
export function behavioursIn(world: World): AnyComponent[] {
  const all = kitOf(world).components.map(({ component }) => component)
  return all.filter(isDrawable).sort((left, right) => left.name.localeCompare(right.name))
}

/** An entity's behaviours that hold one another, from the outermost down to `behaviour`. */
export function holdersDownTo(world: World, entity: Entity | undefined, behaviour: AnyComponent): AnyComponent[] {
  const own = entity === undefined ? [] : world.componentsOf(entity).filter(isDrawable)
  const path = [behaviour]
  const holdsFirst = (each: AnyComponent): boolean =>
    !path.includes(each) && diagramOf(each).nodes.some(({ holds }) => holds?.includes(path[0]))
  for (let holder = own.find(holdsFirst); holder !== undefined; holder = own.find(holdsFirst)) path.unshift(holder)
  return path
}
