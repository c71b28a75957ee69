import type {
  AnyNode,
  AssignmentExpression,
  CallExpression,
  Expression,
  Literal,
  MemberExpression,
  ObjectExpression,
  Pattern,
  Property,
  UpdateExpression,
} from 'acorn'
import { isCoverageCounter } from '../parse/bindings.ts'
import type { Context } from './context.ts'
import { callValue, getMember, type Key, setMember } from './members.ts'
import { binary, NULL, unary } from './operators.ts'
import { booleanOf, missing, numberOf, thing, truthy, undefinedOf, type Value } from './values.ts'

/** Something that can be assigned to. */
interface Reference {
  get(): Value
  set(value: Value): void
}

const UNSUPPORTED: Readonly<Record<string, readonly [what: string, fix: string] | undefined>> = {
  ObjectExpression: ['an object', 'Keep each number in a variable of its own, or in a field.'],
  NewExpression: ['an object', 'Keep each number in a variable of its own, or in a field.'],
  ArrayExpression: [
    'an array',
    'Use a variable for each number, an array() field, or a typed array in the "values" option.',
  ],
  TemplateLiteral: ['a string', 'Use numbers, or the names of a oneOf field.'],
  SpreadElement: ['"..."', 'Write each item out.'],
  RestElement: ['"..."', 'Write each item out.'],
  ThrowStatement: ['"throw"', 'Emit an event, and throw in the system that reads it.'],
  ForInStatement: ['"for … in"', 'Count with an index, or use "for … of".'],
}

export function refuseSyntax(context: Context, node: AnyNode): never {
  const general = ['this syntax', 'A compiled function has numbers, booleans, variables, branches, loops and calls.']
  const [what, fix] = UNSUPPORTED[node.type] ?? general
  return context.at(node, () => context.flow.refuse(`${what} cannot be compiled.`, fix))
}

function literal(context: Context, node: Literal): Value {
  const { value } = node
  const { g } = context.flow
  if (typeof value === 'number') return numberOf(g, value)
  if (typeof value === 'boolean') return booleanOf(g, g.bool(value))
  if (typeof value === 'string') return context.unit.host.nameOf(value)
  if (node.raw !== 'null') return refuseSyntax(context, node)
  return context.flow.refuse('null cannot be compiled, except in a comparison.', 'For "none", use undefined.')
}

/** A side of a binary operator. Minifiers write `x == null`. */
function operand(context: Context, node: AnyNode): Value {
  return node.type === 'Literal' && node.raw === 'null' ? NULL : evaluate(context, node)
}

/** The text of a string, which minifiers may put in backticks. */
function textOf(node: AnyNode): string | undefined {
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0].value.cooked ?? undefined
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined
}

function keyOf(context: Context, key: AnyNode, isComputed: boolean): Key {
  return key.type === 'Identifier' && !isComputed ? key.name : (textOf(key) ?? evaluate(context, key))
}

function referenceTo(context: Context, node: AnyNode): Reference {
  const { flow } = context
  if (node.type === 'Identifier') {
    return {
      get: () => context.at(node, () => context.read(node.name)),
      set: (value) => context.at(node, () => context.write(node.name, value, false)),
    }
  }
  if (node.type !== 'MemberExpression') return refuseSyntax(context, node)
  const object = evaluate(context, node.object)
  const key = keyOf(context, node.property, node.computed)
  return {
    get: () => context.at(node, () => getMember(flow, object, key)),
    set: (value) => context.at(node, () => setMember(flow, object, key, value)),
  }
}

