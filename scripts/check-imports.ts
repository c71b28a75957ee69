// Holds every file to import-rules.ts, and refuses circles of imports. Imports of types count like any other.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, sourceFiles } from './checkout.ts'
import { circlesIn, importsIn, targetOf } from './import-graph.ts'
import { coreProblem, importProblem, textProblem } from './import-rules.ts'

const FOLDERS = ['packages', 'demos', 'benchmarks', 'conformance', 'validation', 'starter', 'scripts', 'test']
/** Tests and tooling may use any package or library. */
const PRODUCT = /^(?!.*\/test\/)(packages\/[^/]+\/src|demos|benchmarks|conformance|validation)\//
const graph = new Map<string, string[]>()

function refuse(message: string): void {
  console.error(message)
  process.exitCode = 1
}

for (const file of FOLDERS.flatMap(sourceFiles)) {
  const text = readFileSync(join(root, file), 'utf8')
  const imports = importsIn(text)
  const inText = textProblem(file, text)
  if (inText !== undefined) refuse(`${file} ${inText}.`)
  for (const { specifier, line } of imports) {
    const problem = coreProblem(file, specifier) ?? (PRODUCT.test(file) ? importProblem(file, specifier) : undefined)
    if (problem !== undefined) refuse(`${file}:${line} imports "${specifier}", but ${problem}.`)
  }
  if (PRODUCT.test(file))
    graph.set(
      file,
      imports.flatMap(({ specifier }) => targetOf(file, specifier) ?? []),
    )
}
for (const circle of circlesIn(graph)) refuse(`A circle of imports: ${circle.join(' > ')}. Move what they share.`)
