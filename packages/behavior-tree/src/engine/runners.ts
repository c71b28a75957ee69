import type { AnyComponent, World } from '@murmura/ecs-core'
import { checkNumber, MurmuraError, ticksIn, within } from '@murmura/ecs-core/base'
import { kitOf, type Members } from '@murmura/ecs-core/kit'
import { compileScript, type Names } from '../blackboard/evaluate.ts'
import { keyPort, literalPort, type Port, referencedKey } from '../blackboard/port.ts'
import type { KeySlot } from '../blackboard/scope.ts'
import { type Entry, toValue } from '../blackboard/value.ts'
import type { PlacedLayer } from '../plan/layout.ts'
import { ancestorsOf, describePlace, type Placement } from '../plan/placement.ts'
import { memoryColumn, type TreePlan } from '../plan/plan.ts'
import { UNFINISHED_BIT } from '../status.ts'
import { fieldEntry, looseEntry } from './entries.ts'
import type { Pass } from './pass.ts'
import type { EntityHook, ListHook, Runner } from './runner.ts'
import type { Site, TreeClock } from './site.ts'

const LAST_TICK = 0xffff_ffff

/** The runners of one tree in one world. Making them runs the set-up function of each node. */
export class Runners {
  /** By placement: the node itself, and the node with its scripts and pause around it. */
  readonly inner: Runner[] = []
  readonly outer: Runner[] = []
  readonly entries = new Map<KeySlot, Entry>()
  readonly initHooks: EntityHook[] = []
  private readonly world: World
  private readonly plan: TreePlan
  private readonly pass: Pass
  private readonly table: Members
  private readonly store: Readonly<Record<string, unknown>>
  private readonly clock: TreeClock
  private readonly haltListeners: EntityHook[][]
  private readonly afterTicks: ListHook[][]

  constructor(world: World, tree: AnyComponent, plan: TreePlan, pass: Pass) {
    const kit = kitOf(world)
    const { clock } = kit
    this.table = kit.members(tree)
    const { byName, store } = this.table.columns
    const pausedTicks = store.pausedTicks as Uint32Array
    this.world = world
    this.plan = plan
    this.pass = pass
    this.store = store
    this.clock = {
      dt: world.dt * plan.every,
      now: (e) => clock.tick - pausedTicks[e],
      deadline: (e, seconds) => Math.min(LAST_TICK, clock.tick - pausedTicks[e] + ticksIn(seconds, clock.dt)),
    }
    for (const [slot, key] of plan.keys) {
      const column = key.field && plan.blackboard && kit.members(plan.blackboard).columns.byName[slot.key]
      this.entries.set(slot, column ? fieldEntry(slot.key, key, byName, column) : looseEntry(slot.key, key, byName))
    }
    this.haltListeners = plan.placements.map(() => [])
    this.afterTicks = plan.placements.map(() => [])
    this.build(plan.placements[0])
  }

  private build(placement: Placement): Runner {
    const { index } = placement
    let below = placement.children.map((child) => this.build(child))
    for (const placed of this.plan.layers[index]) {
      const site = this.siteOf(placement, placed, below)
      below = within(site.place, () => [placed.layer.runner(site)])
      this.inner[index] ??= below[0]
    }
    below[0].afterTick.push(...this.afterTicks[index])
    this.outer[index] = below[0]
    return below[0]
  }

  private namesOf({ scope }: Placement): Names {
    return {
      constant: (name) => this.plan.constants.get(name),
      entry: (key) => this.entries.get(scope.resolve(key)) as Entry,
    }
  }

  private portOf(placement: Placement, name: string, given: unknown): Port {
    const key = referencedKey(name, given)
    if (key !== undefined) return keyPort(name, this.namesOf(placement).entry(key))
    return literalPort(name, given === undefined ? undefined : toValue(name, given))
  }

  private scoreOf(placement: Placement): (e: number) => number {
    const { name, options } = placement.node
    if (typeof options.score !== 'function') return this.portOf(placement, 'score', options.score ?? 0).number
    const score = options.score(this.world)
    if (typeof score === 'function') return score
    throw new MurmuraError(
      `the score of "${name}" runs once for each world, and returns a function: (world) => (e) => ...`,
    )
  }

  private siteOf(placement: Placement, placed: PlacedLayer, children: readonly Runner[]): Site {
    const { world, plan, pass, store } = this
    const { node, spec, index, parent } = placement
    const place = describePlace(plan.name, placement)
    const names = this.namesOf(placement)
    const columns = <Column>(list: readonly string[]): Column[] => list.map((name) => store[name] as Column)
    const given = (name: string): unknown => (Object.hasOwn(node.ports, name) ? node.ports[name] : undefined)
    const memory = Object.keys(spec.memory ?? {}).map((field) => [field, store[memoryColumn(placement, field)]])
    const targets = plan.targets.get(placement) ?? []
    const random = world.random(`tree ${plan.name}`)
    let targetRunners: Runner[] | undefined
    return {
      world,
      pass,
      place,
      index,
      names,
      children,
      name: node.name,
      clock: this.clock,
      concurrent: placed.layer.concurrent ?? false,
      haltListeners: this.haltListeners[index],
      state: store[placed.state] as Uint8Array,
      bytes: columns(placed.bytes),
      words: columns(placed.words),
      kept: columns(placed.kept),
      memory: Object.fromEntries(memory),
      hasTree: (e) => this.table.has(e),
      tree: this.table.component,
      port: (name) => this.portOf(placement, name, given(name)),
      setting: (name, rule) => {
        const value = given(name)
        if (typeof value === 'number') return () => value
        const port = this.portOf(placement, name, value)
        const label = `the value of ${value}`
        return (e) => checkNumber(label, port.number(e), rule)
      },
      script: (script) => compileScript(script, names),
      scores: () => placement.children.map((child) => this.scoreOf(child)),
      random: (e, draw) => random.at(e, index * 256 + draw),
      onInit: (hook) =>
        void this.initHooks.push((e) => {
          try {
            hook(e)
          } catch (error) {
            pass.report(place, e, error)
          }
        }),
      onAncestorHalt: (hook) => {
        for (const above of ancestorsOf(placement)) this.haltListeners[above.index].push(hook)
      },
      revisited: parent?.spec.revisits ?? false,
      onParentEnd: (hook) => {
        if (parent === undefined) return
        this.afterTicks[parent.index].push((ids, count) => {
          for (let at = 0; at < count; at++) if (pass.result[ids[at]] >> UNFINISHED_BIT === 0) hook(ids[at])
        })
      },
      afterTick: (hook) => void this.afterTicks[index].push(hook),
      targets: {
        enclosing: targets.length === 1 && ancestorsOf(placement).includes(targets[0]),
        runners: () => {
          targetRunners ??= targets.map((target) => this.inner[target.index])
          return targetRunners
        },
      },
    }
  }
}
