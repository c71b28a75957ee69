import { diffSnapshots } from '@murmura/ecs-core'
import { play, type Setting } from './arena.ts'
import { interpret, type Math32 } from './interpreter.ts'
import { functionOf } from './probe.ts'
import { randomProgram } from './random-programs.ts'

/** Runs a random program compiled, and as JavaScript (at 64) or in the interpreter (at 32). Throws if they differ. */
export async function checkProgram(seed: number, precision: 32 | 64, math32: Math32, setting: Setting = {}) {
  const program = randomProgram(seed)
  const real = { step: functionOf(program.step), helper: functionOf(program.helper) }
  const model = precision === 64 ? real : interpret(program, math32)
  const fail = (problem: unknown): never => {
    throw new Error(`Seed ${seed} at ${precision} bits: ${problem}\n${program.step}\n${program.helper}`, {
      cause: problem,
    })
  }
  const compiled = await play(seed, real.step, real.helper, { ...setting, precision }).catch(fail)
  const expected = await play(seed, model.step, model.helper, { count: setting.count, precision, debug: true }).catch(
    fail,
  )
  if (compiled.hash() !== expected.hash()) fail(JSON.stringify(diffSnapshots(compiled.snapshot(), expected.snapshot())))
  compiled.dispose()
  expected.dispose()
}
