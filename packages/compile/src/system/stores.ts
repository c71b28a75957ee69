import type { AnyComponent, Field } from '@murmura/ecs-core'
import { type Node, Spread } from '../ir/nodes.ts'
import { type Thing, thing } from '../lower/values.ts'
import { elementOf } from './codec.ts'
import { typeIn } from './origins.ts'
import { arrayOf, type Cell, cellOf, type Parts, record } from './parts.ts'
import { isReachable } from './plan.ts'

/** The lanes' own items of a field, as they were before the run. */
export function ownItems({ flow, origins }: Parts, component: AnyComponent, field: string): Node {
  const buffer = origins.buffer({ kind: 'column', component, field }, elementOf(component.fields[field]))
  return flow.g.pure('own', typeIn(buffer), [], { buffer, spread: Spread.varying })
}

/** Where an item of an `array` field is in its column. */
export function itemIndex({ flow: { g } }: Parts, entity: Node, { length }: Field, index: Node): Node {
  return g.op('add', g.op('mul', entity, g.int(length)), index)
}

function ownArray(parts: Parts, component: AnyComponent, name: string, field: Field): Thing {
  const { flow, origins, codec, entity } = parts
  const { g } = flow
  const label = `${component.name}.${name}`
  const buffer = origins.buffer({ kind: 'column', component, field: name }, elementOf(field))
  return arrayOf(parts, label, g.int(field.length), {
    read: (index) =>
      codec.decode(field, g.pinned('load', typeIn(buffer), [itemIndex(parts, entity, field, index)], { buffer })),
    write(isValid, index, value) {
      const args = [
        g.and(flow.active, isValid),
        itemIndex(parts, entity, field, index),
        codec.encode(label, field, value),
      ]
      if (args[0] !== g.no) g.pinned('scatter', typeIn(buffer), args, { buffer })
    },
  })
}

/** A store's single fields are variables: read once at the start, and written once at the end if they have changed. */
function ownStore(parts: Parts, component: AnyComponent): Thing {
  const { flow, codec } = parts
  const cells = new Map<string, Cell>()
  for (const [name, field] of Object.entries(component.fields)) {
    if (!isReachable(field) || field.shape !== 'single') continue
    const initial = ownItems(parts, component, name)
    cells.set(name, cellOf(parts, initial.buffer as NonNullable<Node['buffer']>, initial))
  }
  return thing(`the store of ${component.name}`, {
    get(name) {
      const field = codec.fieldOf(component, name)
      const cell = cells.get(name)
      return cell ? codec.decode(field, cell.get()) : ownArray(parts, component, name, field)
    },
    set(name, value) {
      const field = codec.fieldOf(component, name)
      const label = `${component.name}.${name}`
      const cell = cells.get(name) ?? flow.refuse(`${label} is an array.`, 'Assign its items one by one.')
      cell.set(codec.encode(label, field, value))
    },
  })
}

/** A step's first parameter. */
export function storesOf(parts: Parts): Thing {
  const { stores } = parts.plan
  const byComponent = new Map([...new Set(Object.values(stores))].map((each) => [each, ownStore(parts, each)]))
  const entries = Object.entries(stores).map(
    ([name, component]) => [name, byComponent.get(component) as Thing] as const,
  )
  return record(parts, 'the first parameter', entries, 'stores')
}
