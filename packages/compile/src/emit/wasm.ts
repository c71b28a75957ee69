// WebAssembly's binary format, as far as it is needed. Each instruction takes the code that gives its operands.

/** Bytes, nested in any way. */
export type Code = number | readonly Code[]

export const ValueType = { i32: 0x7f, v128: 0x7b } as const

const SCALAR = {
  ...{ eqz: 0x45, eq: 0x46, ltS: 0x48, ltU: 0x49, select: 0x1b },
  ...{ add: 0x6a, sub: 0x6b, mul: 0x6c, and: 0x71, shl: 0x74, shr: 0x75, shrUnsigned: 0x76 },
} as const

/** The instructions after the prefix 0xfd. */
export const SIMD = {
  ...{ load: 0, load16x4S: 3, load16x4U: 4, load32Splat: 9, load64Splat: 10, load32Zero: 92, load64Zero: 93 },
  ...{ store: 11, load8Lane: 84, load16Lane: 85, load32Lane: 86, load64Lane: 87 },
  ...{ store8Lane: 88, store16Lane: 89, store32Lane: 90, store64Lane: 91 },
  ...{ splat: 17, extractI32: 27, replaceI32: 28, extractF64: 33, replaceF64: 34 },
  ...{ not: 77, and: 78, andNot: 79, or: 80, xor: 81, bitselect: 82, anyTrue: 83, bitmask: 164 },
  ...{ widen8S: 135, widen8U: 137, widen16S: 167, widen16U: 169 },
  ...{ f32FromF64: 94, f64FromF32: 95, i32FromF32: 248, f32FromI32: 250, f64FromI32: 254, f64FromU32: 255 },
} as const

export function unsigned(value: number): Code {
  return value < 128 ? value : [(value & 127) | 128, unsigned(Math.floor(value / 128))]
}

function signed(value: number): Code {
  return value >= -64 && value < 64 ? value & 127 : [(value & 127) | 128, signed(value >> 7)]
}

export function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code)
  else for (let index = 0; index < code.length; index++) flatten(code[index], bytes)
  return bytes
}

/** Code after its length. */
export function sized(code: Code): Code {
  const bytes = flatten(code)
  return [unsigned(bytes.length), bytes]
}

export const int = (value: number): Code => [0x41, signed(value | 0)]
export const get = (local: number): Code => [0x20, unsigned(local)]
export const set = (local: number, value: Code = []): Code => [value, 0x21, unsigned(local)]
export const scalar = (name: keyof typeof SCALAR, ...operands: Code[]): Code => [operands, SCALAR[name]]
export const simd = (opcode: number, ...operands: Code[]): Code => [operands, 0xfd, unsigned(opcode)]
export const lane = (opcode: number, index: number, ...operands: Code[]): Code => [simd(opcode, operands), index]
export const call = (index: number, ...operands: Code[]): Code => [operands, 0x10, unsigned(index)]
export const RETURN: Code = 0x0f

/** Where to load or store: an offset that is known now, plus one that is worked out. */
export type Address = readonly [fixed: number, moving: Code]

export const loadInt = ([fixed, moving]: Address): Code => [moving, 0x28, 0, unsigned(fixed)]
export const storeInt = ([fixed, moving]: Address, value: Code): Code => [moving, value, 0x36, 0, unsigned(fixed)]

/** A vector instruction on memory. */
export function access(opcode: number, [fixed, moving]: Address, vector: Code = [], laneIndex: Code = []): Code {
  return [simd(opcode, moving, vector), 0, unsigned(fixed), laneIndex]
}

export function vector(items: Int32Array | Float32Array | Float64Array): Code {
  return [simd(12), [...new Uint8Array(items.buffer)]]
}

/** Picks items of `size` bytes from two vectors, filling up with the first item. */
export function shuffle(size: number, picks: readonly number[], first: Code, second: Code = first): Code {
  const bytes = Array.from({ length: 16 }, (_, at) => (picks[Math.floor(at / size)] ?? 0) * size + (at % size))
  return [simd(13, first, second), bytes]
}

export function when(test: Code, body: Code, otherwise?: Code): Code {
  return [test, 0x04, 0x40, body, otherwise === undefined ? [] : [0x05, otherwise], 0x0b]
}

/** `do body while (test)` */
export function repeat(body: Code, test: Code): Code {
  return [0x03, 0x40, body, test, 0x0d, 0, 0x0b]
}
