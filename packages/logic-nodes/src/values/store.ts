import { type ExternalState, MurmuraError, service } from '@murmura/ecs-core'
import { checkName, compareText, show } from '@murmura/ecs-core/base'
import { decodeTables, encode } from './codec.ts'
import { copyValue, type Dictionary, type SocketValue } from './value.ts'

/**
 * The values that all of a world's graphs share, by category and key. They are not the bricks' `Globals`, and the Game
 * actuator does not save or load them.
 */
export interface GraphGlobals {
  /** A value, or `undefined` if there is none. A list or dictionary is the live one. */
  get(category: string, key: string): SocketValue | undefined
  /** Stores a copy of a value. */
  set(category: string, key: string, value: SocketValue, options?: { readonly persistent?: boolean }): void
  /** The values that were set as persistent, as text for the host to keep between runs. */
  exportPersistent(): string
  /** Takes in the text of `exportPersistent`. */
  importPersistent(text: string): void
}

/** The service of the `logicNodes` plugin: `world.use(GraphGlobals)`. */
export const GraphGlobals = service<GraphGlobals>('GraphGlobals', 'logicNodes()')

const GLOBALS = 'globals '
const PERSISTENT = 'persistent '

function sortedByKey<Item>(map: ReadonlyMap<string, Item>): Map<string, Item> {
  return new Map([...map].sort(([left], [right]) => compareText(left, right)))
}

/**
 * The state that does not fit in columns, since lists and dictionaries are shared by reference: globals, events, and
 * the containers that cells remember. It is named tables of values, in which the order of keys means nothing.
 */
export class ValueStore implements ExternalState, GraphGlobals {
  readonly name = 'logic nodes'
  private readonly tables = new Map<string, Dictionary>()
  /** The events of this tick, and those of the last, which are the ones that nodes receive. */
  readonly sent = this.table('events sent')
  readonly delivered = this.table('events delivered')

  deliverEvents(): void {
    if (this.sent.size + this.delivered.size === 0) return
    this.delivered.clear()
    for (const [key, event] of this.sent) this.delivered.set(key, event)
    this.sent.clear()
  }

  /** A table, which stays the same object through restores. */
  table(name: string): Dictionary {
    if (!this.tables.has(name)) this.tables.set(name, new Map())
    return this.tables.get(name) as Dictionary
  }

  category(name: string): Dictionary {
    return this.table(GLOBALS + name)
  }

  /** Has a key for each persistent value of a category. */
  persistent(category: string): Dictionary {
    return this.table(PERSISTENT + category)
  }

  get(category: string, key: string): SocketValue | undefined {
    return this.tables.get(GLOBALS + category)?.get(key)
  }

  set(category: string, key: string, value: SocketValue, options: { readonly persistent?: boolean } = {}): void {
    checkName('A global', category)
    if (typeof key !== 'string') throw new MurmuraError(`A global's key must be a string, but got ${show(key)}.`)
    this.category(category).set(key, copyValue(`The global ${show(key)} of ${show(category)}`, value))
    if (options.persistent) this.persistent(category).set(key, true)
  }

  exportPersistent(): string {
    const kept = new Map<string, Dictionary>()
    for (const [name, marks] of this.filled()) {
      if (!name.startsWith(PERSISTENT)) continue
      const category = name.slice(PERSISTENT.length)
      kept.set(category, new Map([...marks.keys()].map((key) => [key, this.get(category, key) ?? null])))
    }
    return encode(kept)
  }

  importPersistent(text: string): void {
    for (const [category, values] of decodeTables('The persistent globals', text)) {
      for (const [key, value] of values) {
        this.category(category).set(key, value)
        this.persistent(category).set(key, true)
      }
    }
  }

  save(): Uint8Array {
    return new TextEncoder().encode(encode(this.filled()))
  }

  load(bytes: Uint8Array | undefined): () => void {
    const saved = bytes && decodeTables("The save's globals", new TextDecoder().decode(bytes))
    return () => {
      for (const table of this.tables.values()) table.clear()
      for (const [name, values] of saved ?? []) for (const [key, value] of values) this.table(name).set(key, value)
    }
  }

  private filled(): Map<string, Dictionary> {
    const filled = [...sortedByKey(this.tables)].filter(([, table]) => table.size > 0)
    return new Map(filled.map(([name, table]) => [name, sortedByKey(table)]))
  }
}

/** How nodes reach the store. */
export const Values = service<ValueStore>('the values of logic nodes', 'logicNodes()')
