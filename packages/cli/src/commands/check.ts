import { Command } from 'commander'

export function checkCommand(): Command {
  return new Command('check')
    .description('Validates data files and scenario modules. The exit code is 1 if any is bad.')
    .argument('<files...>', 'the files to check')
    .action(async (files: string[]) => (await import('../check/check-files.ts')).checkFiles(files))
}
