import { Command } from 'commander'

export function inspectCommand(): Command {
  return new Command('inspect')
    .description('Checks a save or a recording and prints what it holds.')
    .argument('<file>', 'a save or a recording')
    .option('--json', 'print JSON instead of a table')
    .action(async (file: string, flags: { json?: boolean }) =>
      (await import('../saves/inspect.ts')).inspect(file, flags),
    )
}
