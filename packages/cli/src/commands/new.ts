import { Command } from 'commander'

export function newCommand(): Command {
  return new Command('new')
    .description('Writes a starter project with a scenario, a page and a test.')
    .argument('<folder>', 'a new or empty folder')
    .option('--from <spec>', 'the murmura to depend on: a tarball, a git URL or any npm specifier (default: this copy)')
    .action(async (folder: string, { from }: { from?: string }) =>
      (await import('../new/new-project.ts')).newProject(folder, from),
    )
}
