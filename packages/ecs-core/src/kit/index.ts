export type { Job, KernelSource } from '../memory/memory.ts'
export { Struct } from '../memory/struct.ts'
export { type Kit, type KitMemory, kitOf } from './kit.ts'
