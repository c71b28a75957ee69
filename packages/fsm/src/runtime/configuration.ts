import type { AnyComponent, Entity, Tag, World } from '@murmura/ecs-core'
import { MurmuraError, ticksIn } from '@murmura/ecs-core/base'
import { type Kit, kitOf, type Members, Tracers } from '@murmura/ecs-core/kit'
import type { Chart, State } from '../chart/chart.ts'
import { FIELDS } from '../chart/layout.ts'

/** A definition with the components that stand for it. */
export interface Blueprint {
  readonly chart: Chart
  readonly component: AnyComponent
  /** By state index. The root and history states have none. */
  readonly tags: readonly (Tag | undefined)[]
}

/** Which states are active for each entity, and since when. The fields decide; the tags follow them. */
export class Configuration {
  readonly chart: Chart
  readonly kit: Kit
  readonly table: Members
  /** By region: the index of its deepest active state. */
  readonly deepest: readonly Uint8Array[]
  /** By clock: the tick of entry. */
  readonly enteredAt: readonly Uint32Array[]
  /** By state index: who is in it. Everybody is in the root. */
  readonly members: readonly Members[]
  /** By state index: `minActive` and `maxActive` in ticks. */
  readonly minTicks: readonly number[]
  readonly maxTicks: readonly number[]
  /** By state index: nobody who is in the state entered before this tick. It lets quiet timers go unread. */
  readonly earliestEntry: Float64Array
  /** They know a state by one less than its index, and a transition by its move. */
  readonly tracers = new Tracers()
  private readonly usesTags: boolean

  constructor(world: World, { chart, component, tags }: Blueprint) {
    const { states, regions } = chart
    this.chart = chart
    this.kit = kitOf(world)
    const { kit } = this
    this.table = kit.members(component)
    this.usesTags = chart.storage === 'tags'
    this.deepest = regions.map((top) => this.column(FIELDS.region(top)))
    const clocks = Math.max(...states.map(({ clock }) => clock)) + 1
    this.enteredAt = Array.from({ length: clocks }, (_, clock) => this.column(FIELDS.clock(clock)))
    this.members = tags.map((tag) => kit.members(tag ?? component))
    this.minTicks = states.map(({ minActive }) => ticksIn(minActive, world.dt))
    this.maxTicks = states.map(({ maxActive }) => (maxActive === undefined ? Infinity : ticksIn(maxActive, world.dt)))
    this.earliestEntry = new Float64Array(states.length)
    tags.forEach((tag, index) => {
      if (tag !== undefined) kit.guard(tag, (entity) => this.refuseStrangers(entity, states[index], tag))
    })
  }

  /** One of the machine's columns; `undefined` if the chart has no need of it. */
  column<Column>(name: string): Column {
    return this.table.columns.store[name] as Column
  }

  isActive(entity: Entity, state: State): boolean {
    return state.covers(this.deepest[state.region][entity])
  }

  /** Ticks since an active state was entered. */
  age(entity: Entity, state: State): number {
    return this.kit.clock.tick - this.enteredAt[state.clock][entity]
  }

  /** The child of a compound state that is active, if any is. */
  activeChild(entity: Entity, state: State): State | undefined {
    const index = this.deepest[state.region][entity]
    if (index <= state.index || index >= state.end) return undefined
    let child = this.chart.states[index]
    while (child.parent !== state) child = child.parent as State
    return child
  }

  /** The active states in document order, without the root. */
  activeStates(entity: Entity): State[] {
    return this.chart.states.filter((state) => state.index > 0 && this.isActive(entity, state))
  }

  /** Makes a state whose parent is active active too. Listeners of its tag may do anything. */
  set(entity: Entity, state: State, since: number): void {
    const { index } = state
    const members = this.members[index]
    this.deepest[state.region][entity] = index
    this.enteredAt[state.clock][entity] = since
    if (since < this.earliestEntry[index]) this.earliestEntry[index] = since
    if (this.usesTags && (members.addListeners.length > 0 || this.kit.isMirrored)) {
      this.kit.add(entity, members)
    } else members.mark(entity)
  }

  /** Ends a state that has no active children. */
  clear(entity: Entity, state: State): void {
    this.deepest[state.region][entity] = state.vacated
    const members = this.members[state.index]
    if (!this.usesTags) members.unmark(entity)
    else if (members.removeListeners.length === 0) this.kit.remove(entity, members)
    else this.removeHeardTag(entity, state)
  }

  /** Works out again what snapshots leave out, and the tags if a migration has dropped them. */
  rebuild(entities: Uint32Array): void {
    this.earliestEntry.fill(0)
    if (this.usesTags && this.members.some((members) => members !== this.table && members.hasAny(entities))) return
    const { states } = this.chart
    for (const deepest of this.deepest) {
      for (const entity of entities) {
        for (let index = deepest[entity]; index !== 0; index = states[index].vacated) {
          this.members[index].mark(entity)
        }
      }
    }
  }

  private removeHeardTag(entity: Entity, state: State): void {
    const members = this.members[state.index]
    try {
      this.kit.remove(entity, members)
    } finally {
      // A listener may have restarted the machine, in this very state.
      if (this.table.has(entity) && this.isActive(entity, state)) this.kit.add(entity, members)
    }
  }

  private refuseStrangers(entity: Entity, state: State, tag: Tag): void {
    if (this.table.has(entity) && this.isActive(entity, state)) return
    const { name } = this.chart
    throw new MurmuraError(`Only ${name} itself adds ${tag.name}. To start there, add ${name}('${state.name}').`)
  }
}
