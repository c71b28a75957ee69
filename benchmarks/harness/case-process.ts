// Runs cases and sends each result to the parent. Arguments: SUITE CLOCK INDEX...
import { runCase } from './run-case.ts'
import { loadSuite } from './suites.ts'

function processorTime(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

const [suite, clock, ...indices] = process.argv.slice(2)
const cases = await loadSuite(suite)
for (const subject of indices.map((index) => cases[Number(index)])) {
  console.error(`${suite}: ${subject.name} against ${subject.peer}`)
  const result = await runCase(subject, clock === 'cpu' ? processorTime : undefined)
  await new Promise((sent) => process.send?.(result, sent))
}
process.exit()
