// Which names a piece of syntax declares.
import type { AnyNode, Pattern } from 'acorn'

/** The names that a pattern binds. */
export function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name]
    case 'AssignmentPattern':
      return namesIn(pattern.left)
    case 'RestElement':
      return namesIn(pattern.argument)
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn)
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each))
    default:
      return []
  }
}

/** The names that `var` declares anywhere in a statement. They belong to the whole function. */
export function hoistedNames(node: AnyNode | null | undefined): string[] {
  switch (node?.type) {
    case 'VariableDeclaration':
      return node.kind === 'var' ? node.declarations.flatMap(({ id }) => namesIn(id)) : []
    case 'BlockStatement':
      return node.body.flatMap(hoistedNames)
    case 'IfStatement':
      return [node.consequent, node.alternate].flatMap(hoistedNames)
    case 'ForStatement':
      return [node.init, node.body].flatMap(hoistedNames)
    case 'ForOfStatement':
      return [node.left, node.body].flatMap(hoistedNames)
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'LabeledStatement':
      return hoistedNames(node.body)
    case 'SwitchStatement':
      return node.cases.flatMap(({ consequent }) => consequent.flatMap(hoistedNames))
    default:
      return []
  }
}

/** Whether an expression is one of the counters that Istanbul adds to measure coverage: `cov_1x2y().s[3]++`. */
export function isCoverageCounter(node: AnyNode): boolean {
  if (node.type !== 'UpdateExpression') return false
  let root: AnyNode = node.argument
  while (root.type === 'MemberExpression') root = root.object
  if (root.type === 'CallExpression') root = root.callee
  return root !== node.argument && root.type === 'Identifier' && root.name.startsWith('cov_')
}
