import { type Entity, ID_SPAN } from '../../api/definition.ts'
import { countInRuns } from '../../runtime/state/image.ts'

/** Whether numbers are the starts and ends of runs of ids, in order. */
export function isRuns(runs: Uint32Array): boolean {
  return runs.length % 2 === 0 && runs.every((edge, at) => edge > (at === 0 ? 0 : runs[at - 1]) && edge <= ID_SPAN)
}

/** Every id of some runs (start and end pairs). */
export function idsInRuns(runs: ArrayLike<number>): Uint32Array {
  const ids = new Uint32Array(countInRuns(runs))
  for (let at = 0, next = 0; at < runs.length; at += 2)
    for (let id = runs[at]; id < runs[at + 1]; id++) ids[next++] = id
  return ids
}

/** The runs that ascending ids make. */
export function runsOfIds(ids: Iterable<Entity>): Uint32Array {
  const runs: number[] = []
  for (const id of ids) {
    if (runs.at(-1) === id) runs[runs.length - 1]++
    else runs.push(id, id + 1)
  }
  return Uint32Array.from(runs)
}

/** The lowest id of `inner` that `outer` lacks. Neither has runs that touch. */
export function firstOutside(inner: Uint32Array, outer: Uint32Array): Entity | undefined {
  for (let at = 0, around = 0; at < inner.length; at += 2) {
    while (around < outer.length && outer[around + 1] <= inner[at]) around += 2
    if (around === outer.length || outer[around] > inner[at]) return inner[at]
    if (outer[around + 1] < inner[at + 1]) return outer[around + 1]
  }
  return undefined
}
