// Writes the list of everything public to public-api.txt. With --check, fails if that file is out of date instead.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createProgram } from '../packages/cli/src/program.ts'
import { root } from './checkout.ts'
import { describeCommands, describeEntryPoints } from './describe-api.ts'

const listFile = join(root, 'public-api.txt')
const { lines, undocumented } = describeEntryPoints()
const actual = new Set([...lines, ...describeCommands(createProgram())].sort())

function fail(heading: string, items: readonly string[]): void {
  if (items.length === 0) return
  console.error(`${heading}\n${items.map((item) => `  ${item}`).join('\n')}`)
  process.exitCode = 1
}

if (!process.argv.includes('--check')) {
  writeFileSync(listFile, `${[...actual].join('\n')}\n`)
} else if (existsSync(listFile)) {
  const listed = new Set(readFileSync(listFile, 'utf8').trimEnd().split(/\r?\n/))
  const removed = [...listed].filter((line) => !actual.has(line))
  const added = [...actual].filter((line) => !listed.has(line))
  fail('Removed from the public API, or changed. Users depend on these:', removed)
  fail('New in the public API. If these are to stay for good, list them with `npm run api`:', added)
} else {
  fail('The list of the public API is missing. Write it with `npm run api`:', [listFile])
}
fail('Public names with no doc comment:', undocumented)
