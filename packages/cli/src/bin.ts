import { describeFailure } from './io/failure.ts'
import { createProgram } from './program.ts'

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

try {
  await createProgram().parseAsync()
} catch (error) {
  process.stderr.write(`${describeFailure(error)}\n`, () => process.exit(1))
}
