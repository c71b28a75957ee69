import type { World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import type { Choice } from './choice.ts'
import { element, link } from './dom.ts'
import { Slot } from './slot.ts'

const SHOWN_MEMBERS = 5

export const countText = (count: number): string => count.toLocaleString('en')

/** The highlighted group: its size, and links to its first few entities. */
export class GroupRows extends Slot {
  private readonly world: World
  private readonly choice: Choice
  private readonly onChange: () => void

  constructor(world: World, choice: Choice, onChange: () => void) {
    super('murmura-group')
    this.world = world
    this.choice = choice
    this.onChange = onChange
  }

  refresh(): void {
    const { world, choice } = this
    const members = choice.highlighted?.members() ?? []
    const first = Array.from({ length: Math.min(SHOWN_MEMBERS, members.length) }, (_, at) => members[at])
    const labels = first.map((entity) => kitOf(world).label(entity))
    const act = (action: () => void) => (): void => {
      action()
      this.onChange()
    }
    this.show([choice.highlighted?.label, members.length, labels], () => {
      if (choice.highlighted === undefined) return []
      const title = element('span', 'murmura-pinned', `▼ ${choice.highlighted.label}: ${countText(members.length)}`)
      const clear = link(
        'Clear',
        act(() => Object.assign(choice, { highlighted: undefined })),
      )
      const links = first.map((entity, at) =>
        link(
          labels[at],
          act(() => choice.select(entity)),
        ),
      )
      const more = members.length > first.length ? [element('span', 'murmura-quiet', '…')] : []
      return [element('div', 'murmura-line', title, clear), element('div', 'murmura-links', ...links, ...more)]
    })
  }
}
