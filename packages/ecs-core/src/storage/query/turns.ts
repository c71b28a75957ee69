import { checkNumber } from '../../base/errors.ts'
import { IdList } from '../../memory/id-list.ts'
import type { Bitsets } from '../../memory/member-set.ts'
import type { Moment } from '../moment.ts'

/** The remainder of the ids whose turn it is. */
export function turnOf({ system, tick, every }: Moment, turns: number): number {
  checkNumber('query.inTurns: the number of turns', turns, { integer: true, min: 1, max: 1e9 })
  return (system === undefined ? tick : Math.floor(tick / every)) % turns
}

/** Lists the members whose turn it is. A turn goes by the id alone, so no spawn or despawn moves another's. */
export class Turns {
  private readonly bitsets: Bitsets
  private readonly clock: Moment
  private readonly due: Int32Array
  private readonly list: IdList

  constructor(bitsets: Bitsets, clock: Moment) {
    this.bitsets = bitsets
    this.clock = clock
    this.due = bitsets.bitset('a query in turns')
    this.list = new IdList(bitsets)
  }

  of(members: Int32Array, turns: number): Uint32Array {
    const { bitsets, clock, due } = this
    const turn = turnOf(clock, turns)
    let pattern = 0
    for (let bit = 0; bit < 32; bit += turns) pattern |= 1 << bit
    const shift = 32 % turns
    for (let word = 0, first = turn; word < bitsets.words; word++) {
      due[word] = first < 32 ? members[word] & (pattern << first) : 0
      first += first < shift ? turns - shift : -shift
    }
    const ids = this.list.listIds(due)
    return bitsets.inSystem ? ids : ids.slice()
  }
}
