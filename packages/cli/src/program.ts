import { Command } from 'commander'
import { benchCommand } from './commands/bench.ts'
import { checkCommand } from './commands/check.ts'
import { inspectCommand } from './commands/inspect.ts'
import { kernelCommand } from './commands/kernel.ts'
import { newCommand } from './commands/new.ts'
import { replayCommand } from './commands/replay.ts'
import { runCommand } from './commands/run.ts'
import { studyCommand, workerCommand } from './commands/study.ts'
import { traceCommand } from './commands/trace.ts'
import { readManifest } from './loader/installation.ts'

// A command's file only declares it. Its action imports the code that does the work, so a run loads nothing else.
const COMMANDS: readonly (() => Command)[] = [
  newCommand,
  runCommand,
  replayCommand,
  inspectCommand,
  studyCommand,
  workerCommand,
  benchCommand,
  checkCommand,
  traceCommand,
  kernelCommand,
]

export function createProgram(): Command {
  const program = new Command('murmura')
    .description('Runs, measures and checks Murmura simulations.')
    .showHelpAfterError()
    .version(readManifest().version)
  for (const command of COMMANDS) program.addCommand(command())
  return program
}
