/** What `classify` finds of one slot. */
@unmanaged
export class Tally {
  count: u32
  first: u32
  last: u32
  /** Not 0 if any has a Rotation, Scale or Sprite. */
  posed: u32
}

/** The arguments of `classify`. */
@unmanaged
export class ClassifyTable {
  drawn: usize
  posed: usize
  shapes: usize
  slots: usize
  tallies: usize
  slotOfCode: usize = 0
  codes: u32 = 0
}

/** Clears the bit of every entity that is one of the `births` spawned after generation `mark`. */
export function dropNewborn(bits: usize, words: i32, generations: usize, mark: u32, births: u32): void {
  const oldest = i32x4.splat(mark + 1)
  const span = i32x4.splat(births)
  for (let word: usize = 0; word < <usize>words; word++) {
    const members = load<u32>(bits + (word << 2))
    if (members === 0) continue
    let newborn: u32 = 0
    for (let quad: usize = 0; quad < 8; quad++) {
      const age = i32x4.sub(v128.load(generations + (word << 7) + (quad << 4)), oldest)
      newborn |= i32x4.bitmask(i32x4.lt_u(age, span)) << (<u32>(quad << 2))
    }
    store<u32>(bits + (word << 2), members & ~newborn)
  }
}

/** Copies the 32-bit rows of the set bits from one column to another. */
export function copyRows(bits: usize, words: i32, from: usize, to: usize): void {
  for (let word: usize = 0; word < <usize>words; word += 2) {
    for (let rest = load<u64>(bits + (word << 2)); rest !== 0; rest &= rest - 1) {
      const row = (word << 7) + ((<usize>ctz(rest)) << 2)
      store<u32>(to + row, load<u32>(from + row))
    }
  }
}

function rowsEqual(rows: usize, code: u32): u32 {
  const wanted = i32x4.splat(code)
  let equal: u32 = 0
  for (let half: usize = 0; half < 128; half += 64) {
    const at = rows + half
    const low = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(at), wanted), i32x4.eq(v128.load(at, 16), wanted))
    const high = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(at, 32), wanted), i32x4.eq(v128.load(at, 48), wanted))
    equal |= i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) << (<u32>(half >> 2))
  }
  return equal
}

function byteMask(bits: u32): v128 {
  const lanes = i32x4(0x08040201, 0x80402010, 0x08040201, 0x80402010)
  const spread = i8x16.swizzle(i32x4.splat(bits), i32x4(0, 0, 0x01010101, 0x01010101))
  return i8x16.eq(v128.and(spread, lanes), lanes)
}

/**
 * Writes each drawn entity's slot (0 for the rest) and counts the slots. Returns the id of an entity whose shape has no
 * slot yet, or 0 when it is through.
 */
export function classify(words: i32, table: ClassifyTable): i32 {
  const drawn = table.drawn
  const posed = table.posed
  const shapes = table.shapes
  const slots = table.slots
  const tallies = table.tallies
  const slotOfCode = table.slotOfCode
  const codes = table.codes
  for (let word: u32 = 0; word < <u32>words; word++) {
    let low = i32x4.splat(0)
    let high = low
    for (let rest = load<u32>(drawn + (word << 2)); rest !== 0; ) {
      const first = (word << 5) + ctz(rest)
      const code = load<u32>(shapes + (first << 2))
      const slot: u8 = code < codes ? load<u8>(slotOfCode + code) : 0
      if (slot === 0) return first
      const alike = rest & inline.always(rowsEqual(shapes + (word << 7), code))
      low = v128.or(low, v128.and(inline.always(byteMask(alike)), i8x16.splat(slot)))
      high = v128.or(high, v128.and(inline.always(byteMask(alike >> 16)), i8x16.splat(slot)))
      const tally = changetype<Tally>(tallies + <usize>slot * offsetof<Tally>())
      if (tally.count === 0) tally.first = first
      tally.count += popcnt(alike)
      tally.last = (word << 5) + 31 - clz(alike)
      tally.posed |= alike & load<u32>(posed + (word << 2))
      rest &= ~alike
    }
    v128.store(slots + (word << 5), low)
    v128.store(slots + (word << 5), high, 16)
  }
  return 0
}

/** Lists the entities of one slot. */
export function listSlot(slot: u8, first: u32, last: u32, slots: usize, out: usize): void {
  const wanted = i8x16.splat(slot)
  for (let block = first & ~15; block <= last; block += 16) {
    for (let rest = i8x16.bitmask(i8x16.eq(v128.load(slots + block), wanted)); rest !== 0; rest &= rest - 1) {
      store<u32>(out, block + ctz(rest))
      out += 4
    }
  }
}
