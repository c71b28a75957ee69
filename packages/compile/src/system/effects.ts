// What a step asks for besides its own fields. The running side carries it out after the pass.
import type { EventType, Field } from '@murmura/ecs-core'
import { asF64, asUnsigned } from '../ir/narrow.ts'
import type { Node } from '../ir/nodes.ts'
import { numbersOf } from '../lower/operands.ts'
import { missing, type Thing, thing, undefinedOf, type Value, wholeValue } from '../lower/values.ts'
import { Wish } from './origins.ts'
import { type Cell, cellOf, type Parts, record } from './parts.ts'
import { EMPTY_TOTALS, isReachable, type Total } from './plan.ts'

/** The fields of an event that a step can give, in the order in which a log holds them. */
export function loggedFields({ fields }: EventType): [string, Field][] {
  return Object.entries(fields).filter(([, field]) => isReachable(field) && field.shape === 'single')
}

function action({ flow }: Parts, label: string, count: number, act: (...numbers: Node[]) => void): Thing {
  return thing(label, {
    call(args) {
      act(...numbersOf(flow, label, args, count).map((each) => wholeValue(flow.g, each)))
      return undefinedOf(flow.g)
    },
  })
}

function emitter(parts: Parts, name: string, type: EventType, index: number): Thing {
  const { flow, codec, entity } = parts
  const { g } = flow
  const label = `emit.${name}`
  const itemOf = (key: string, field: Field, given: Value | undefined): Node => {
    const initial = g.constant('f64', field.choices?.indexOf(field.initial as string) ?? Number(field.initial ?? 0))
    if (given === undefined) return initial
    const raw = codec.encode(`${type.name}.${key}`, field, given)
    return field.type === 'u32' ? asUnsigned(g, raw) : asF64(g, raw)
  }
  const emit = (argument: Value): undefined => {
    if (argument.sort === 'either') {
      return void flow.branch(
        argument.test,
        () => emit(argument.yes),
        () => emit(argument.no),
      )
    }
    const fields =
      missing(g, argument) === g.yes ? new Map<string, Value>() : argument.sort === 'thing' && argument.fields
    if (!fields) return flow.refuse(`${label} takes the event's fields.`, `Write them in place: ${label}({ … }).`)
    for (const key of fields.keys()) {
      if (codec.fieldOf(type, key).shape === 'array') {
        flow.refuse(`${type.name}.${key} is an array.`, 'Use single fields.')
      }
    }
    const items = loggedFields(type).map(([key, field]) => itemOf(key, field, fields.get(key)))
    g.pinned('record', 'f64', [flow.active, asF64(g, entity), ...items], { detail: index })
  }
  return thing(label, { takesFields: true, call: ([argument = undefinedOf(g)]) => emit(argument) ?? undefinedOf(g) })
}

function totaller(parts: Parts, { name, kind }: Total, index: number): Thing {
  const { g } = parts.flow
  const share = cellOf(
    parts,
    parts.origins.buffer({ kind: 'shares', index }, 'f64'),
    g.constant('f64', EMPTY_TOTALS[kind]),
  )
  const op = kind === 'min' || kind === 'max' ? kind : 'add'
  return action(parts, `totals.${name}`, kind === 'count' ? 0 : 1, (amount = g.constant('f64', 1)) =>
    share.set(g.op(op, share.get(), amount)),
  )
}

/** The scope's `add`, `remove`, `despawn`, `emit` and `totals`. */
export function effectsOf(parts: Parts): Record<string, Thing> {
  const { plan, origins } = parts
  const { g } = parts.flow
  const setter = (label: string, cell: Cell, wish: number): Thing =>
    action(parts, label, 0, () => cell.set(g.int(wish)))
  const wishes = plan.tags.map((_, index) =>
    cellOf(parts, origins.buffer({ kind: 'wishes', index }, 'u8'), g.int(Wish.none)),
  )
  const changes = (way: 'add' | 'remove'): Thing =>
    record(
      parts,
      way,
      plan.tags.map(([name], index) => [name, setter(`${way}.${name}`, wishes[index], Wish[way])]),
      'tags',
    )
  return {
    add: changes('add'),
    remove: changes('remove'),
    despawn: setter(
      'despawn',
      cellOf(parts, origins.buffer({ kind: 'despawns' }, 'u8'), g.int(Wish.none)),
      Wish.remove,
    ),
    emit: record(
      parts,
      'emit',
      plan.events.map(([name, type], index) => [name, emitter(parts, name, type, index)]),
      'events',
    ),
    totals: record(
      parts,
      'totals',
      plan.totals.map((total, index) => [total.name, totaller(parts, total, index)]),
      'totals',
    ),
  }
}
