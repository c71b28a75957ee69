import { Command } from 'commander'
import type { ReplayFlags } from '../saves/replay.ts'
import { wholeNumber } from './arguments.ts'

export function replayCommand(): Command {
  return new Command('replay')
    .description('Plays a recording and checks its hashes. If it diverges, names the tick and exits with 1.')
    .argument('<file>', 'a recording, as "murmura run --record" writes')
    .option('--scenario <module>', 'the scenario or floor plan that was recorded, unless it is a bundled one')
    .option('--seek <tick>', 'play up to this tick instead of checking', wholeNumber(0))
    .option('--save <file>', 'save the state where the replay stops')
    .option('--threads <n>', 'threads that run the kernels', wholeNumber(1))
    .option('--json', 'print JSON instead of a table')
    .action(async (file: string, flags: ReplayFlags) => (await import('../saves/replay.ts')).replay(file, flags))
}
