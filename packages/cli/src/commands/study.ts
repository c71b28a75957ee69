import { Command } from 'commander'
import type { WorkerFlags } from '../study/queue/worker.ts'
import type { StudyFlags } from '../study/study-command.ts'
import { wholeNumbers } from '../study/sweep-text.ts'
import { addParam, seconds, wholeNumber } from './arguments.ts'

function withMachineFlags(command: Command): Command {
  return command
    .option('--jobs <n>', 'runs at once (default: one for each core)', wholeNumber(1))
    .option('--threads <n>', 'threads of each run (default: 1)', wholeNumber(1))
    .option('--memory <MiB>', "the most that a run may take (default: a share of the machine's)", wholeNumber(128))
}

export function studyCommand(): Command {
  return withMachineFlags(
    new Command('study')
      .description('Runs a scenario with many seeds and parameters, on all cores or across machines, and summarises.')
      .argument('<scenario>', 'as for run')
      .option('--seed <values>', 'seeds, such as 1..30 or 1,2,5', wholeNumbers())
      .option('--count <values>', 'values of the "count" parameter, such as 100,1k or 1k..5k:500', wholeNumbers(0))
      .option(
        '--param <name=values>',
        'values of a parameter, such as 0.8,1 or 0.8..1.2:0.1; may be repeated',
        addParam,
      )
      .option('--samples <n>', 'sample the ranges with a Latin hypercube of this many points', wholeNumber(1))
      .option('--ticks <n>', "the most ticks of a run (default: the scenario's)", wholeNumber(0))
      .option('--patience <seconds>', 'give up on a crowd that gets nowhere for this long (default: 120)', seconds)
      .option('--load <file>', 'start every run from a save')
      .option('--every <seconds>', 'also read the counters this often, in simulated time', seconds)
      .option('--csv <file>', 'write a row per run')
      .option('--series <file>', 'write a row per run and time, as CSV')
      .option('--html <file>', 'write a self-contained report with plots')
      .option('--json', 'print JSON instead of tables')
      .option('--store <folder>', 'where results are kept as they arrive (default: .murmura/studies)')
      .option('--fresh', 'run everything again, whatever has been kept')
      .option('--timeout <seconds>', 'real time for a set-up or one tick, before a run has hung (default: 60)', seconds)
      .option('--queue <url>', 'leave the runs to workers, through the Redis server at redis://HOST:PORT'),
  ).action(async (target: string, flags: StudyFlags) =>
    (await import('../study/study-command.ts')).studyCommand(target, flags),
  )
}

export function workerCommand(): Command {
  return withMachineFlags(
    new Command('worker')
      .description('Does the runs of "murmura study --queue" on this machine, until it is stopped.')
      .argument('<scenario>', 'the same scenario as the study has')
      .requiredOption('--queue <url>', 'the Redis server, as redis://HOST:PORT')
      .option('--lock <seconds>', 'how long it may be silent before others take its runs (default: 20)', seconds),
  ).action(async (target: string, flags: WorkerFlags) => (await import('../study/queue/worker.ts')).work(target, flags))
}
