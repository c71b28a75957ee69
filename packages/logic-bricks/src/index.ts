export { Message } from './messages.ts'
export type { Target } from './operations/targets.ts'
export type { SignedAxis } from './operations/vectors.ts'
export { type Address, type FieldAddress, field, type GameProperty, type PropertyType, property } from './properties.ts'
