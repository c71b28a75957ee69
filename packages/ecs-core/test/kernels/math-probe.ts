// Exposes the vector functions to tests: each reads its lanes at address 0 and writes the result over them.
import * as math from '../../kernels/math'

export { cosF64, sinF64 } from '../../kernels/math'

export function sinF64x2(): void {
  v128.store(0, math.sinF64x2(v128.load(0)))
}

export function cosF64x2(): void {
  v128.store(0, math.cosF64x2(v128.load(0)))
}

export function sinTurnsF32x4(): void {
  v128.store(0, math.sinTurnsF32x4(v128.load(0)))
}

export function cosTurnsF32x4(): void {
  v128.store(0, math.cosTurnsF32x4(v128.load(0)))
}

export function sinF32x4(): void {
  v128.store(0, math.sinF32x4(v128.load(0)))
}

export function cosF32x4(): void {
  v128.store(0, math.cosF32x4(v128.load(0)))
}

export function expF32x4(): void {
  v128.store(0, math.expF32x4(v128.load(0)))
}

export function atan2F32x4(): void {
  v128.store(0, math.atan2F32x4(v128.load(0), v128.load(16)))
}

export function storeDirections(): void {
  math.storeDirections(v128.load(0), 0)
}
