import type { Blueprint, ComponentValues, Pair } from '../../api/world.ts'
import type { ColumnContext } from '../column.ts'
import { Stamp, stampEntries } from '../stamp.ts'
import type { PairStore, Table } from '../table.ts'
import type { Tables } from '../tables.ts'

/** A blueprint compiled for one world: the bits to set and the values to press into a new entity. */
export interface Plan {
  readonly tables: readonly Table[]
  readonly stamp: Stamp
  readonly pairs: readonly Pair[]
  /** The store of each pair. */
  readonly stores: readonly PairStore[]
  readonly children: readonly Plan[]
  /** How many entities come with it, at any depth. */
  readonly descendants: number
}

/** Compiles each blueprint once per world. */
export class Plans {
  readonly empty: Plan
  private readonly compiled = new WeakMap<Blueprint, Plan>()
  private readonly tables: Tables
  private readonly context: ColumnContext

  constructor(tables: Tables, context: ColumnContext) {
    this.tables = tables
    this.context = context
    this.empty = this.compile({ entries: [], children: [], pairs: [], uses: [] })
  }

  of(blueprint: Blueprint): Plan {
    return this.compiled.get(blueprint) ?? this.compile(blueprint)
  }

  private compile(blueprint: Blueprint): Plan {
    const valuesByTable = new Map<Table, ComponentValues['values']>()
    const include = ({ component, values }: ComponentValues): void => {
      const table = this.tables.of(component)
      for (const required of component.required)
        if (!valuesByTable.has(this.tables.of(required.component))) include(required)
      valuesByTable.set(table, { ...valuesByTable.get(table), ...values })
    }
    blueprint.entries.forEach(include)
    const entries = [...valuesByTable].flatMap(([table, values]) => stampEntries(table.columns.all, values))
    const children = blueprint.children.map((child) => this.of(child))
    const descendants = children.reduce((sum, child) => sum + 1 + child.descendants, 0)
    const { pairs } = blueprint
    const stores = pairs.map(({ relation }) => this.tables.of(relation).pairs as PairStore)
    const stamp = new Stamp(this.context, entries)
    const plan = { tables: [...valuesByTable.keys()], stamp, pairs, stores, children, descendants }
    this.compiled.set(blueprint, plan)
    return plan
  }
}

/** Throws if the plan or its children point at an entity that is gone. */
export function checkPlan(plan: Plan): void {
  plan.stamp.check()
  for (let index = 0; index < plan.pairs.length; index++) plan.stores[index].check(plan.pairs[index])
  if (plan.descendants > 0) plan.children.forEach(checkPlan)
}
