// Random programs, compiled: against JavaScript at 64 bits, against the stated rules at 32, and after minifying.
import { checkProgram } from '../packages/compile/test/support/differential.ts'
import { checkMinified } from '../packages/compile/test/support/minifiers.ts'
import { compiledMath32 } from '../packages/compile/test/support/probe.ts'

/** The tests have the seeds below this. */
const FIRST_SEED = 1000
/** Enough entities to be split over threads, and taken in the order of cells. */
const LARGE = { threads: 2, count: 4000 }

export async function soakCompiled(programs: number): Promise<boolean> {
  const math32 = await compiledMath32()
  let sound = 0
  for (let seed = FIRST_SEED; seed < FIRST_SEED + programs; seed++) {
    try {
      await checkProgram(seed, 64, math32, seed % 100 === 99 ? LARGE : {})
      await checkProgram(seed, 32, math32)
      if (seed % 4 === 0) await checkMinified(seed)
      sound++
    } catch (error) {
      console.log(`  ${(error as Error).message}`)
    }
  }
  console.log(`${sound === programs ? 'ok' : 'FAIL'} compiled-programs: ${sound} of ${programs} give the right bits`)
  return sound === programs
}
