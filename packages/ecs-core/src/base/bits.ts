// A bitset is an Int32Array with the bit of id `n` in word `n >>> 5`.

/** The id of the lowest set bit in `bits`, which is the word at index `word` of a bitset. */
export const lowestId = (word: number, bits: number): number => (word << 5) + 31 - Math.clz32(bits & -bits)

/** Whether an id's bit is set. */
export const hasBit = (bits: Int32Array, id: number): boolean => (bits[id >>> 5] & (1 << id)) !== 0

/** Visits the ids in the first `words` of a bitset, ascending. Hot loops write this out instead, to spare the calls. */
export function forEachId(bits: Int32Array, words: number, visit: (id: number) => void): void {
  for (let word = 0; word < words; word++) {
    for (let rest = bits[word]; rest !== 0; rest &= rest - 1) visit(lowestId(word, rest))
  }
}
