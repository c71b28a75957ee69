// Other entities: neighbours, and those that are looked up by id. Both are read from copies that the run does not write.
import { type AnyComponent, Position } from '@murmura/ecs-core'
import { suggest } from '@murmura/ecs-core/base'
import { asBool } from '../ir/narrow.ts'
import { type Node, Spread } from '../ir/nodes.ts'
import { between } from '../ir/ranges.ts'
import { calculate } from '../lower/arithmetic.ts'
import { numbersOf } from '../lower/operands.ts'
import {
  exactly,
  numberOf,
  type Rows,
  type Scalar,
  type Thing,
  thing,
  type Value,
  wholeValue,
} from '../lower/values.ts'
import { elementOf } from './codec.ts'
import type { Origin } from './origins.ts'
import { arrayOf, type Parts } from './parts.ts'
import { AXES, type Axis, type EntitySet, type NearSet } from './plan.ts'
import { itemIndex, ownItems } from './stores.ts'

/** How a set's rows are laid out. */
interface Layout {
  idAt(row: Node): Node
  /** Where a single field is, by row. */
  originOf(component: AnyComponent, field: string): Origin
}

function storeRows(parts: Parts, layout: Layout, component: AnyComponent): Rows {
  const { flow, origins, codec } = parts
  return {
    get(row, name) {
      const field = codec.fieldOf(component, name)
      const read = (origin: Origin, index: Node): Value =>
        codec.decode(field, origins.gather(origins.buffer(origin, elementOf(field)), index))
      if (field.shape === 'single') return read(layout.originOf(component, name), row)
      return arrayOf(parts, `another entity's ${component.name}.${name}`, flow.g.int(field.length), {
        read: (index) =>
          read({ kind: 'before', component, field: name }, itemIndex(parts, layout.idAt(row), field, index)),
      })
    },
  }
}

function entityRows(
  parts: Parts,
  set: EntitySet,
  layout: Layout,
  extras: Readonly<Record<string, (row: Node) => Value>>,
): Rows {
  const { flow, codec } = parts
  const properties = new Map(Object.entries(extras)).set('entity', (row) => codec.idOf(layout.idAt(row)))
  for (const [name, component] of Object.entries(set.stores)) {
    const rows = storeRows(parts, layout, component)
    properties.set(name, (row) => exactly(flow.g, row, { rows }))
  }
  return {
    get: (row, name) =>
      properties.get(name)?.(row) ??
      flow.refuse(
        `an entity of "${set.name}" has no "${name}".`,
        `${suggest(name, properties.keys())} List it in the set's "stores".`,
      ),
  }
}

/** One of the scope's `lookup`. */
export function lookupOf(parts: Parts, set: EntitySet, index: number): Thing {
  const { flow, origins, codec } = parts
  const { g } = flow
  const layout: Layout = { idAt: (row) => row, originOf: (component, field) => ({ kind: 'before', component, field }) }
  const rows = entityRows(parts, set, layout, {})
  const label = `lookup.${set.name}`
  return thing(label, {
    call(args) {
      const { isValid, index: id } = codec.rowOf(wholeValue(g, numbersOf(flow, label, args, 1)[0]))
      const word = origins.gather(origins.buffer({ kind: 'members', index }, 'i32'), g.op('shrUnsigned', id, g.int(5)))
      const isMember = asBool(g, g.op('and', g.op('shrUnsigned', word, id), g.int(1)))
      return exactly(g, id, { rows, isUndefined: g.not(g.and(isValid, isMember)) })
    },
  })
}

/** One of the scope's `near`. */
export function neighboursOf(parts: Parts, set: NearSet, index: number): Thing {
  const { flow, origins, codec, maths } = parts
  const { g } = flow
  const layout: Layout = {
    idAt: (row) => origins.gather(origins.buffer({ kind: 'neighbour ids', index }, 'i32'), row),
    originOf: (component, field) => ({ kind: 'neighbours', index, component, field }),
  }
  const places = storeRows(parts, layout, Position)
  const centre = set.axes.map((axis) => ownItems(parts, Position, axis))
  const offset = (axis: Axis, row: Node): Scalar => {
    const at = set.axes.indexOf(axis)
    if (at < 0) return numberOf(g, 0)
    const direct = calculate(g, 'sub', places.get(row, axis) as Scalar, codec.number('f32', centre[at]))
    return set.periods[at] === 0 ? direct : maths.call('wrapped', [direct, numberOf(g, set.periods[at])])
  }
  const distance = (row: Node): Scalar => {
    const squares = set.axes.map((axis) => calculate(g, 'mul', offset(axis, row), offset(axis, row)))
    return calculate(
      g,
      'sqrt',
      squares.reduce((sum, square) => calculate(g, 'add', sum, square)),
    )
  }
  const offsets = Object.fromEntries(AXES.map((axis) => [`d${axis}`, (row: Node): Scalar => offset(axis, row)]))
  const rows = entityRows(parts, set, layout, { ...offsets, distance })
  const search = (): Node => {
    const counts = g.pinned('search', 'i32', [flow.active, parts.entity, ...centre], { detail: index })
    counts.range = between(0, 2 ** 24)
    return counts
  }
  const fix = `Loop over it: for (const other of near.${set.name}) …`
  return thing(`near.${set.name}`, {
    get: (name) => (name === 'length' ? exactly(g, search()) : flow.refuse(`near.${set.name} has no "${name}".`, fix)),
    at: () => flow.refuse(`near.${set.name} cannot be indexed, and is in no order of distance.`, fix),
    iterate() {
      const length = search()
      const item = (step: Node): Value => {
        const row = g.pinned('neighbour', 'i32', [step, length], { detail: index, spread: Spread.varying })
        row.range = length.range
        return exactly(g, row, { rows })
      }
      return { length, item }
    },
  })
}
