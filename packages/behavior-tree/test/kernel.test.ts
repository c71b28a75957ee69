import { createWorld } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import listsKernel from '../src/generated/lists.generated.ts'
import { FAILURE, RUNNING, SKIPPED, SUCCESS, UNWINDING } from '../src/status.ts'

const ROWS = 320
const { memory } = kitOf(await createWorld({ capacity: ROWS }))
const kernel = memory.kernel(listsKernel)
const [list, batch] = [0, 1].map(() => memory.allocate(Int32Array, ROWS, 'a list'))
const [result, state, marks] = [0, 1, 2].map(() => memory.allocate(Uint8Array, ROWS + 64, 'a column'))
const someIds = fc.shuffledSubarray(Array.from({ length: ROWS - 1 }, (_, index) => index + 1))
const column = (values: fc.Arbitrary<number>) => fc.array(values, { minLength: ROWS, maxLength: ROWS })

it('picks the entities at each child, in list order', () => {
  const property = fc.property(someIds, column(fc.constantFrom(0, 1, 2, 40, 250)), (ids, states) => {
    list.set(ids)
    state.set(states)
    const occupied = kernel.readCursors(list.byteOffset, ids.length, state.byteOffset, marks.byteOffset)
    for (const child of [0, 1, 39, 249]) {
      const size = kernel.pick(list.byteOffset, ids.length, marks.byteOffset, child, batch.byteOffset, 0)
      expect([...batch.subarray(0, size)]).toEqual(ids.filter((e) => Math.max(0, states[e] - 1) === child))
      expect((occupied & (1 << child)) !== 0).toBe(size > 0)
    }
  })
  fc.assert(property, { seed: 6, numRuns: 50 })
})

it('moves entities on, keeps them or ends their run, by their result', () => {
  const codes = column(fc.constantFrom(FAILURE, SUCCESS, SKIPPED, RUNNING, UNWINDING))
  const property = fc.property(someIds, codes, fc.nat(249), fc.nat(1), (ids, results, child, proceedOn) => {
    batch.set(ids)
    result.set(results)
    const columns = [result.byteOffset, state.byteOffset] as const
    const size = kernel.advance(batch.byteOffset, ids.length, ...columns, child, proceedOn, marks.byteOffset)
    const proceeds = (e: number) => results[e] === proceedOn || results[e] === SKIPPED
    expect([...batch.subarray(0, size)]).toEqual(ids.filter(proceeds))
    const expected = ids.map((e) => (proceeds(e) ? child + 2 : results[e] >= RUNNING ? child + 1 : 0))
    expect(ids.map((e) => state[e])).toEqual(expected)
  })
  fc.assert(property, { seed: 6, numRuns: 50 })
})
