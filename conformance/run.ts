import { existsSync, readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { Argument, program } from 'commander'
import type { ConformanceSet } from './set.ts'

interface Options {
  readonly case?: string
  readonly stack?: boolean
}

const setsFolder = new URL('sets/', import.meta.url)
const setNames = readdirSync(setsFolder)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.slice(0, -'.ts'.length))
  .sort()
const total = { passed: 0, failed: 0 }

function fail(name: string, error: unknown, options: Options): void {
  const reason = error instanceof Error ? (options.stack ? error.stack : error.message) : error
  console.log(`FAIL ${name}\n${String(reason).replace(/^/gm, '     ')}`)
  total.failed++
}

async function runSet(name: string, folder: string, options: Options): Promise<void> {
  const { default: set }: { default: ConformanceSet } = await import(new URL(`${name}.ts`, setsFolder).href)
  const path = resolve(folder, set.source)
  if (!existsSync(path)) return console.log(`${name}: no cases, as ${path} does not exist`)
  const cases = [...(await set.cases(path))].filter((each) => each.name.includes(options.case ?? ''))
  const passedBefore = total.passed
  for (const each of cases) {
    try {
      await each.run()
      total.passed++
    } catch (error) {
      fail(`${name}: ${each.name}`, error, options)
    }
  }
  console.log(`${name}: ${total.passed - passedBefore} of ${cases.length}`)
}

async function conform(folder: string, only: string | undefined, options: Options): Promise<void> {
  for (const name of only ? [only] : setNames) {
    await runSet(name, folder, options).catch((error) => fail(`${name}: its cases cannot be read`, error, options))
  }
  console.log(`${total.passed} passed, ${total.failed} failed`)
  if (total.failed > 0 || total.passed === 0) process.exitCode = 1
}

await program
  .name('npm run conformance --')
  .description('Replays recorded traces through the public API.')
  .argument('<folder>', 'the folder of traces')
  .addArgument(new Argument('[set]', 'the set to run; all if left out').choices(setNames))
  .option('--case <text>', 'run only the cases whose name contains this')
  .option('--stack', 'show the stack of each failure')
  .action(conform)
  .parseAsync()
