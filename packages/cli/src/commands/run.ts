import { Command } from 'commander'
import { bundledScenarios } from '../loader/bundled.ts'
import type { RunFlags } from '../run/run.ts'
import { addParam, listOf, seconds, wholeNumber } from './arguments.ts'

export function runCommand(): Command {
  return new Command('run')
    .description('Runs a scenario without a display, and prints the time that each system takes.')
    .argument(
      '<scenario>',
      'a scenario module, the name of a bundled scenario, a floor plan to evacuate, or a data file to preview',
    )
    .option('--count <n>', 'the scenario\'s "count" parameter', wholeNumber(0))
    .option('--ticks <n>', "ticks to run, unless the scenario ends sooner (default: the scenario's)", wholeNumber(0))
    .option('--patience <seconds>', 'give up on a crowd that gets nowhere for this long (default: 120)', seconds)
    .option('--seed <n>', 'the seed of the random numbers', wholeNumber())
    .option('--threads <n>', 'threads that run the kernels', wholeNumber(1))
    .option('--param <name=value>', 'set a parameter of the scenario; may be repeated', addParam)
    .option('--load <file>', 'start from a save, with its parameters and seed, and run --ticks more')
    .option('--save <file>', 'save the end state')
    .option('--record <file>', 'record the run, for "murmura replay"')
    .option('--hash-every <n>', 'ticks between the hashes of a recording (default: 1)', wholeNumber(1))
    .option('--picture <file>', 'draw the end state into a PNG file')
    .option('--layers <names>', 'debug layers to add to the picture, separated by commas', listOf(String))
    .option('--tracks <file>', "write the walkers' tracks in PedPy's text format")
    .option('--tracks-every <seconds>', 'the time between their frames (default: 0.1)', seconds)
    .option('--report <file>', 'write an HTML page: for a crowd, its clearing times, congestion and heat maps')
    .option('--json', 'print JSON instead of a table')
    .addHelpText('after', () => `\nBundled scenarios: ${[...bundledScenarios().keys()].join(', ')}`)
    .action(async (target: string, flags: RunFlags) => (await import('../run/run.ts')).run(target, flags))
}
