// Runs one case and sends its result to the parent. Arguments: SUITE INDEX CLOCK
import { runCase } from './run-case.ts'
import { loadSuite } from './suites.ts'

function processorTime(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

const [suite, index, clock] = process.argv.slice(2)
const cases = await loadSuite(suite)
const result = await runCase(cases[Number(index)], clock === 'cpu' ? processorTime : undefined)
process.send?.(result, () => process.exit())
