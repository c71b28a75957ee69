import type {
  AnyNode,
  DoWhileStatement,
  ForOfStatement,
  ForStatement,
  Statement,
  SwitchStatement,
  VariableDeclaration,
  WhileStatement,
} from 'acorn'
import { asF64, asI32, compare } from '../ir/narrow.ts'
import type { Node } from '../ir/nodes.ts'
import { namesIn } from '../parse/bindings.ts'
import { calculate } from './arithmetic.ts'
import type { Context } from './context.ts'
import { destructure, evaluate, evaluateFor, refuseSyntax } from './expressions.ts'
import type { Target, Variable } from './flow.ts'
import { describe } from './operands.ts'
import { binary } from './operators.ts'
import { unrollLoop } from './unroll.ts'
import { numberOf, type Scalar, truthy, undefinedOf } from './values.ts'

type Labels = readonly string[]

function testOf(context: Context, node: AnyNode | null | undefined): Node {
  const { g } = context.flow
  return node ? truthy(g, evaluate(context, node)) : g.yes
}

/** Declares what a block's own statements name with `let`, `const` and `function`. */
function declareIn(context: Context, statements: readonly (AnyNode | null | undefined)[]): Variable[] {
  return statements.flatMap((node) => {
    if (node?.type === 'FunctionDeclaration' && node.id) {
      context.declare(node.id.name, true).value = context.unit.functionOf(context.frame.source, node, context)
    }
    if (node?.type !== 'VariableDeclaration' || node.kind === 'var') return []
    return node.declarations
      .flatMap(({ id }) => namesIn(id))
      .map((name) => context.declare(name, node.kind === 'const'))
  })
}

function initialise(context: Context, { kind, declarations }: VariableDeclaration): void {
  for (const { id, init } of declarations) {
    if (init) destructure(context, id, evaluateFor(context, id, init), true)
    else if (kind !== 'var') destructure(context, id, undefinedOf(context.flow.g), true)
  }
}

function executeAll(context: Context, statements: readonly Statement[]): void {
  const { flow } = context
  const { mask } = flow
  for (const [index, statement] of statements.entries()) {
    if (flow.mask !== mask) {
      // Some lanes have left, so there may be none for the rest.
      flow.guarded(() => executeAll(context, statements.slice(index)))
      return
    }
    execute(context, statement)
  }
}

export function executeBlock(outer: Context, statements: readonly Statement[]): void {
  const context = outer.inner()
  declareIn(context, statements)
  executeAll(context, statements)
}

function executeSwitch(outer: Context, { discriminant, cases }: SwitchStatement): void {
  const { flow, unit } = outer
  const value = evaluate(outer, discriminant)
  flow.enclose((end) => {
    const context = outer.inner({ labels: [], isBreakable: true, end })
    const declared = declareIn(
      context,
      cases.flatMap(({ consequent }) => consequent),
    )
    for (const variable of declared) if (!variable.isConstant) flow.state.set(variable, undefinedOf(flow.g))
    const matches = (test: AnyNode): Node =>
      context.at(test, () => truthy(flow.g, binary(flow, unit.maths, '===', value, evaluate(context, test))))
    const entries = cases.map(({ test }) => test && flow.split(flow.isReachable ? matches(test) : flow.g.no))
    const unmatched = flow.split(flow.g.yes)
    cases.forEach(({ consequent }, index) => {
      flow.join(entries[index] ?? unmatched)
      flow.guarded(() => executeAll(context, consequent))
    })
    if (cases.every(({ test }) => test)) flow.join(unmatched)
  })
}

