// Checks of what an operation is given.
import type { Flow } from './flow.ts'
import type { Scalar, Value } from './values.ts'

/** A value as errors name it. */
export function describe(flow: Flow, value: Value): string {
  const { g } = flow
  if (value.sort === 'thing') return value.label
  if (value.sort === 'either') return `either ${describe(flow, value.yes)} or ${describe(flow, value.no)}`
  if (value.rows) return "another entity's data"
  if (value.isName !== g.no) return 'a name of a oneOf field'
  return value.isUndefined === g.yes ? 'undefined' : value.isBoolean === g.yes ? 'a boolean' : 'a number'
}

/** Refuses anything that has no value as a number. */
export function asNumber(flow: Flow, value: Value): Scalar {
  if (value.sort === 'scalar' && value.rows === undefined && value.isName === flow.g.no) return value
  const isName = value.sort === 'scalar' && value.rows === undefined
  return flow.refuse(
    `this needs a number, but gets ${describe(flow, value)}.`,
    isName
      ? "A name can only be assigned, or compared with another, as in mode === 'idle'."
      : 'Use one of its numbers.',
  )
}

/** The arguments of a function that takes so many numbers. */
export function numbersOf(flow: Flow, name: string, args: readonly Value[], count: number = args.length): Scalar[] {
  if (args.length !== count) {
    const wanted = count === 1 ? '1 argument' : `${count || 'no'} arguments`
    flow.refuse(
      `${name} takes ${wanted}, but gets ${args.length}.`,
      args.length > count ? 'Leave out the rest.' : 'Give it all of them.',
    )
  }
  return args.map((each) => asNumber(flow, each))
}
