import { type Ports, referencedKey } from './port.ts'
import { parseDecimal, toValue, type Value } from './value.ts'

/** How a subtree's keys relate to its caller's. */
export interface Remapping {
  readonly ports: Ports
  readonly autoremap: boolean
}

/** Where a key's value lives. Aliases of one key share a slot. */
export interface KeySlot {
  readonly key: string
  readonly scope: Scope
  /** The value that each entity starts with, if any. */
  readonly initial?: Value
}

/** The keys that the tree itself, or one call of a subtree, can see. Aliases are resolved when the tree is built. */
export class Scope {
  /** The slots that live in this scope. */
  readonly own = new Map<string, KeySlot>()
  private readonly aliases = new Map<string, string>()
  private readonly caller?: Scope
  private readonly autoremap: boolean

  constructor({ ports, autoremap }: Remapping, caller?: Scope) {
    this.caller = caller
    this.autoremap = autoremap
    for (const [key, given] of Object.entries(ports)) {
      const value = toValue(`The key "${key}"`, given)
      const alias = caller && referencedKey(key, value)
      if (alias !== undefined) this.aliases.set(key, alias)
      else
        this.own.set(key, {
          key,
          scope: this,
          initial: caller && typeof value === 'string' ? (parseDecimal(value) ?? value) : value,
        })
    }
  }

  /** The slot of a key, which is made on first mention. */
  resolve(key: string): KeySlot {
    if (key.startsWith('@')) return this.caller ? this.caller.resolve(key) : this.resolve(key.slice(1))
    let slot = this.own.get(key)
    if (slot !== undefined) return slot
    const outer = this.aliases.get(key) ?? (this.autoremap && !key.startsWith('_') ? key : undefined)
    if (this.caller && outer !== undefined) return this.caller.resolve(outer)
    slot = { key, scope: this }
    this.own.set(key, slot)
    return slot
  }
}
