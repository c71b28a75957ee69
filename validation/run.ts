// Checks the crowd models against published tests and measurements.
import { parseArgs } from 'node:util'
import { savePlot } from 'murmura/cli'
import type { Case } from './case.ts'
import { CASES } from './cases/index.ts'
import { describeSet } from './parameter-sets.ts'

const USAGE = `Usage: npm run validate -- [CASE...] [--seeds N] [--plot FILE]
  CASE     a number from 1 to ${CASES.length} (default: all)
  --seeds  how many seeds to average over (default: 10)
  --plot   where to draw speed against density (default: out/speed-density.png)`

function readArguments(): { cases: readonly Case[]; seeds: number; plot: string } {
  const options = {
    seeds: { type: 'string', default: '10' },
    plot: { type: 'string', default: 'out/speed-density.png' },
  } as const
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  const seeds = Number(values.seeds)
  if (!Number.isInteger(seeds) || seeds < 1)
    throw new Error(`--seeds must be a whole number above 0, not "${values.seeds}".`)
  const chosen = positionals.map((text) => {
    const found = CASES.find(({ number }) => String(number) === text)
    if (found === undefined) throw new Error(`There is no case "${text}".`)
    return found
  })
  return { cases: chosen.length > 0 ? chosen : CASES, seeds, plot: values.plot }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

async function passes(each: Case, seeds: number, plotFile: string): Promise<boolean> {
  console.log(`${each.number}. ${each.name}\n   set "${each.set.model.name}" (${describeSet(each.set)})`)
  try {
    const { checks, plot } = await each.run(seeds)
    for (const { what, measured, accepted, passed } of checks) {
      console.log(`   ${passed ? 'ok  ' : 'FAIL'} ${what.padEnd(42)} ${measured.padEnd(10)} accepted: ${accepted}`)
    }
    if (plot !== undefined) {
      savePlot(plotFile, plot)
      console.log(`   plot: ${plotFile}`)
    }
    return checks.every(({ passed }) => passed)
  } catch (error) {
    console.log(`   FAIL ${messageOf(error)}`)
    return false
  }
}

async function main(): Promise<number> {
  const { cases, seeds, plot } = readArguments()
  let failed = 0
  for (const each of cases) if (!(await passes(each, seeds, plot))) failed++
  console.log(`${cases.length - failed} passed, ${failed} failed`)
  return failed > 0 ? 1 : 0
}

process.exitCode = await main().catch((error) => {
  console.error(`${messageOf(error)}\n${USAGE}`)
  return 2
})
