// Reading, writing and calling what an expression stands for.
import { asI32 } from '../ir/narrow.ts'
import type { Flow } from './flow.ts'
import { asNumber, describe } from './operands.ts'
import { numberOf, type Scalar, type Thing, undefinedOf, type Value } from './values.ts'

/** The name of a property, or an index. */
export type Key = string | Value

/** Applies an action to the thing that a value is in each lane. */
function dispatch(flow: Flow, value: Value, action: (subject: Thing | Scalar) => Value | undefined): Value | undefined {
  const { g } = flow
  if (value.sort === 'either') {
    const side = (each: Value) => (): Value => dispatch(flow, each, action) ?? refuseUse(flow, each)
    return flow.branch(value.test, side(value.yes), side(value.no))
  }
  if (value.sort === 'thing') return action(value)
  if (value.otherwise) return action(value.otherwise)
  if (value.rows === undefined && value.isUndefined !== g.yes) return undefined
  flow.failIf(value.isUndefined, 'this reads from undefined', 'Test for that first, or write "?.".')
  return value.rows ? action(value) : undefinedOf(g)
}

function refuseUse(flow: Flow, value: Value, use = 'used like this'): never {
  return flow.refuse(
    `${describe(flow, value)} cannot be ${use}.`,
    use === 'changed'
      ? "A step may write only its own entity's fields. To act on another, emit an event."
      : 'A compiled function has numbers, booleans and what its two parameters offer. Loop over arrays by index.',
  )
}

export function getMember(flow: Flow, object: Value, key: Key): Value {
  const found = dispatch(flow, object, (subject) => {
    // terser writes `items[NaN]` as `items.NaN`.
    if (key === 'NaN' && subject.sort === 'thing' && subject.at) return subject.at(numberOf(flow.g, Number.NaN))
    if (subject.sort === 'scalar') {
      return typeof key === 'string' ? subject.rows?.get(asI32(flow.g, subject.exact), key) : undefined
    }
    return typeof key === 'string' ? subject.get?.(key) : subject.at?.(asNumber(flow, key))
  })
  return found ?? refuseUse(flow, object, typeof key === 'string' ? `asked for "${key}"` : 'indexed')
}

export function setMember(flow: Flow, object: Value, key: Key, value: Value): void {
  const done = dispatch(flow, object, (subject) => {
    if (subject.sort === 'scalar') return undefined
    if (key === 'NaN' && subject.setAt) return value
    if (typeof key === 'string' && subject.set) subject.set(key, value)
    else if (typeof key !== 'string' && subject.setAt) subject.setAt(asNumber(flow, key), value)
    else return undefined
    return value
  })
  if (done === undefined) refuseUse(flow, object, 'changed')
}

export function callValue(flow: Flow, callee: Value, args: readonly Value[], self: Value | undefined): Value {
  const result = dispatch(flow, callee, (subject) =>
    subject.sort === 'thing' ? subject.call?.(args, self) : undefined,
  )
  return result ?? refuseUse(flow, callee, 'called')
}
