// What every package may use besides the public entry and the kit. It is not published.

export { BallTree } from './ball-tree.ts'
export { forEachId, hasBit, lowestId } from './bits.ts'
export { getOrMake, grown } from './containers.ts'
export {
  checkArray,
  checkBoolean,
  checkCallback,
  checkChoice,
  checkFunction,
  checkName,
  checkNumber,
  checkOptions,
  checkString,
  closest,
  MurmuraError,
  messageOf,
  type NumberRule,
  show,
  suggest,
  within,
} from './errors.ts'
export { FirstError } from './first-error.ts'
export { fingerprintOf, mix32 } from './hasher.ts'
export { ticksIn } from './math/ticks.ts'
export { mermaidText } from './mermaid-text.ts'
export { type OptionReader, type OptionTable, option, readOptions } from './options.ts'
export { type ArrayType, cloneData, compareText, isPlainObject, type NumberArray } from './plain-data.ts'
export { countBelow } from './sorted.ts'
export { quantile } from './statistics.ts'
export { typeScriptLoader } from './typescript/index.ts'
export { clamp, fromPoint, lengthOf, newPoint, newQuaternion, newVector, pointOf, toPoint } from './vectors.ts'
