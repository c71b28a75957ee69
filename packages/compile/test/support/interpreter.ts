// The rules of 32-bit precision as the manual states them, one operation at a time.

import { math } from '@murmura/ecs-core'
import { parseExpressionAt } from 'acorn'

/** A value with its width. Singles make an operation 32 bits wide, unless it also has a double. */
interface Tagged {
  value: any
  width?: 'single' | 'double'
}

/** `math` in 32 bits, of which the rules promise only that it is close. */
export type Math32 = (name: string, args: number[]) => number

const WIDTHS = {
  single: ['x', 'y', 'z', 'a', 'b', 'c', 'weights', 'table', 'dx', 'dy', 'dz', 'distance'],
  double: ['d', 'i', 'u', 'out0', 'out1', 'out2'],
}
const WHOLE = ['floor', 'ceil', 'round', 'trunc', 'sign']
const operators = new Map<string, (a: any, b?: any) => any>()
const operator = (code: string) => {
  if (!operators.has(code)) operators.set(code, new Function('a', 'b', `return ${code}`) as any)
  return operators.get(code)!
}

function byRule(args: Tagged[], in64: (...args: any[]) => any, in32 = in64): Tagged {
  const widths = args.map(({ width }) => width)
  const values = args.map(({ value }) => value)
  if (widths.includes('double')) return { value: in64(...values), width: 'double' }
  if (!widths.includes('single')) return { value: in64(...values) }
  const value = in32(...values.map((each) => (typeof each === 'number' ? Math.fround(each) : each)))
  return { value: typeof value === 'number' ? Math.fround(value) : value, width: 'single' }
}

function binary(symbol: string, a: Tagged, b: Tagged): Tagged {
  const apply = operator(`a ${symbol} b`)
  if (['&', '|', '^', '<<', '>>', '>>>'].includes(symbol)) return { value: apply(a.value, b.value) }
  const result = byRule([a, b], apply)
  return typeof result.value === 'boolean' ? { value: result.value } : result
}

class Jump {
  kind: string
  label: string | undefined
  result: Tagged

  constructor(kind: string, label?: string, result: Tagged = { value: undefined }) {
    this.kind = kind
    this.label = label
    this.result = result
  }
}

/** One call. Random programs never use a name twice, so it needs no scopes. */
class Call {
  names = new Map<string, Tagged>(
    Object.entries({ Math, Number, isNaN, isFinite, NaN, Infinity, undefined }).map(([name, value]) => [
      name,
      { value },
    ]),
  )
  scope: any
  own: any

  math32: Math32

  constructor(math32: Math32) {
    this.math32 = math32
  }

  offset(other: any, axis: string): Tagged {
    const { own } = this
    const isFlat = other.isFlat
    if (isFlat && axis === 'z') return { value: 0 }
    const direct = Math.fround(other.p[axis] - own[axis])
    const turns = isFlat && axis === 'x' ? Math.round(other.p.x - own.x - other.dx) / 8 : 0
    return { value: Math.fround(direct - 8 * turns), width: 'single' }
  }

  member(object: Tagged, key: Tagged): Tagged {
    const { value: subject } = object
    if (/^d[xyz]$/.test(key.value)) return this.offset(subject, key.value[1])
    if (key.value === 'distance') {
      const squares = [...'xyz'].map((axis) => binary('*', this.offset(subject, axis), this.offset(subject, axis)))
      return byRule([squares.reduce((sum, each) => binary('+', sum, each))], Math.sqrt)
    }
    if (typeof key.value !== 'string') return { value: subject[key.value], width: object.width }
    const width = (['single', 'double'] as const).find((each) => WIDTHS[each].includes(key.value))
    return { value: subject[key.value], width }
  }

  place(node: any): { get(): Tagged; set(value: Tagged): void } {
    if (node.type === 'Identifier')
      return { get: () => this.names.get(node.name)!, set: (value) => this.names.set(node.name, value) }
    const object = this.evaluate(node.object)
    const key = node.computed ? this.evaluate(node.property) : { value: node.property.name }
    return {
      get: () => (object.value === undefined ? { value: undefined } : this.member(object, key)),
      set: ({ value }) => Reflect.set(object.value, key.value, value),
    }
  }

  bind(pattern: any, given: Tagged): void {
    if (pattern.type === 'ObjectPattern') {
      for (const { key, value } of pattern.properties) this.bind(value, { value: given.value[key.name] })
    } else if (pattern.type === 'ArrayPattern') {
      for (const [index, each] of pattern.elements.entries()) this.bind(each, given.value[index])
    } else this.place(pattern).set(given)
  }

  call({ callee, arguments: nodes }: any): Tagged {
    const [owner, name] = [callee.object?.name, callee.property?.name]
    const args = nodes.map((each: any) => this.evaluate(each))
    const plain = () => this.evaluate(callee).value(...args.map(({ value }: Tagged) => value))
    if (owner === 'uses') return this.scope.uses[name](...args)
    if (owner === 'math') return byRule(args, (math as any)[name], (...values) => this.math32(name, values))
    if (callee.name === 'random') return { value: plain(), width: 'single' }
    if (owner !== 'Math' || name === 'imul') return { value: plain() }
    if (!WHOLE.includes(name)) return byRule(args, (Math as any)[name])
    return { value: plain(), width: args[0].width === 'double' ? 'double' : undefined }
  }