/** Binds or assigns the parts of a value. */
export function destructure(context: Context, pattern: Pattern, value: Value, isDeclaration: boolean): void {
  const { flow } = context
  const { g } = flow
  const part = (node: AnyNode, key: Key): Value => context.at(node, () => getMember(flow, value, key))
  switch (pattern.type) {
    case 'Identifier':
      context.at(pattern, () => context.write(pattern.name, value, isDeclaration))
      break
    case 'AssignmentPattern': {
      const given = flow.branch(
        missing(g, value),
        () => evaluate(context, pattern.right),
        () => value,
      )
      destructure(context, pattern.left, given, isDeclaration)
      break
    }
    case 'ObjectPattern':
      for (const each of pattern.properties) {
        if (each.type === 'RestElement') refuseSyntax(context, each)
        destructure(context, each.value, part(each.key, keyOf(context, each.key, each.computed)), isDeclaration)
      }
      break
    case 'ArrayPattern':
      for (const [index, each] of pattern.elements.entries()) {
        if (each) destructure(context, each, part(each, numberOf(g, index)), isDeclaration)
      }
      break
    default:
      referenceTo(context, pattern).set(value)
  }
}

/** Evaluates an expression that may end in a literal. Minifiers turn `if (c) f(a); else f(b)` into `f(c ? a : b)`. */
function evaluateLiteral(context: Context, node: AnyNode, read: (node: AnyNode) => Value | undefined): Value {
  if (node.type !== 'ConditionalExpression') return read(node) ?? evaluate(context, node)
  const { flow } = context
  const later = (side: AnyNode) => (): Value => evaluateLiteral(context, side, read)
  return flow.branch(truthy(flow.g, evaluate(context, node.test)), later(node.consequent), later(node.alternate))
}

/** Evaluates what a pattern takes apart. Only here can there be an array, as in `[a, b] = [b, a]`. */
export function evaluateFor(context: Context, pattern: Pattern, node: Expression): Value {
  const none = undefinedOf(context.flow.g)
  return evaluateLiteral(context, node, (end) => {
    if (pattern.type !== 'ArrayPattern' || end.type !== 'ArrayExpression') return undefined
    const items = end.elements.map((each) => (each ? evaluate(context, each) : none))
    return thing('an array', {
      at: ({ exact }) => (exact.op === 'constant' ? (items[exact.detail] ?? none) : refuseSyntax(context, end)),
    })
  })
}

/** `left && right` and its kin. */
function shortCircuit({ flow }: Context, operator: string, left: Value, right: () => Value): Value {
  const { g } = flow
  if (operator === '??') return flow.branch(missing(g, left), right, () => left)
  const test = truthy(g, left)
  // Saying what a boolean must be on its own side keeps `a && b` to one operation.
  const kept = left.sort === 'scalar' && left.isBoolean === g.yes ? booleanOf(g, g.bool(operator === '||')) : left
  return flow.branch(operator === '&&' ? test : g.not(test), right, () => kept)
}

function assign(context: Context, { operator, left, right }: AssignmentExpression): Value {
  if (left.type === 'ArrayPattern' || left.type === 'ObjectPattern') {
    const value = evaluateFor(context, left, right)
    destructure(context, left, value, false)
    return value
  }
  const reference = referenceTo(context, left)
  const store = (value: Value): Value => {
    reference.set(value)
    return value
  }
  if (operator === '=') return store(evaluate(context, right))
  const operation = operator.slice(0, -1)
  const present = reference.get()
  if (['&&', '||', '??'].includes(operation)) {
    return shortCircuit(context, operation, present, () => store(evaluate(context, right)))
  }
  return store(binary(context.flow, context.unit.maths, operation, present, evaluate(context, right)))
}

function update(context: Context, node: UpdateExpression): Value {
  const { flow, unit } = context
  if (isCoverageCounter(node)) return undefinedOf(flow.g)
  const reference = referenceTo(context, node.argument)
  const before = unary(flow, '+', reference.get())
  const after = binary(flow, unit.maths, node.operator[0], before, numberOf(flow.g, 1))
  reference.set(after)
  return node.prefix ? after : before
}

