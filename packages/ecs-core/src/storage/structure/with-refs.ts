import { ID_SPAN } from '../../api/definition.ts'
import type { Part } from '../../api/world.ts'
import type { Entities } from '../entities.ts'

/**
 * Checked parts with refs in place of the ids in their entity fields, to which a despawn would give another meaning.
 * Parts that hold no ids are returned as they are.
 */
export function withRefs<Item extends Part>(entities: Entities, items: readonly Item[]): readonly Item[] {
  let changed: Item[] | undefined
  for (let index = 0; index < items.length; index++) {
    const item = partWithRefs(entities, items[index]) as Item
    if (item === items[index]) continue
    changed ??= [...items]
    changed[index] = item
  }
  return changed ?? items
}

function partWithRefs(entities: Entities, part: Part): Part {
  if (!('role' in part)) return withRefs(entities, part)
  if (part.role === 'component') return part
  if (part.role !== 'values') {
    const entries = withRefs(entities, part.entries)
    const children = withRefs(entities, part.children)
    return entries === part.entries && children === part.children ? part : { ...part, entries, children }
  }
  const toRef = (target: number): number => (target > 0 && target < ID_SPAN ? entities.ref(target) : target)
  let { values } = part
  for (const name in part.values) {
    const { type, shape } = part.component.fields[name]
    const value = part.values[name]
    if (type !== 'entity' || !value) continue
    values = { ...values, [name]: shape === 'single' ? toRef(value as number) : Array.from(value as number[], toRef) }
  }
  return values === part.values ? part : { role: 'values', component: part.component, values }
}
