import type { Entity, Relation, World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import { element, link } from './dom.ts'
import { textOf } from './field-rows.ts'
import { Slot } from './slot.ts'

const SHOWN_PAIRS = 8

/** An entity's parent, its children, or its pairs of one relation in one direction. */
interface Group {
  readonly title: string
  readonly count: number
  readonly pairs: readonly { readonly other: Entity; readonly label: string; readonly values: string }[]
}

/** An entity's family, what it points at, and what points at it, as links to those entities. */
export class RelationRows {
  private readonly slot = new Slot()
  private readonly world: World
  private readonly select: (entity: Entity) => void

  constructor(row: HTMLElement, world: World, select: (entity: Entity) => void) {
    row.append(this.slot.element)
    this.world = world
    this.select = select
  }

  show(entity: Entity | undefined): void {
    const groups = entity === undefined ? [] : this.groupsOf(entity)
    this.slot.show(groups, () => groups.map((group) => this.render(group)))
  }

  private groupsOf(entity: Entity): Group[] {
    const { world } = this
    const kit = kitOf(world)
    const relations = kit.components.flatMap(({ component }) =>
      component.kind === 'relation' ? (component as Relation) : [],
    )
    const group = (title: string, others: Entity[], valuesOf: (other: Entity) => object): Group => ({
      title,
      count: others.length,
      pairs: others.slice(0, SHOWN_PAIRS).map((other) => ({
        other,
        label: kit.label(other),
        values: Object.entries(valuesOf(other))
          .map(([name, value]) => `${name} ${textOf(value)}`)
          .join(', '),
      })),
    })
    const family = [
      group('Parent', [world.parent(entity) ?? []].flat(), () => ({})),
      group('Children', world.children(entity), () => ({})),
    ]
    const related = relations
      .sort((left, right) => left.name.localeCompare(right.name))
      .flatMap((each) => {
        const targets = group(`${each.name} →`, world.targets(entity, each), (other) => world.get(entity, each(other)))
        const sources = group(`${each.name} ←`, world.sources(entity, each), (other) => world.get(other, each(entity)))
        return [...(world.has(entity, each) ? [targets] : []), ...(sources.count > 0 ? [sources] : [])]
      })
    return [...family.filter(({ count }) => count > 0), ...related]
  }

  private render({ title, count, pairs }: Group): HTMLElement {
    const items = pairs.map(({ other, label, values }) => {
      const name = link(label, () => this.select(other))
      return element('li', 'murmura-line', name, element('span', 'murmura-quiet', values))
    })
    const note =
      count === 0 ? 'its target is gone' : count > pairs.length ? `and ${count - pairs.length} more` : undefined
    if (note !== undefined) items.push(element('li', 'murmura-quiet', note))
    return element('div', '', title, element('ul', 'murmura-tree', ...items))
  }
}
