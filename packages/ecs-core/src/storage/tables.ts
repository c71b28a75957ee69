import { type AnyComponent, isComponent } from '../definitions/component.ts'
import { compareText } from '../definitions/definition.ts'
import { MurmuraError, show } from '../errors.ts'
import type { ColumnContext } from './column.ts'
import type { Frame } from './member-set.ts'
import { type Listener, Table } from './table.ts'

/** How the world takes part in a component's first use. */
export interface TableHooks {
  /** Throws if the component cannot be used in this world. */
  admit(component: AnyComponent): void
  setUp(table: Table): void
}

const isBehaviour = (table: Table): boolean => table.component.kind !== 'component'

/** The tables of a world, made at first use. */
export class Tables {
  /** In order of first use, which is not state: never let it decide anything. */
  readonly all: Table[] = []
  /** `all[n].bits`, for loops that must not chase pointers. */
  readonly allBits: Int32Array[] = []
  /** Those of components with the `drives` option. */
  readonly driving: Table[] = []
  /** Those with remove listeners, in the order in which they hear of a despawn. Replaced, never changed. */
  leaveOrder: readonly Table[] = []
  hasGuards = false
  private readonly byId: (Table | undefined)[] = []
  private readonly frame: Frame
  private readonly context: ColumnContext
  private readonly hooks: TableHooks

  constructor(frame: Frame, context: ColumnContext, hooks: TableHooks) {
    this.frame = frame
    this.context = context
    this.hooks = hooks
  }

  /** The component's table, made now if need be. */
  of(component: AnyComponent): Table {
    return this.byId[component?.id] ?? this.create(component)
  }

  /** The component's table, if it has been used. */
  find(component: AnyComponent): Table | undefined {
    const table = this.byId[component?.id]
    if (table === undefined) checkComponent(component)
    return table
  }

  /** Has `check` see each new member's whole data before any listener does. If it throws, the spawn or add is undone. */
  guard(component: AnyComponent, check: Listener): void {
    this.of(component).guard = check
    this.hasGuards = true
  }

  /** Adds a listener and returns the function that removes it. */
  listen(component: AnyComponent, list: 'addListeners' | 'removeListeners', listener: Listener): () => void {
    const table = this.of(component)
    if (table.isFlag) throw new MurmuraError(`${component.name} is a flag, and flags have no listeners. Make it a tag.`)
    if (typeof listener !== 'function') {
      throw new MurmuraError(`The listener for ${component.name} must be a function, but got ${show(listener)}.`)
    }
    const replace = (listeners: readonly Listener[]): void => {
      table[list] = listeners
      this.leaveOrder = this.all
        .filter((each) => each.removeListeners.length > 0)
        .sort(
          (left, right) => Number(isBehaviour(right)) - Number(isBehaviour(left)) || compareText(left.key, right.key),
        )
    }
    replace([...table[list], listener])
    return () => replace(table[list].filter((each) => each !== listener))
  }

  private create(component: AnyComponent): Table {
    checkComponent(component)
    this.hooks.admit(component)
    this.context.directory.declare(component)
    for (const required of component.required) this.of(required.component)
    const madeMeanwhile = this.byId[component.id]
    if (madeMeanwhile !== undefined) return madeMeanwhile
    const table = new Table(this.frame, this.context, component)
    while (this.byId.length <= component.id) this.byId.push(undefined)
    this.byId[component.id] = table
    this.all.push(table)
    this.allBits.push(table.bits)
    if (component.options.drives) this.driving.push(table)
    this.hooks.setUp(table)
    return table
  }
}

function checkComponent(candidate: unknown): void {
  if (isComponent(candidate)) return
  const called = (candidate as { role?: string } | undefined)?.role === 'values'
  const fix = called
    ? 'Pass the component itself, without calling it.'
    : 'Pass one made by component(), tag() or flag().'
  throw new MurmuraError(`Expected a component, but got ${show(candidate)}. ${fix}`)
}
