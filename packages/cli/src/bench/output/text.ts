import { formatTable } from '../../io/format.ts'
import type { BenchResult, BenchRun, Measurement } from '../result.ts'
import {
  describeMethod,
  describeRegressions,
  describeRival,
  describeSettings,
  describeState,
  memoryRows,
  rivalName,
  sweepRows,
  systemRows,
} from './tables.ts'

function measurementBlocks(heading: string, measurement: Measurement): string[] {
  return [`${heading}\n${describeState(measurement)}`, formatTable(systemRows(measurement))]
}

function runBlocks(run: BenchRun, withMemory: boolean): string[] {
  const { name, vs } = run
  return [
    ...measurementBlocks(`${name} with ${describeSettings(run)}`, run),
    ...(withMemory && run.components.length > 0 ? [formatTable(memoryRows(run))] : []),
    ...(vs ? [...measurementBlocks(rivalName(run, vs), vs), describeRival(run, vs)] : []),
  ]
}

/** A result of `bench` as the tables that `murmura bench` prints. */
export function formatBench(result: BenchResult): string {
  const { runs } = result
  const blocks = [
    describeMethod(result),
    ...runs.flatMap((run) => runBlocks(run, run === runs.at(-1))),
    runs.length > 1 ? formatTable(sweepRows(runs)) : '',
    describeRegressions(result).join('\n'),
  ]
  return blocks.filter(Boolean).join('\n\n')
}
