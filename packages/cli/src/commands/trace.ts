import { Command } from 'commander'
import type { TraceOptions } from '../trace/trace-file.ts'

export function traceCommand(): Command {
  return new Command('trace')
    .description('Prints or plots the path in a trajectory file.')
    .argument('<file>', 'a trajectory file (JSON)')
    .option('--seconds <time>', 'how much of it to show (default: until it ends, or 10)')
    .option('--step <time>', 'the seconds between printed rows (default: a twentieth of the whole)')
    .option('--picture <file>', 'plot it into a .png or .svg file')
    .option('--json', 'print JSON and nothing else')
    .action(async (file: string, options: TraceOptions) =>
      (await import('../trace/trace-file.ts')).traceFile(file, options),
    )
}
