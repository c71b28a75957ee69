import { Command, InvalidArgumentError } from 'commander'
import type { CheckFlags } from '../file-types/file-type.ts'

function treeVersion(text: string): number {
  if (text === '3' || text === '4') return Number(text)
  throw new InvalidArgumentError('It must be 3 or 4.')
}

export function checkCommand(): Command {
  return new Command('check')
    .description('Validates data files and scenario modules. The exit code is 1 if any is bad.')
    .argument('<files...>', 'the files to check, or folders of behavior tree files')
    .option('--tree-version <n>', 'the BehaviorTree.CPP version of tree files that state none: 3 or 4', treeVersion)
    .action(async (files: string[], flags: CheckFlags) =>
      (await import('../check/check-files.ts')).checkFiles(files, flags),
    )
}
