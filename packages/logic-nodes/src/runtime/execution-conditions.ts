import type { Entity, World } from '@murmura/ecs-core'
import { MurmuraError, show } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import { type Located, locate, PropertyAccess } from '@murmura/logic-bricks/internal'

/** How a graph's `condition` field names a property. */
export function conditionText({ component, field }: Located): string {
  return `${component.name}.${field}`
}

/** Reads the properties that owners have named as their graph's execution condition. */
export class ExecutionConditions {
  private readonly world: World
  private readonly place: string
  private readonly known = new Map<string, PropertyAccess>()

  constructor(world: World, graph: string) {
    this.world = world
    this.place = `Graph ${show(graph)}`
  }

  /** `code` is the string code of a `conditionText`. */
  holds(owner: Entity, code: number): boolean {
    const text = this.world.text(code)
    const access = this.known.get(text) ?? this.open(text)
    if (access?.has(owner)) return Boolean(access.get(owner))
    throw new MurmuraError(
      `${this.place}: ${kitOf(this.world).label(owner)} lacks ${text}, its execution condition. Add that property.`,
    )
  }

  private open(text: string): PropertyAccess | undefined {
    const dot = text.lastIndexOf('.')
    const component = kitOf(this.world).components.find(
      (table) => table.component.name === text.slice(0, dot),
    )?.component
    if (component === undefined) return undefined
    this.known.set(text, new PropertyAccess(this.world, locate(this.place, { component, field: text.slice(dot + 1) })))
    return this.known.get(text)
  }
}
