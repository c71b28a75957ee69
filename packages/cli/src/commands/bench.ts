import { Command, InvalidArgumentError } from 'commander'
import type { BenchFlags } from '../bench/bench-files.ts'
import { addParam, listOf, wholeNumber } from './arguments.ts'

function percentage(text: string): number {
  if (/^\d+(\.\d+)?%$/.test(text)) return Number.parseFloat(text) / 100
  throw new InvalidArgumentError('Write it as a percentage, such as 15%.')
}

export function benchCommand(): Command {
  return new Command('bench')
    .description('Measures a scenario or a single system. Lists are separated by commas, and every combination is run.')
    .argument('<scenario>', 'as for run, or a module that exports a system and its entities\' "parts"')
    .option('--count <list>', 'entity counts, such as 10k,100k,1M', listOf(wholeNumber(0)))
    .option('--seed <list>', 'seeds', listOf(wholeNumber()))
    .option('--threads <list>', 'numbers of threads', listOf(wholeNumber(1)))
    .option('--param <name=list>', 'values of a parameter; may be repeated', addParam)
    .option('--warm-up <n>', 'untimed ticks (default: 100)', wholeNumber(0))
    .option('--ticks <n>', 'timed ticks (default: 200)', wholeNumber(1))
    .option('--vs <other>', 'alternate with another version, and compare times and hashes')
    .option('--baseline <file>', 'fail if slower than this earlier output of --json')
    .option('--tolerance <percent>', 'how much slower than the baseline is allowed (default: 10%)', percentage)
    .option('--json', 'print JSON instead of tables')
    .option('--csv <file>', 'write a row per run and system')
    .option('--html <file>', 'write a self-contained report with plots')
    .option('--trace <file>', "write the ticks for Chrome's performance panel or Perfetto")
    .action(async (target: string, flags: BenchFlags) =>
      (await import('../bench/bench-files.ts')).benchFiles(target, flags),
    )
}
