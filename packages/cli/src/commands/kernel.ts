import { Command } from 'commander'

export function kernelCommand(): Command {
  return new Command('kernel')
    .description('Compiles each AssemblyScript file NAME.kernel.ts to a typed module, NAME.generated.ts, beside it.')
    .argument('<files...>', 'the kernels')
    .action(async (files: string[]) => (await import('../kernel/build.ts')).buildKernels(files))
}
