import type { Entity, World } from '@murmura/ecs-core'
import { MurmuraError, show } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import { type Located, locate, PropertyAccess } from '@murmura/logic-bricks/internal'

/** How a graph's `condition` field names a property. */
export function conditionText({ component, field }: Located): string {
  return `${component.name}.${field}`
}

/** Reads the properties that owners have named as their graph's execution condition. `code` is that of a `conditionText`. */
export function conditionReader(world: World, graph: string): (owner: Entity, code: number) => boolean {
  const place = `Graph ${show(graph)}`
  const known = new Map<string, PropertyAccess>()

  function open(text: string): PropertyAccess | undefined {
    const dot = text.lastIndexOf('.')
    const component = kitOf(world).components.find((table) => table.component.name === text.slice(0, dot))?.component
    if (component === undefined) return undefined
    known.set(text, new PropertyAccess(world, locate(place, { component, field: text.slice(dot + 1) })))
    return known.get(text)
  }

  return (owner, code) => {
    const text = world.text(code)
    const access = known.get(text) ?? open(text)
    if (access?.has(owner)) return Boolean(access.get(owner))
    throw new MurmuraError(
      `${place}: ${kitOf(world).label(owner)} lacks ${text}, its execution condition. Add that property.`,
    )
  }
}
