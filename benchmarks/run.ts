import { fork } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { Argument, program } from 'commander'
import { report } from './harness/report.ts'
import type { CaseResult } from './harness/run-case.ts'
import { loadSuite, suiteNames } from './harness/suites.ts'

interface Options {
  readonly case?: string
  readonly json?: boolean
  readonly cpu?: boolean
  readonly profile?: string
}

function runInOwnProcess(suite: string, index: number, options: Options): Promise<CaseResult | undefined> {
  const entry = fileURLToPath(new URL('harness/case-process.ts', import.meta.url))
  const profiling = options.profile ? ['--cpu-prof', `--cpu-prof-dir=${options.profile}`] : []
  const child = fork(entry, [suite, String(index), options.cpu ? 'cpu' : 'wall'], {
    execArgv: [...process.execArgv, '--expose-gc', '--max-old-space-size=4096', ...profiling],
    // What a case or a peer prints must not get into our standard output.
    stdio: ['ignore', process.stderr, process.stderr, 'ipc'],
    serialization: 'advanced',
  })
  return new Promise((resolve, reject) => {
    let result: CaseResult | undefined
    child.on('message', (message: CaseResult) => {
      result = message
    })
    child.on('error', reject).on('close', () => resolve(result))
  })
}

async function bench(only: string | undefined, options: Options): Promise<void> {
  const results: CaseResult[] = []
  const skipped = new Set<string>()
  for (const suite of only ? [only] : suiteNames()) {
    for (const [index, { name, peer }] of (await loadSuite(suite)).entries()) {
      if (options.case !== undefined && options.case !== name) {
        skipped.add(name)
        continue
      }
      console.error(`${suite}: ${name} against ${peer}`)
      const result = await runInOwnProcess(suite, index, options)
      if (result) results.push(only ? result : { ...result, name: `${suite}/${name}` })
      else {
        console.error(`${suite}: ${name} failed.`)
        process.exitCode = 1
      }
    }
  }
  if (results.length === 0 && !process.exitCode) {
    program.error(`There is no case "${options.case}". Choose from: ${[...skipped].join(', ')}.`)
  }
  if (!options.json) return console.log(report(results))
  console.error(report(results))
  const cases = results.map(({ name, peer, oursMs, peerMs, ratio }) => ({ name, peer, oursMs, peerMs, ratio }))
  console.log(JSON.stringify({ cases }, null, 2))
}

await program
  .name('npm run bench --')
  .description('Times Murmura against its peers, alternating between the two on checked equal work.')
  .addArgument(new Argument('[suite]', 'the suite to run; all if left out').choices(suiteNames()))
  .option('--case <name>', 'run only this case')
  .option('--json', 'print JSON')
  .option('--cpu', 'measure processor time, which is steadier on a busy machine (not for threads)')
  .option('--profile <folder>', 'write a CPU profile of each case into this folder')
  .action(bench)
  .parseAsync()
