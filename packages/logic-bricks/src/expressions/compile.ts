import { type Entity, MurmuraError, type World } from '@murmura/ecs-core'
import { PropertyAccess, textOf, type Value } from '../operations/property-access.ts'
import type { Typed } from './check.ts'

/** Works an expression out for one entity. It throws on a division by zero or a missing property. */
export type Evaluate<Result = Value> = (entity: Entity) => Result

function divisor(value: number): number {
  if (value === 0) throw new MurmuraError('Division by zero.')
  return value
}

// Types are checked already, so booleans and strings can go through the operators that are written for numbers.
const BINARY: Readonly<Record<string, (left: Evaluate<number>, right: Evaluate<number>) => Evaluate>> = {
  '+': (left, right) => (e) => left(e) + right(e),
  '-': (left, right) => (e) => left(e) - right(e),
  '*': (left, right) => (e) => left(e) * right(e),
  '/': (left, right) => (e) => left(e) / divisor(right(e)),
  '%': (left, right) => (e) => left(e) % divisor(right(e)),
  '==': (left, right) => (e) => left(e) === right(e),
  '!=': (left, right) => (e) => left(e) !== right(e),
  '<': (left, right) => (e) => left(e) < right(e),
  '<=': (left, right) => (e) => left(e) <= right(e),
  '>': (left, right) => (e) => left(e) > right(e),
  '>=': (left, right) => (e) => left(e) >= right(e),
  AND: (left, right) => (e) => (left(e) & right(e)) !== 0,
  OR: (left, right) => (e) => (left(e) | right(e)) !== 0,
}

function isSingle(node: Typed): boolean {
  return node.kind === 'property' && node.located.component.fields[node.located.field].type === 'f32'
}

/** Turns a checked expression into closures. `isPositive` reads a sensor by its index. */
export function compile(world: World, node: Typed, isPositive?: (index: number, entity: Entity) => boolean): Evaluate {
  if (node.kind === 'constant') return () => node.value
  if (node.kind === 'sensor') return (e) => isPositive?.(node.index, e) === true
  if (node.kind === 'property') {
    const access = new PropertyAccess(world, node.located)
    return (e) => {
      if (access.has(e)) return access.get(e)
      throw new MurmuraError(`It has no ${node.located.name}.`)
    }
  }
  const { operator, operands, type } = node
  const [first, second, third] = operands.map((operand) => compile(world, operand, isPositive) as Evaluate<number>)
  if (operator === 'IF') return (e) => (first(e) ? second(e) : third(e))
  if (operator === 'NOT') return (e) => !first(e)
  if (second === undefined) return operator === '-' ? (e) => 0 - first(e) : first
  if (type === 'string') return (e) => textOf(first(e), operands[0].type) + textOf(second(e), operands[1].type)
  if (operator === '/' && type === 'integer') return (e) => Math.trunc(first(e) / divisor(second(e)))
  // A 32-bit property that was given 0.1 must equal the literal 0.1.
  if (type === 'boolean' && operands.some(isSingle))
    return BINARY[operator](
      (e) => Math.fround(first(e)),
      (e) => Math.fround(second(e)),
    )
  return BINARY[operator](first, second)
}
