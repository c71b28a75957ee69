// The front of a march. Nearly every node is queued about a cell ahead of the last to settle, so those go in a ring of
// narrow buckets, which costs far less than a heap. The heap takes the rest: seeds, dear cells, and all that is cut off.

import { pop, push } from './heap'
import { setWord, wordAt } from './records'
import { Search } from './search-nodes'
import { lesser } from './vectors'

export const BUCKETS = 512
/** The order within a bucket is arbitrary, which turns a way by at most the inverse of this, in radians. */
const BUCKETS_PER_CELL: f32 = 64
/** Beyond this bucket, 32 bits no longer tell one from the next. */
const LAST_BUCKET: f32 = 8e6

function bucketOf(search: Search, travel: f32): i32 {
  return <i32>lesser(travel * search.cellsPerMetre * BUCKETS_PER_CELL, LAST_BUCKET)
}

/** Queues a node that a link has reached. Until it settles, its owner is the next in its bucket, from 1. */
export function enqueue(search: Search, node: i32, bound: f32): void {
  const bucket = max(inline.always(bucketOf(search, bound)), search.cursor)
  if (bound < 0 || bucket - search.cursor >= BUCKETS || bucket >= <i32>LAST_BUCKET) {
    push(search.heap, search.queued++, bound, node)
    return
  }
  const slot = bucket & (BUCKETS - 1)
  setWord(search.owners, node, wordAt(search.buckets, slot))
  setWord(search.buckets, slot, node + 1)
  search.bucketed++
}

/** Takes the next node, as an entry of the heap. The bound of one from a bucket is that bucket's end. */
export function dequeue(search: Search): u64 {
  while (search.bucketed > 0) {
    const slot = search.cursor & (BUCKETS - 1)
    const first = wordAt(search.buckets, slot)
    if (first !== 0) {
      setWord(search.buckets, slot, wordAt(search.owners, first - 1))
      search.bucketed--
      setWord(search.owners, first - 1, 0)
      const bound = <f32>(search.cursor + 1) * search.cellSize * (1 / BUCKETS_PER_CELL)
      return ((<u64>reinterpret<u32>(bound)) << 32) | <u64>(first - 1)
    }
    if (
      search.queued > 0 &&
      load<i32>(search.heap, 4) >= 0 &&
      bucketOf(search, load<f32>(search.heap, 4)) <= search.cursor
    )
      return pop(search.heap, --search.queued)
    search.cursor++
  }
  search.cursor = bucketOf(search, abs<f32>(load<f32>(search.heap, 4)))
  return pop(search.heap, --search.queued)
}
