// What other people's kernels import as `murmura/kernel`.
export { laneMask } from './lanes'
export {
  atan2F32x4,
  cosF32x4,
  cosF64,
  cosF64x2,
  cosTurnsF32x4,
  expF32x4,
  sinF32x4,
  sinF64,
  sinF64x2,
  sinTurnsF32x4,
} from './math'
