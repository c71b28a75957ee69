import type { BehaviorView } from '@murmura/ecs-core'
import { element } from './dom.ts'

const LONG_DECIMALS = /(\d\.\d{3})\d+/g
const MARKS = { idle: '○', active: '●', success: '✓', failure: '✗' }

/** What behaviours say of an entity, as nested lists. */
export function renderBehaviours(views: readonly BehaviorView[]): HTMLElement {
  const items = views.map(({ label, state = 'idle', detail = '', children = [] }) => {
    const line = element(
      'div',
      'murmura-line',
      element('span', `murmura-${state}`, `${MARKS[state]} ${label}`),
      element('span', 'murmura-quiet', detail.replace(LONG_DECIMALS, '$1')),
    )
    return element('li', '', line, ...(children.length > 0 ? [renderBehaviours(children)] : []))
  })
  return element('ul', 'murmura-tree', ...items)
}
