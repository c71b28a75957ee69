import { fork } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { Argument, program } from 'commander'
import { report } from './harness/report.ts'
import type { CaseResult } from './harness/run-case.ts'
import { loadSuite, suiteNames } from './harness/suites.ts'
import type { Case } from './suite.ts'

interface Options {
  readonly case?: string
  readonly json?: boolean
  readonly cpu?: boolean
  readonly profile?: string
}

function runInOwnProcess(suite: string, indices: number[], options: Options): Promise<CaseResult[]> {
  const entry = fileURLToPath(new URL('harness/case-process.ts', import.meta.url))
  const profiling = options.profile ? ['--cpu-prof', `--cpu-prof-dir=${options.profile}`] : []
  const child = fork(entry, [suite, options.cpu ? 'cpu' : 'wall', ...indices.map(String)], {
    execArgv: [...process.execArgv, '--expose-gc', '--max-old-space-size=4096', ...profiling],
    // What a case or a peer prints must not get into our standard output.
    stdio: ['ignore', process.stderr, process.stderr, 'ipc'],
    serialization: 'advanced',
  })
  return new Promise((resolve, reject) => {
    const results: CaseResult[] = []
    child.on('message', (result: CaseResult) => results.push(result))
    child.on('error', reject).on('close', () => resolve(results))
  })
}

/** The indices of the wanted cases, grouped by the process that they run in. */
function processesFor(cases: readonly Case[], wanted: string | undefined): number[][] {
  const groups: number[][] = [[]]
  cases.forEach(({ name, sharesProcess }, index) => {
    if (!sharesProcess) groups.push([])
    if (wanted === undefined || wanted === name) groups[groups.length - 1].push(index)
  })
  return groups.filter((group) => group.length > 0)
}

async function bench(only: string | undefined, options: Options): Promise<void> {
  const results: CaseResult[] = []
  const known = new Set<string>()
  for (const suite of only ? [only] : suiteNames()) {
    const cases = await loadSuite(suite)
    for (const { name } of cases) known.add(name)
    for (const indices of processesFor(cases, options.case)) {
      const finished = await runInOwnProcess(suite, indices, options)
      results.push(...finished.map((result) => (only ? result : { ...result, name: `${suite}/${result.name}` })))
      if (finished.length === indices.length) continue
      console.error(`${suite}: ${cases[indices[finished.length]].name} failed.`)
      process.exitCode = 1
    }
  }
  if (results.length === 0 && !process.exitCode) {
    program.error(`There is no case "${options.case}". Choose from: ${[...known].join(', ')}.`)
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
