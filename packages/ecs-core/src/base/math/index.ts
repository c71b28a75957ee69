// `Math.sin` and its kin differ between JavaScript engines. These use only operations that IEEE 754 defines exactly.
export { acos, asin, atan, atan2 } from './inverse-trigonometry.ts'
export { asinh, exp, hypot, log, pow } from './powers.ts'
export {
  quatAngle,
  quatBetween,
  quatFromAxisAngle,
  quatFromEuler,
  quatLookAlong,
  quatSlerp,
  quatToEuler,
} from './quaternion.ts'
export { type RotationOptions, rotation } from './rotation.ts'
export { cos, cosDegrees, sin, sinDegrees, tan } from './trigonometry.ts'
