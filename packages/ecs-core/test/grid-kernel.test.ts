import { expect, test } from 'vitest'
import { SortedPoints } from '../src/features/grid/sorted-points.ts'
import { Memory } from '../src/memory/memory.ts'

/** Runs each job in pieces, last first, as threads might. */
class CuttingMemory extends Memory {
  override job(source, name, grain) {
    const run = super.job(source, name, grain)
    return (start, end, table) => {
      for (let stop = end, size = 1; stop > start; stop -= size++) run(Math.max(start, stop - size), stop, table)
    }
  }
}

function sortedOn(memory, dimensions) {
  const columns = [37, 59, 83].slice(0, dimensions).map((stride) => {
    const column = memory.allocate(Float32Array, 1000, 'test')
    for (let id = 0; id < 1000; id++) column[id] = id % 100 === 6 ? Number.NaN : ((id * stride) % 101) / 7 - 5
    return column
  })
  const ids = memory.allocate(Uint32Array, 499, 'test')
  for (let index = 0; index < ids.length; index++) ids[index] = 2 * index
  const points = new SortedPoints(memory, columns, 2)
  points.rebuild(ids)
  const records = Array.from({ length: points.count }, (_, index) => [
    ...points.records.subarray(4 * index, 4 * index + 3),
    points.recordIds[4 * index + 3],
  ])
  return { records, expected: [...ids].map((id) => [columns[0][id], columns[1][id], columns[2]?.[id] ?? 0, id]) }
}

test.each([2, 3])('in %i dimensions, points are sorted by wrapped cell however the jobs are cut', (dimensions) => {
  const { records, expected } = sortedOn(new Memory(), dimensions)
  // The points span 8 cells of each axis.
  const bucket = ([u, v, w]) => (Math.floor(u / 2) & 7) + 8 * (Math.floor(v / 2) & 7) + 64 * (Math.floor(w / 2) & 7)
  const finite = expected.filter(([u]) => !Number.isNaN(u))
  expect(records).toEqual(finite.sort((left, right) => bucket(left) - bucket(right)))
  expect(sortedOn(new CuttingMemory(), dimensions).records).toEqual(records)
})
