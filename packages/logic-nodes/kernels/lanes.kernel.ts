// The commonest cells, over the lanes from `start` up to `end`. Numbers are f64 and conditions are bytes of 0 or 1.
// A block is too small to be worth splitting across threads, so these take their arguments directly.

export enum Arithmetic {
  add,
  subtract,
  multiply,
  divide,
}

export enum Comparison {
  equal,
  unequal,
  less,
  atMost,
  greater,
  atLeast,
}

function wide(column: usize, lane: i32): usize {
  return column + ((<usize>lane) << 3)
}

function operate(code: Arithmetic, a: v128, b: v128): v128 {
  if (code === Arithmetic.add) return f64x2.add(a, b)
  if (code === Arithmetic.subtract) return f64x2.sub(a, b)
  return code === Arithmetic.multiply ? f64x2.mul(a, b) : f64x2.div(a, b)
}

export function calculate(code: Arithmetic, a: usize, b: usize, out: usize, start: i32, end: i32): void {
  for (let lane = start; lane < end; lane += 2) {
    const result = inline.always(operate(code, v128.load(wide(a, lane)), v128.load(wide(b, lane))))
    if (lane + 1 < end) v128.store(wide(out, lane), result)
    else store<f64>(wide(out, lane), f64x2.extract_lane(result, 0))
  }
}

function relate(code: Comparison, a: v128, b: v128): v128 {
  if (code === Comparison.equal) return f64x2.eq(a, b)
  if (code === Comparison.unequal) return f64x2.ne(a, b)
  if (code === Comparison.less) return f64x2.lt(a, b)
  if (code === Comparison.atMost) return f64x2.le(a, b)
  return code === Comparison.greater ? f64x2.gt(a, b) : f64x2.ge(a, b)
}

export function compare(code: Comparison, a: usize, b: usize, out: usize, start: i32, end: i32): void {
  for (let lane = start; lane < end; lane += 2) {
    const bits = i64x2.bitmask(inline.always(relate(code, v128.load(wide(a, lane)), v128.load(wide(b, lane)))))
    if (lane + 1 < end) store<u16>(out + lane, <u16>((bits | (bits << 7)) & 0x101))
    else store<u8>(out + lane, <u8>(bits & 1))
  }
}

/** `a` where `when` is 1, else `b`, without a branch. */
export function pick(when: usize, a: usize, b: usize, out: usize, start: i32, end: i32): void {
  for (let lane = start; lane < end; lane++) {
    const mask = -(<i64>load<u8>(when + lane))
    store<i64>(wide(out, lane), (load<i64>(wide(a, lane)) & mask) | (load<i64>(wide(b, lane)) & ~mask))
  }
}

/** Bit `2 * a + b` of `truthTable` is the result. */
export function gate(truthTable: i32, a: usize, b: usize, out: usize, start: i32, end: i32): void {
  const results = i32x4.splat((truthTable * 0x204081) & 0x1010101)
  let lane = start
  for (; lane + 16 <= end; lane += 16) {
    v128.store(out + lane, i8x16.swizzle(results, i8x16.add(i8x16.shl(v128.load(a + lane), 1), v128.load(b + lane))))
  }
  for (; lane < end; lane++) {
    store<u8>(out + lane, <u8>((truthTable >> (2 * <i32>load<u8>(a + lane) + <i32>load<u8>(b + lane))) & 1))
  }
}

function isMember(members: usize, id: usize): u32 {
  return (load<u32>(members + ((id >> 5) << 2)) >> <u32>id) & 1
}

/** Reads a column of f32 for each lane's object. Returns whether all of them are members. */
export function readFloats(members: usize, column: usize, objects: usize, out: usize, start: i32, end: i32): bool {
  let allAre: u32 = 1
  for (let lane = start; lane < end; lane++) {
    const id = <usize>load<u32>(objects + ((<usize>lane) << 2))
    allAre &= inline.always(isMember(members, id))
    store<f64>(wide(out, lane), <f64>load<f32>(column + (id << 2)))
  }
  return allAre === 1
}

/** Writes a column of f32 for each lane's object that is a member. Returns whether all of them are. */
export function writeFloats(members: usize, column: usize, objects: usize, values: usize, start: i32, end: i32): bool {
  let allAre = true
  for (let lane = start; lane < end; lane++) {
    const id = <usize>load<u32>(objects + ((<usize>lane) << 2))
    if (inline.always(isMember(members, id))) store<f32>(column + (id << 2), <f32>load<f64>(wide(values, lane)))
    else allAre = false
  }
  return allAre
}
