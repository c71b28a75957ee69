// Holds every source file to the table in import-rules.ts.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from '@typescript/typescript6'
import { root, sourceFiles } from './checkout.ts'
import { importProblem } from './import-rules.ts'

const packageFolders = readdirSync(join(root, 'packages')).map((name) => `packages/${name}/src`)
const files = [...packageFolders, 'demos', 'benchmarks', 'conformance', 'validation'].flatMap(sourceFiles)

for (const file of files.filter((each) => !each.includes('/test/'))) {
  const text = readFileSync(join(root, file), 'utf8')
  for (const { fileName: specifier, pos } of ts.preProcessFile(text).importedFiles) {
    const problem = importProblem(file, specifier)
    if (problem === undefined) continue
    console.error(`${file}:${text.slice(0, pos).split('\n').length} imports "${specifier}", but ${problem}.`)
    process.exitCode = 1
  }
}
