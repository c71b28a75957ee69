import type { AnyComponent, BehaviorView, Entity, World } from '@murmura/ecs-core'
import { button, element } from './dom.ts'
import { Slot } from './slot.ts'
import { isDrawable } from './tracing/drawable.ts'

const LONG_DECIMALS = /-?\d+\.\d{4,}(e-\d+)?/g
const MARKS = { idle: '○', active: '●', success: '✓', failure: '✗' }
/** A longer outline leaves out what is below its idle lines. */
const MAX_LINES = 30

/** Rounds the numbers in a text to three decimals. */
export const rounded = (text: string): string =>
  text.replace(LONG_DECIMALS, (number) => String(Number(Number(number).toFixed(3))))

const linesIn = ({ children = [] }: BehaviorView): number => children.reduce((sum, each) => sum + linesIn(each), 1)

function lineOf({ label, state = 'idle', detail = '' }: BehaviorView): HTMLElement {
  const parts = [
    element('span', `murmura-${state}`, `${MARKS[state]} ${label}`),
    element('span', 'murmura-quiet', rounded(detail)),
  ]
  return Object.assign(element('div', 'murmura-line murmura-brief', ...parts), { title: `${label} ${detail}`.trim() })
}

/** What a behaviour says of an entity, as nested lists. */
export function outlineOf(view: BehaviorView, isLong = linesIn(view) > MAX_LINES): HTMLElement {
  const children = isLong && view.state === 'idle' ? [] : (view.children ?? [])
  const below = children.map((child) => element('li', '', outlineOf(child, isLong)))
  return element('div', '', lineOf(view), ...(below.length > 0 ? [element('ul', 'murmura-tree', ...below)] : []))
}

/** An entity's behaviours: a button for each diagram, and the outlines. */
export class BehaviourRows {
  private readonly buttons = new Slot('murmura-buttons murmura-openers')
  private readonly outlines = new Slot()
  readonly elements = [this.buttons.element, this.outlines.element]
  private readonly world: World
  private readonly open: (behaviour: AnyComponent) => void

  constructor(world: World, open: (behaviour: AnyComponent) => void) {
    this.world = world
    this.open = open
  }

  show(entity: Entity, components: readonly AnyComponent[]): void {
    const drawable = components.filter(isDrawable)
    const ids = drawable.map(({ id }) => id)
    this.buttons.show(ids, () => drawable.map((each) => button(`Diagram of ${each.name}`, () => this.open(each))))
    const views = components.flatMap(({ options }) => options.describe?.(this.world, entity) ?? [])
    this.outlines.show(views, () => views.map((view) => outlineOf(view)))
  }
}
