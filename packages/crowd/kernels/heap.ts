// The binary heap of a march.

/** Heap entries are a travel cost above a cell's index, so that equal costs settle in a fixed order. */
export function push(heap: usize, size: i32, travel: f32, index: i32): void {
  const entry = ((<u64>reinterpret<u32>(travel)) << 32) | <u64>index
  let place = size
  while (place > 0) {
    const parent = load<u64>(heap + ((<usize>((place - 1) >> 1)) << 3))
    if (parent <= entry) break
    store<u64>(heap + ((<usize>place) << 3), parent)
    place = (place - 1) >> 1
  }
  store<u64>(heap + ((<usize>place) << 3), entry)
}

/** Takes the least entry from a heap that is left with `size`. */
export function pop(heap: usize, size: i32): u64 {
  const least = load<u64>(heap)
  const entry = load<u64>(heap + ((<usize>size) << 3))
  let place = 0
  for (let child = 1; child < size; child = 2 * place + 1) {
    const at = heap + ((<usize>child) << 3)
    child += <i32>(load<u64>(at, 8) < load<u64>(at))
    const lower = load<u64>(heap + ((<usize>child) << 3))
    if (lower >= entry) break
    store<u64>(heap + ((<usize>place) << 3), lower)
    place = child
  }
  store<u64>(heap + ((<usize>place) << 3), entry)
  return least
}
