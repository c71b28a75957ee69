// Holds every source file to import-rules.ts, and refuses circles of imports.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, sourceFiles } from './checkout.ts'
import { circlesIn, importsIn, targetOf } from './import-graph.ts'
import { importProblem } from './import-rules.ts'

const packageFolders = readdirSync(join(root, 'packages')).map((name) => `packages/${name}/src`)
const files = [...packageFolders, 'demos', 'benchmarks', 'conformance', 'validation'].flatMap(sourceFiles)
const graph = new Map<string, string[]>()

function refuse(message: string): void {
  console.error(message)
  process.exitCode = 1
}

for (const file of files.filter((each) => !each.includes('/test/'))) {
  const imports = importsIn(readFileSync(join(root, file), 'utf8'))
  graph.set(
    file,
    imports.flatMap(({ specifier }) => targetOf(file, specifier) ?? []),
  )
  for (const { specifier, line } of imports) {
    const problem = importProblem(file, specifier)
    if (problem !== undefined) refuse(`${file}:${line} imports "${specifier}", but ${problem}.`)
  }
}
if (process.argv.includes('--circles'))
  for (const circle of circlesIn(graph)) refuse(`A circle of imports: ${circle.join(' > ')}`)
