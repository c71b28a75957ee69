import type { NumberArray } from '../base/plain-data.ts'
import compareKernel, { Compared, CompareTable } from '../generated/compare.generated.ts'
import type { Job, Memory } from './memory.ts'

export const WORDS_WORTH_A_THREAD = 2048

/** The job that finds the members whose rows differ from their copies, bit for bit, and its arguments. @internal */
export function comparisonOf(
  memory: Pick<Memory, 'allocate' | 'job'>,
  pairs: readonly { readonly live: NumberArray; readonly copy: NumberArray; readonly items: number }[],
  bitsets: Readonly<Record<'members' | 'seen' | 'differing', Int32Array>>,
): { readonly job: Job; readonly table: CompareTable } {
  const compared = new Compared(memory).reserve(pairs.length)
  for (const [index, { live, copy, items }] of pairs.entries()) {
    compared.at(index).write({ live, copy, rowBytes: items * live.BYTES_PER_ELEMENT })
  }
  return {
    job: memory.job(compareKernel, 'compare', WORDS_WORTH_A_THREAD),
    table: new CompareTable(memory).write({ columns: compared.at(0).address, count: pairs.length, ...bitsets }),
  }
}