  skips(symbol: string, { value }: Tagged): boolean {
    return symbol === '&&' ? !value : symbol === '||' ? Boolean(value) : value !== undefined
  }

  evaluate(node: any): Tagged {
    switch (node.type) {
      case 'Literal':
        return { value: node.value }
      case 'ChainExpression':
        return this.evaluate(node.expression)
      case 'ArrayExpression':
        return { value: node.elements.map((each: any) => this.evaluate(each)) }
      case 'ObjectExpression':
        return {
          value: Object.fromEntries(
            node.properties.map((each: any) => [each.key.name, this.evaluate(each.value).value]),
          ),
        }
      case 'UnaryExpression': {
        const [apply, argument] = [operator(`${node.operator}a`), this.evaluate(node.argument)]
        return '+-'.includes(node.operator) ? byRule([argument], apply) : { value: apply(argument.value) }
      }
      case 'BinaryExpression':
        return binary(node.operator, this.evaluate(node.left), this.evaluate(node.right))
      case 'LogicalExpression': {
        const left = this.evaluate(node.left)
        return this.skips(node.operator, left) ? left : this.evaluate(node.right)
      }
      case 'ConditionalExpression':
        return this.evaluate(this.evaluate(node.test).value ? node.consequent : node.alternate)
      case 'UpdateExpression': {
        const place = this.place(node.argument)
        const before = byRule([place.get()], Number)
        const after = binary(node.operator[0], before, { value: 1 })
        place.set(after)
        return node.prefix ? after : before
      }
      case 'AssignmentExpression': {
        if (node.left.type === 'ArrayPattern') return { value: this.bind(node.left, this.evaluate(node.right)) }
        const [place, symbol] = [this.place(node.left), node.operator.slice(0, -1)]
        const [before, isLogical] = [place.get(), ['&&', '||', '??'].includes(symbol)]
        if (isLogical && this.skips(symbol, before)) return before
        const after =
          symbol === '' || isLogical ? this.evaluate(node.right) : binary(symbol, before, this.evaluate(node.right))
        place.set(after)
        return after
      }
      case 'CallExpression':
        return this.call(node)
      default:
        return this.place(node).get()
    }
  }

  *turns(node: any): Iterable<void> {
    if (node.type === 'ForOfStatement') {
      const { value: items, width } = this.evaluate(node.right)
      const isFlat = node.right.property.name === 'flat'
      for (const item of items)
        yield this.bind(node.left.declarations[0].id, { value: item.p ? { ...item, isFlat } : item, width })
      return
    }
    if (node.init) this.execute(node.init)
    if (node.type === 'DoWhileStatement') yield
    for (; this.evaluate(node.test).value; node.update && this.evaluate(node.update)) yield
  }

  all(statements: any[]): Jump | undefined {
    for (const statement of statements) {
      const jump = this.execute(statement)
      if (jump) return jump
    }
  }

  execute(node: any, label?: string): Jump | undefined {
    switch (node?.type) {
      case undefined:
        return
      case 'ExpressionStatement':
        return void this.evaluate(node.expression)
      case 'VariableDeclaration':
        return void this.bind(
          node.declarations[0].id,
          node.declarations[0].init ? this.evaluate(node.declarations[0].init) : { value: undefined },
        )
      case 'BlockStatement':
        return this.all(node.body)
      case 'IfStatement':
        return this.execute(this.evaluate(node.test).value ? node.consequent : node.alternate)
      case 'LabeledStatement':
        return this.execute(node.body, node.label.name)
      case 'BreakStatement':
      case 'ContinueStatement':
      case 'ReturnStatement':
        return new Jump(node.type, node.label?.name, node.argument ? this.evaluate(node.argument) : undefined)
      case 'SwitchStatement': {
        const { value } = this.evaluate(node.discriminant)
        const start =
          node.cases.find(({ test }: any) => test?.value === value) ?? node.cases.find(({ test }: any) => !test)
        const jump =
          start && this.all(node.cases.slice(node.cases.indexOf(start)).flatMap((each: any) => each.consequent))
        return jump?.kind === 'BreakStatement' && !jump.label ? undefined : jump
      }
      default:
        for (const _ of this.turns(node)) {
          const jump = this.execute(node.body)
          if (jump && (jump.kind === 'ReturnStatement' || (jump.label ?? label) !== label)) return jump
          if (jump?.kind === 'BreakStatement') return
        }
    }
  }
}

/** A random program as functions that `debug: true` can run. */
export function interpret(program: { step: string; helper: string }, math32: Math32) {
  const [step, helper]: any[] = [program.step, program.helper].map((text) =>
    parseExpressionAt(text, 0, { ecmaVersion: 'latest' }),
  )
  const run = (tree: any, args: Tagged[], known = {}) => {
    const call = Object.assign(new Call(math32), known)
    for (const [index, param] of tree.params.entries()) call.bind(param, args[index])
    return call.execute(tree.body)?.result
  }
  return {
    step: (stores: any, scope: any) =>
      run(step, [{ value: stores }, { value: scope }], { scope, own: { ...stores.p } }),
    helper: (...args: Tagged[]) => run(helper, args),
  }
}
