import { type EventType, math, Position, type Tick } from '@murmura/ecs-core'
import { checkOptions, type NumberArray } from '@murmura/ecs-core/base'
import support, { SEARCH_CENTRES, SEARCH_COUNTS, SEARCH_IDS, SEARCH_LISTS } from '../generated/support.generated.ts'
import { library } from '../lower/library.ts'
import type { Stores } from '../options.ts'
import { loggedFields } from '../system/effects.ts'
import { Wish } from '../system/origins.ts'
import { AXES, EMPTY_TOTALS } from '../system/plan.ts'
import type { Neighbours } from './neighbours.ts'
import { encodeItem, type FieldView, fieldsOf, reachableColumns } from './plain-fields.ts'
import type { Surroundings } from './surroundings.ts'
import { askValues, typesOf } from './values.ts'

const named = <Item>(items: readonly Item[], entry: (item: Item, index: number) => [string, unknown]): object =>
  Object.fromEntries(items.map(entry))

/** Runs a step as the JavaScript function that it is, one entity at a time. It is for debugging, and not quick. */
export class PlainRun {
  private readonly around: Surroundings
  private readonly stores: object
  private readonly scope: Record<string, unknown>
  /** Each array of effects, with what an entity's item is if its step leaves it alone. */
  private readonly outputs = new Map<NumberArray, number>()
  private entity = 0
  private draws = 0

  constructor(around: Surroundings) {
    const { kit, plan, effects } = around
    const random = kit.world.random(plan.name)
    const wisher = (wishes: Uint8Array, wish: number): (() => void) => {
      this.outputs.set(wishes, Wish.none)
      return () => {
        wishes[this.entity] = wish
      }
    }
    this.around = around
    this.stores = named(
      this.viewsOf(plan.stores, (column) => column),
      ([name, views]) => [name, fieldsOf(kit, views, () => this.entity, true)],
    )
    this.scope = {
      math,
      uses: plan.uses,
      near: named(around.near, (set) => [set.set.name, this.neighbours(set)]),
      lookup: named(plan.lookups, ({ name, stores }, index) => {
        const other = this.reader(stores)
        return [
          name,
          (id: unknown): object | undefined => (around.lookups[index].has(Number(id)) ? other(Number(id)) : undefined),
        ]
      }),
      random: (draw = this.draws++): number => {
        const number = random.at(this.entity, draw)
        return plan.precision === 64 ? number : Math.floor(number * 2 ** 24) / 2 ** 24
      },
      add: named(plan.tags, ([name], index) => [name, wisher(effects.wishesFor(index), Wish.add)]),
      remove: named(plan.tags, ([name], index) => [name, wisher(effects.wishesFor(index), Wish.remove)]),
      despawn: wisher(effects.despawnWishes, Wish.remove),
      emit: named(plan.events, ([name, type], index) => [name, this.emitter(type, index)]),
      totals: named(plan.totals, ({ name, kind }, index) => {
        const shares = effects.sharesOf(index)
        this.outputs.set(shares, EMPTY_TOTALS[kind])
        const put = (given: number): void => {
          const [share, amount] = [shares[this.entity], kind === 'count' ? 1 : given]
          shares[this.entity] = kind === 'min' || kind === 'max' ? Math[kind](share, amount) : share + amount
        }
        return [name, put]
      }),
    }
  }

  run({ dt, tick, time }: Tick): void {
    const { around, scope, outputs } = this
    const { step } = around.plan
    const values = askValues(around.plan, around.kit)
    typesOf(values)
    around.effects.begin()
    if (around.query.count > 0) around.refresh()
    for (const entity of around.query.ids()) {
      this.entity = entity
      this.draws = 0
      for (const [array, empty] of outputs) array[entity] = empty
      step(this.stores, Object.assign(scope, { dt, tick, time, values, entity }))
    }
    around.effects.apply(new Set(outputs.keys()))
  }

  private viewsOf(stores: Stores, dataOf: (column: NumberArray) => NumberArray): [string, FieldView[]][] {
    return Object.entries(stores).map(([name, component]) => [
      name,
      reachableColumns(this.around.kit.members(component).columns.all).map((column) => ({
        column,
        data: dataOf(column.data),
      })),
    ])
  }

  /** Gives other entities as they were before the run. */
  private reader(stores: Stores): (entity: number) => object {
    const { around } = this
    const views = this.viewsOf(stores, (column) => around.before(column))
    return (entity) => ({
      entity,
      ...named(views, ([name, each]) => [name, fieldsOf(around.kit, each, () => entity, false)]),
    })
  }

  private neighbours({ set, order, room }: Neighbours): object {
    const { around } = this
    const { kit } = around
    const other = this.reader(set.stores)
    const places = set.axes.map((axis) => around.before(kit.world.store(Position)[axis]))
    const words = new Int32Array(kit.memory.buffer, room.address, room.stride / 4)
    const floats = new Float32Array(kit.memory.buffer, room.address, room.stride / 4)
    const search = (): number[] => {
      words[SEARCH_COUNTS / 4] = -1
      words[SEARCH_IDS / 4] = this.entity
      for (const [axis, column] of places.entries()) floats[SEARCH_CENTRES / 4 + 4 * axis] = column[this.entity]
      kit.memory.kernel(support).findNeighbours(order.cells.address, room.address, 1)
      const list = words.subarray(SEARCH_LISTS / 4, SEARCH_LISTS / 4 + words[SEARCH_COUNTS / 4])
      return Array.from(list, (place) => order.sortedIds[place])
    }
    const neighbour = (id: number): object => {
      const offsets = places.map((column, axis) => {
        const direct = column[id] - column[this.entity]
        return set.periods[axis] === 0 ? direct : library.wrapped(direct, set.periods[axis])
      })
      const distance = Math.sqrt(offsets.reduce((sum, offset) => sum + offset * offset, 0))
      return { ...other(id), ...named(AXES, (axis) => [`d${axis}`, offsets[set.axes.indexOf(axis)] ?? 0]), distance }
    }
    return {
      get length(): number {
        return search().length
      },
      [Symbol.iterator]: (): Iterator<object> => search().map(neighbour).values(),
    }
  }

  private emitter(type: EventType, index: number): (given?: Record<string, unknown>) => void {
    const { kit, effects } = this.around
    const fields = loggedFields(type)
    return (given = {}) => {
      checkOptions(
        `Emitting ${type.name}`,
        given,
        fields.map(([name]) => name),
      )
      const items = fields.map(([name, field]) =>
        encodeItem(kit, name, field, name in given ? given[name] : field.initial),
      )
      effects.logs[index].append([this.entity, ...items])
    }
  }
}
