import type { Function as FunctionNode, Node as Syntax } from 'acorn'
import { hoistedNames, namesIn } from '../parse/bindings.ts'
import type { Source } from '../parse/source.ts'
import { Context, type Host, type Unit } from './context.ts'
import { destructure, evaluate } from './expressions.ts'
import type { Flow, Variable } from './flow.ts'
import { Maths } from './math.ts'
import { executeBlock } from './statements.ts'
import { thing, undefinedOf, unset, type Value } from './values.ts'

/** Compiles functions, by writing each call out in full. */
export class Functions implements Unit {
  readonly flow: Flow
  readonly maths: Maths
  readonly host: Host
  private readonly loops = new Map<Syntax, object>()
  private readonly running = new Set<FunctionNode>()

  constructor(flow: Flow, host: Host) {
    this.flow = flow
    this.host = host
    this.maths = new Maths(flow, (source, args, self) => this.inline(source, source.tree, undefined, args, self))
  }

  functionOf(source: Source, tree: FunctionNode, outer: Context | undefined): Value {
    const isArrow = tree.type === 'ArrowFunctionExpression'
    return thing('a function', {
      call: (args, self) => this.inline(source, tree, outer, args, isArrow ? outer?.frame.self : self),
    })
  }

  memoryOf(loop: Syntax): object {
    const memory = this.loops.get(loop) ?? {}
    this.loops.set(loop, memory)
    return memory
  }

  private inline(
    source: Source,
    tree: FunctionNode,
    outer: Context | undefined,
    args: readonly Value[],
    self: Value | undefined,
  ): Value {
    const { flow, running } = this
    const { g } = flow
    const { params, body } = tree
    if (running.has(tree)) flow.refuse('a function calls itself.', 'Write it as a loop.')
    if (tree.async || tree.generator) {
      flow.at({ source, start: tree.start, end: body.start }, () =>
        flow.refuse('an async function or a generator cannot be compiled.', 'Keep its progress in a field.'),
      )
    }
    const result: Variable = {}
    const variables = [result]
    running.add(tree)
    flow.state.set(result, unset(g))
    flow.call(flow.active, () =>
      flow.enclose((end) => {
        const context = new Context(this, { source, self, result, end, variables }, outer)
        for (const name of [...hoistedNames(body), ...params.flatMap(namesIn)]) {
          flow.state.set(context.declare(name, false), undefinedOf(g))
        }
        for (const [index, param] of params.entries()) destructure(context, param, args[index] ?? undefinedOf(g), true)
        if (body.type === 'BlockStatement') executeBlock(context, body.body)
        const value = body.type === 'BlockStatement' ? undefinedOf(g) : evaluate(context, body)
        flow.state.set(result, value)
      }),
    )
    running.delete(tree)
    const value = flow.state.get(result) as Value
    // A function that is returned may still need them.
    if (value.sort === 'scalar') for (const variable of variables) flow.state.delete(variable)
    return value.sort === 'scalar' && value.isSingle === g.unused ? undefinedOf(g) : value
  }
}
