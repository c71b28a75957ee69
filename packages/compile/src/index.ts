export { compiledSystem } from './compiled-system.ts'
export type { CompiledMath, CompiledScope, CompiledSystemOptions, FieldsOf } from './options.ts'
