/** How many of the first `length` ascending numbers are below `value`, which is also the index at which it belongs. */
export function countBelow(sorted: ArrayLike<number>, value: number, length: number = sorted.length): number {
  let low = 0
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1
    if (sorted[middle] < value) low = middle + 1
    else high = middle
  }
  return low
}
