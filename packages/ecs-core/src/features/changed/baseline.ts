import { lowestId } from '../../base/bits.ts'
import compareKernel, { type CompareTable } from '../../generated/compare.generated.ts'
import { comparisonOf, WORDS_WORTH_A_THREAD } from '../../memory/comparison.ts'
import type { Job } from '../../memory/memory.ts'
import type { Engine } from '../../runtime/engine.ts'
import { Columns } from '../../storage/column.ts'
import type { ArenaList } from '../../storage/list.ts'
import type { Table } from '../../storage/table.ts'

function sameItems(left: ArenaList, right: ArenaList, id: number): boolean {
  const length = left.lengths[id]
  if (length !== right.lengths[id]) return false
  for (let index = 0, from = left.start(id), to = right.start(id); index < length; index++) {
    if (!Object.is(left.items[from + index], right.items[to + index])) return false
  }
  return true
}

/** One component's values as one reader last saw them. Comparing with a copy finds a write however it was made. */
export class Baseline {
  readonly table: Table
  /** The copies, and the entities whose values they hold. */
  readonly columns: Columns
  readonly bits: Int32Array
  /** What the last comparison found. */
  readonly differing: Int32Array
  /** What the reader is given, and the `clock.runs` for which that holds. */
  readonly changed: Int32Array
  lookedAt = -1
  /** While the members stay at this version, no id among them can have been reused. */
  private membersVersion = -1
  private readonly engine: Engine
  private readonly arguments: CompareTable
  private readonly compareJob: Job
  private readonly forgetJob: Job

  constructor(engine: Engine, table: Table) {
    const { memory, bitsets, entities, tables } = engine
    const { name, fields } = table.component
    const purpose = `changed(${name})`
    this.engine = engine
    this.table = table
    this.columns = new Columns(tables.context, purpose, fields, bitsets.rows)
    this.bits = bitsets.bitset(purpose)
    this.differing = bitsets.bitset(purpose)
    this.changed = bitsets.bitset(purpose)
    const fixed = table.columns.all.filter(({ list }) => list === undefined)
    const copies = this.columns.byName
    const pairs = fixed.map(({ name: key, data, field }) => ({
      live: data,
      copy: copies[key].data,
      items: field.length,
    }))
    const comparison = comparisonOf(memory, pairs, { members: table.bits, seen: this.bits, differing: this.differing })
    this.arguments = comparison.table
    this.arguments.generations = entities.generations
    this.arguments.seenGenerations = memory.allocate(Uint32Array, bitsets.rows, purpose)
    this.compareJob = comparison.job
    this.forgetJob = memory.job(compareKernel, 'forgetReplaced', WORDS_WORTH_A_THREAD)
  }

  /** Makes `changed` the members whose values differ from the copies, and brings the copies up to date. */
  look(): void {
    const { table, changed } = this
    const { memory, words, inSystem } = this.engine.bitsets
    // One that has joined in the running system is in no query yet, so its turn comes with the next look.
    memory.bits.and(changed.byteOffset, table.seenAddress, table.bits.byteOffset, words)
    if (!inSystem || table.seenVersion !== this.membersVersion) this.forgetReplaced(0, words)
    this.membersVersion = inSystem ? table.seenVersion : -1
    this.compare(changed, 0, words, true)
    memory.bits.copy(changed.byteOffset, this.differing.byteOffset, words * 4)
  }

  /** Adds what has changed since `look`, in a range of words. */
  lookAgain(firstWord: number, endWord: number): void {
    const { changed, differing, table } = this
    this.forgetReplaced(firstWord, endWord)
    this.compare(table.bits, firstWord, endWord, true)
    for (let word = firstWord; word < endWord; word++)
      changed[word] = (changed[word] | differing[word]) & table.bits[word]
  }

  /** Fills `differing` and leaves the copies as they are. */
  peek(): void {
    const { words } = this.engine.bitsets
    this.forgetReplaced(0, words)
    this.compare(this.table.bits, 0, words, false)
  }

  /** Takes the present values as seen. */
  reset(): void {
    const { words } = this.engine.bitsets
    this.forgetReplaced(0, words)
    this.compare(this.table.bits, 0, words, true)
    this.membersVersion = -1
  }

  private forgetReplaced(firstWord: number, endWord: number): void {
    this.forgetJob(firstWord, endWord, this.arguments.address)
  }

  private compare(members: Int32Array, firstWord: number, endWord: number, catchesUp: boolean): void {
    const { differing } = this
    const { lists } = this.table.columns
    this.arguments.members = members
    this.arguments.catchesUp = Number(catchesUp)
    this.compareJob(firstWord, endWord, this.arguments.address)
    for (let index = 0; index < lists.length; index++) {
      const copy = this.columns.lists[index]
      for (let word = firstWord; word < endWord; word++) {
        for (let rest = members[word]; rest !== 0; rest &= rest - 1) {
          const id = lowestId(word, rest)
          if (sameItems(lists[index], copy, id)) continue
          differing[word] |= 1 << id
          if (catchesUp) copy.copyFrom(lists[index], id)
        }
      }
    }
  }
}