function fieldsOf(context: Context, node: ObjectExpression): Value {
  const entries = node.properties.map((each): [string, Value] => {
    const key = each.type === 'Property' && each.kind === 'init' && keyOf(context, each.key, each.computed)
    return typeof key === 'string' ? [key, evaluate(context, (each as Property).value)] : refuseSyntax(context, each)
  })
  return thing('an object', { fields: new Map(entries) })
}

function call(context: Context, node: CallExpression, callee: Value, self: Value | undefined): Value {
  const takesFields = callee.sort === 'thing' && callee.takesFields
  const args = node.arguments.map((each) =>
    evaluateLiteral(context, each, (end) =>
      takesFields && end.type === 'ObjectExpression' ? fieldsOf(context, end) : undefined,
    ),
  )
  return callValue(context.flow, callee, args, self)
}

/** The function in `__name(() => …, 'clamp')`, which esbuild writes to keep a function's name. */
function namedFunction(
  context: Context,
  { callee, arguments: [subject, name, extra] }: CallExpression,
): AnyNode | undefined {
  const isHelper = callee.type === 'Identifier' && context.find(callee.name) === undefined
  if (!isHelper || name === undefined || extra !== undefined || textOf(name) === undefined) return undefined
  return subject.type.endsWith('FunctionExpression') || callee.name === '__name' || callee.name.length < 3
    ? subject
    : undefined
}

/** Follows `a.b(c)?.d`, and hands on the last value with the object that it came from. A `?.` can skip all the rest. */
function chain(context: Context, node: AnyNode, rest: (value: Value, self?: Value) => Value): Value {
  const { flow } = context
  if (node.type !== 'MemberExpression' && node.type !== 'CallExpression') return rest(evaluate(context, node))
  const named = node.type === 'CallExpression' && namedFunction(context, node)
  if (named) return rest(evaluate(context, named))
  return chain(context, node.type === 'CallExpression' ? node.callee : node.object, (value, self) => {
    const member = (link: MemberExpression): Value =>
      getMember(flow, value, keyOf(context, link.property, link.computed))
    const follow = (): Value =>
      node.type === 'CallExpression'
        ? rest(context.at(node, () => call(context, node, value, self)))
        : rest(
            context.at(node, () => member(node)),
            value,
          )
    return node.optional ? flow.branch(missing(flow.g, value), () => undefinedOf(flow.g), follow) : follow()
  })
}

function evaluateHere(context: Context, node: AnyNode): Value {
  const { flow, unit, frame } = context
  const later = (each: AnyNode) => (): Value => evaluate(context, each)
  switch (node.type) {
    case 'Literal':
      return literal(context, node)
    case 'TemplateLiteral':
      return unit.host.nameOf(textOf(node) ?? refuseSyntax(context, node))
    case 'Identifier':
      return context.read(node.name)
    case 'ThisExpression':
      return frame.self ?? flow.refuse('there is no "this" here.', 'Only a helper has one, which is "uses".')
    case 'UnaryExpression':
      return unary(flow, node.operator, evaluate(context, node.argument))
    case 'BinaryExpression':
      return binary(flow, unit.maths, node.operator, operand(context, node.left), operand(context, node.right))
    case 'LogicalExpression':
      return shortCircuit(context, node.operator, evaluate(context, node.left), later(node.right))
    case 'ConditionalExpression':
      return flow.branch(truthy(flow.g, evaluate(context, node.test)), later(node.consequent), later(node.alternate))
    case 'AssignmentExpression':
      return assign(context, node)
    case 'UpdateExpression':
      return update(context, node)
    case 'SequenceExpression':
      return node.expressions.map((each) => evaluate(context, each))[node.expressions.length - 1]
    case 'ChainExpression':
      return evaluate(context, node.expression)
    case 'MemberExpression':
    case 'CallExpression':
      return chain(context, node, (value) => value)
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return unit.functionOf(frame.source, node, context)
    default:
      return refuseSyntax(context, node)
  }
}

/** Compiles an expression on the present path. */
export function evaluate(context: Context, node: AnyNode): Value {
  return context.at(node, () => evaluateHere(context, node))
}
