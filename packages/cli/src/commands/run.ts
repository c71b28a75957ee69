import { Command } from 'commander'
import { bundledScenarios } from '../loader/bundled.ts'
import type { RunFlags } from '../run/run.ts'
import { addParam, listOf, wholeNumber } from './arguments.ts'

export function runCommand(): Command {
  return new Command('run')
    .description('Runs a scenario without a display, and prints the time that each system takes.')
    .argument('<scenario>', 'a scenario module, the name of a bundled scenario, or a data file to preview')
    .option('--count <n>', 'the scenario\'s "count" parameter', wholeNumber(0))
    .option('--ticks <n>', "ticks to run (default: the scenario's)", wholeNumber(0))
    .option('--seed <n>', 'the seed of the random numbers', wholeNumber())
    .option('--threads <n>', 'threads that run the kernels', wholeNumber(1))
    .option('--param <name=value>', 'set a parameter of the scenario; may be repeated', addParam)
    .option('--load <file>', 'start from a save, with its parameters and seed, and run --ticks more')
    .option('--save <file>', 'save the end state')
    .option('--record <file>', 'record the run, for "murmura replay"')
    .option('--hash-every <n>', 'ticks between the hashes of a recording (default: 1)', wholeNumber(1))
    .option('--picture <file>', 'draw the end state into a PNG file')
    .option('--layers <names>', 'debug layers to add to the picture, separated by commas', listOf(String))
    .option('--json', 'print JSON instead of a table')
    .addHelpText('after', () => `\nBundled scenarios: ${[...bundledScenarios().keys()].join(', ')}`)
    .action(async (target: string, flags: RunFlags) => (await import('../run/run.ts')).run(target, flags))
}
