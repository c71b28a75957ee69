import { ID_SPAN } from '../../api/definition.ts'
import type { Schema } from '../../api/fields.ts'
import type { Pair, Part } from '../../api/world.ts'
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
  if (part.role === 'pair') {
    const target = part.target < ID_SPAN ? entities.ref(part.target) : part.target
    return { ...part, target, values: valuesWithRefs(entities, part.relation.pairFields, part.values) }
  }
  if (part.role !== 'values') {
    const entries = withRefs(entities, part.entries)
    const children = withRefs(entities, part.children)
    const pairs = withRefs(entities, part.pairs)
    const isSame = entries === part.entries && children === part.children && pairs === part.pairs
    return isSame ? part : { ...part, entries, children, pairs }
  }
  const values = valuesWithRefs(entities, part.component.fields, part.values)
  return values === part.values ? part : { role: 'values', component: part.component, values }
}

function valuesWithRefs(entities: Entities, fields: Schema, given: Pair['values']): Pair['values'] {
  const toRef = (target: number): number => (target > 0 && target < ID_SPAN ? entities.ref(target) : target)
  let values = given
  for (const name in given) {
    const { type, shape } = fields[name]
    const value = given[name]
    if (type !== 'entity' || !value) continue
    values = { ...values, [name]: shape === 'single' ? toRef(value as number) : Array.from(value as number[], toRef) }
  }
  return values
}
