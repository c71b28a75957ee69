import { posix } from 'node:path'
import ts from '@typescript/typescript6'

/** One module that a file names. */
export interface Import {
  readonly specifier: string
  readonly line: number
}

function specifierIn(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) return node.arguments[0]
  return ts.isModuleDeclaration(node) ? node.name : undefined
}

/** Every import of a source text: static or dynamic, of values or of types, re-exports and augmentations too. */
export function importsIn(text: string): Import[] {
  const source = ts.createSourceFile('source.ts', text, ts.ScriptTarget.Latest)
  const imports: Import[] = []
  const visit = (node: ts.Node): void => {
    const specifier = specifierIn(node)
    if (specifier !== undefined && ts.isStringLiteralLike(specifier)) {
      imports.push({ specifier: specifier.text, line: source.getLineAndCharacterOfPosition(specifier.end).line + 1 })
    }
    ts.forEachChild(node, visit)
  }
  visit(source)
  return imports
}

/** The file that a relative import names, as a path from the root. */
export function targetOf(file: string, specifier: string): string | undefined {
  return specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : undefined
}

/** The shortest circle through each file that is on one, unless an earlier circle shows that file already. */
export function circlesIn(graph: ReadonlyMap<string, readonly string[]>): string[][] {
  const circles: string[][] = []
  for (const start of graph.keys()) {
    if (circles.some((circle) => circle.includes(start))) continue
    // A Map's loop also visits what is added meanwhile, which makes this a breadth-first search.
    const paths = new Map([[start, [start]]])
    for (const [file, path] of paths) {
      const targets = graph.get(file) ?? []
      if (targets.includes(start)) {
        circles.push([...path, start])
        break
      }
      for (const target of targets) if (!paths.has(target)) paths.set(target, [...path, target])
    }
  }
  return circles
}
