// The instructions that move the items of four lanes between memory and registers.
import { ELEMENT_BYTES, type Element } from '../ir/nodes.ts'
import { constantOf, LANES } from './operations.ts'
import { type Address, access, type Code, int, SIMD, scalar, shuffle, simd } from './wasm.ts'

const LANE_LOADS: Readonly<Record<number, number>> = { 1: SIMD.load8Lane, 2: SIMD.load16Lane, 4: SIMD.load32Lane }
const LANE_STORES: Readonly<Record<number, number>> = { 1: SIMD.store8Lane, 2: SIMD.store16Lane, 4: SIMD.store32Lane }

/** The address of an item. */
export function itemAt(base: number, element: Element, index: Code): Address {
  return [base, scalar('shl', index, int(Math.log2(ELEMENT_BYTES[element])))]
}

/** Spreads four items at the start of a vector over its lanes. */
function widen(element: Element, items: Code): Code {
  const isSigned = element[0] === 'i'
  const bytes = ELEMENT_BYTES[element]
  const shorts = bytes === 1 ? simd(isSigned ? SIMD.widen8S : SIMD.widen8U, items) : items
  return bytes === 4 ? items : simd(isSigned ? SIMD.widen16S : SIMD.widen16U, shorts)
}

/** Loads four items that lie side by side. */
export function loadRun(element: Element, [fixed, moving]: Address, half: number): Code {
  const bytes = ELEMENT_BYTES[element]
  if (bytes >= 4) return access(SIMD.load, [fixed + 16 * half, moving])
  return widen(element, access(bytes === 1 ? SIMD.load32Zero : SIMD.load64Zero, [fixed, moving]))
}

export function storeRun(element: Element, [fixed, moving]: Address, half: number, value: Code): Code {
  const bytes = ELEMENT_BYTES[element]
  if (bytes >= 4) return access(SIMD.store, [fixed + 16 * half, moving], value)
  const packed = shuffle(
    bytes,
    LANES.map((index) => (index * 4) / bytes),
    value,
  )
  return access(bytes === 1 ? SIMD.store32Lane : SIMD.store64Lane, [fixed, moving], packed, 0)
}

/** Loads an item for each lane. */
export function loadEach(element: Element, addressOf: (lane: number) => Address, half: number): Code {
  const bytes = ELEMENT_BYTES[element]
  if (bytes === 8)
    return access(SIMD.load64Lane, addressOf(2 * half + 1), access(SIMD.load64Zero, addressOf(2 * half)), 1)
  const load = (rest: Code, index: number): Code => access(LANE_LOADS[bytes], addressOf(index), rest, index)
  if (bytes === 4) return LANES.slice(1).reduce(load, access(SIMD.load32Zero, addressOf(0)))
  return widen(element, LANES.reduce(load, constantOf('i32', 0)))
}

/** Loads one item into all lanes. */
export function loadOne(element: Element, address: Address): Code {
  const bytes = ELEMENT_BYTES[element]
  return bytes < 4
    ? loadEach(element, () => address, 0)
    : access(bytes === 4 ? SIMD.load32Splat : SIMD.load64Splat, address)
}

/** Stores one lane's item. */
export function storeLane(element: Element, address: Address, index: number, read: (half: number) => Code): Code {
  const bytes = ELEMENT_BYTES[element]
  if (bytes === 8) return access(SIMD.store64Lane, address, read(index >> 1), index & 1)
  return access(LANE_STORES[bytes], address, read(0), (index * 4) / bytes)
}
