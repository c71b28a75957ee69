export { checkName, checkNumber, checkOptions, closest, messageOf, show, suggest } from './errors.ts'
export { ArgumentTable } from './memory/argument-table.ts'
export { type Job, type KernelSource, Memory } from './memory/memory.ts'