function executeLoop(outer: Context, node: ForStatement | WhileStatement | DoWhileStatement, labels: Labels): void {
  const context = outer.inner()
  const { init, update }: Partial<ForStatement> = node.type === 'ForStatement' ? node : {}
  const counters = declareIn(context, [init])
  if (init?.type === 'VariableDeclaration') initialise(context, init)
  else if (init) evaluate(context, init)
  unrollLoop(context.flow, {
    first: testOf(context, node.type === 'DoWhileStatement' ? undefined : node.test),
    body: (jumps) => execute(context.inner({ labels, isBreakable: true, ...jumps }), node.body),
    again() {
      if (update) evaluate(context, update)
      return testOf(context, node.test)
    },
    counters,
    isSureToEnd: false,
    memory: context.unit.memoryOf(node),
  })
}

function executeForOf(outer: Context, node: ForOfStatement, labels: Labels): void {
  const { flow, unit } = outer
  const { g } = flow
  const { left, right } = node
  const found = evaluate(outer, right)
  const subject = (found.sort === 'scalar' && found.otherwise) || found
  const sequence =
    (subject.sort === 'thing' && subject.iterate?.()) ||
    outer.at(right, () =>
      flow.refuse(`${describe(flow, subject)} cannot be looped over.`, 'Loop over a set of "near", or an array.'),
    )
  const counter: Variable = {}
  const step = (): Scalar => flow.state.get(counter) as Scalar
  const hasMore = (): Node => compare(g, 'lt', step().exact, asF64(g, sequence.length))
  flow.state.set(counter, numberOf(g, 0))
  unrollLoop(flow, {
    first: hasMore(),
    body(jumps) {
      const context = outer.inner({ labels, isBreakable: true, ...jumps })
      const isDeclaration = left.type === 'VariableDeclaration'
      declareIn(context, [left])
      destructure(
        context,
        isDeclaration ? left.declarations[0].id : left,
        sequence.item(asI32(g, step().exact)),
        isDeclaration,
      )
      execute(context, node.body)
    },
    again() {
      flow.state.set(counter, calculate(g, 'add', step(), numberOf(g, 1)))
      return hasMore()
    },
    counters: [counter],
    isSureToEnd: true,
    memory: unit.memoryOf(node),
  })
  flow.state.delete(counter)
}

function targetOf({ exits }: Context, label: string | undefined, way: 'end' | 'next'): Target {
  const fitting = exits.filter((exit) => (label === undefined ? exit.isBreakable : exit.labels.includes(label)))
  // The parser has made sure that there is one.
  return fitting.find((exit) => exit[way])?.[way] as Target
}

function executeHere(context: Context, node: Statement, labels: Labels): unknown {
  const { flow, frame } = context
  const later = (statement: Statement) => (): undefined => void execute(context, statement)
  switch (node.type) {
    case 'EmptyStatement':
    case 'DebuggerStatement':
    case 'FunctionDeclaration':
      return
    case 'ExpressionStatement':
      return node.directive ?? evaluate(context, node.expression)
    case 'VariableDeclaration':
      return initialise(context, node)
    case 'BlockStatement':
      return executeBlock(context, node.body)
    case 'IfStatement':
      return flow.branch(
        testOf(context, node.test),
        later(node.consequent),
        node.alternate ? later(node.alternate) : undefined,
      )
    case 'SwitchStatement':
      return executeSwitch(context, node)
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return executeLoop(context, node, labels)
    case 'ForOfStatement':
      return executeForOf(context, node, labels)
    case 'LabeledStatement': {
      const { name } = node.label
      return flow.enclose((end) =>
        execute(context.inner({ labels: [name], isBreakable: false, end }), node.body, [...labels, name]),
      )
    }
    case 'BreakStatement':
    case 'ContinueStatement':
      return flow.jump(targetOf(context, node.label?.name, node.type === 'BreakStatement' ? 'end' : 'next'))
    case 'ReturnStatement': {
      const value = node.argument ? evaluate(context, node.argument) : undefinedOf(flow.g)
      flow.state.set(frame.result, value)
      return flow.jump(frame.end)
    }
    default:
      return refuseSyntax(context, node)
  }
}

/** Compiles a statement on the present path. */
function execute(context: Context, node: Statement, labels: Labels = []): void {
  context.at(node, () => executeHere(context, node, labels))
}
