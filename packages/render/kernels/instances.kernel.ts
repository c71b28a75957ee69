import { argument } from '../../ecs-core/kernels/lanes'

/** The `Census` entry of a slot: count, first id, last id, and whether any has a rotation or scale. */
const ENTRY_BYTES: usize = 16
const RECORD_BYTES: usize = 80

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
 * slot yet, or 0 when it is through. Table: drawn, posed, shapes, slots, census, slot of each code, number of codes.
 */
export function classify(words: i32, table: usize): i32 {
  const drawn = argument(table, 0)
  const posed = argument(table, 1)
  const shapes = argument(table, 2)
  const slots = argument(table, 3)
  const census = argument(table, 4)
  const slotOfCode = argument(table, 5)
  const codes = <u32>argument(table, 6)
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
      const entry = census + <usize>slot * ENTRY_BYTES
      if (load<u32>(entry) === 0) store<u32>(entry, first, 4)
      store<u32>(entry, load<u32>(entry) + popcnt(alike))
      store<u32>(entry, (word << 5) + 31 - clz(alike), 8)
      store<u32>(entry, load<u32>(entry, 12) | (alike & load<u32>(posed + (word << 2))), 12)
      rest &= ~alike
    }
    v128.store(slots + (word << 5), low)
    v128.store(slots + (word << 5), high, 16)
  }
  return 0
}

function isSet(bits: usize, id: u32): bool {
  return ((load<u32>(bits + ((id >> 5) << 2)) >> id) & 1) !== 0
}

function copyFields(out: usize, table: usize, firstColumn: i32, columns: i32, row: usize): void {
  for (let field = 0; field < columns; field++) {
    store<u32>(out + ((<usize>field) << 2), load<u32>(argument(table, firstColumn + field) + row))
  }
}

/**
 * Packs the entities of one slot into records of 20 floats: position, previous position, size, colour, rotation,
 * previous rotation, scale, and one unused. Table: those columns, then slots, and who has a rotation and a scale.
 */
export function gather(slot: u8, first: u32, last: u32, table: usize, out: usize): void {
  const slots = argument(table, 19)
  const turned = argument(table, 20)
  const scaled = argument(table, 21)
  for (let block = first & ~15; block <= last; block += 16) {
    for (
      let rest = i8x16.bitmask(i8x16.eq(v128.load(slots + block), i8x16.splat(slot)));
      rest !== 0;
      rest &= rest - 1
    ) {
      const id = block + ctz(rest)
      const row = (<usize>id) << 2
      inline.always(copyFields(out, table, 0, 7, row))
      store<f32>(out, <f32>(load<u32>(argument(table, 7) + row) & 0xffffff), 28)
      v128.store(out, f32x4(0, 0, 0, 1), 32)
      v128.store(out, f32x4(0, 0, 0, 1), 48)
      v128.store(out, f32x4.splat(1), 64)
      if (isSet(turned, id)) inline.always(copyFields(out + 32, table, 8, 8, row))
      if (isSet(scaled, id)) inline.always(copyFields(out + 64, table, 16, 3, row))
      out += RECORD_BYTES
    }
  }
}
