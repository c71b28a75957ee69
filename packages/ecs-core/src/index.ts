export { MurmuraError } from './errors.ts'
export * as math from './math/index.ts'
