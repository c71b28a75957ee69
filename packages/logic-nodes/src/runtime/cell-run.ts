import type { Entity, Random } from '@murmura/ecs-core'
import { MurmuraError, messageOf, show, within } from '@murmura/ecs-core/base'
import { keptOutputs, type Plan } from '../authoring/plan.ts'
import type { Cell, Evaluator, GraphNode } from '../authoring/spec.ts'
import type { Slot } from '../values/slot.ts'
import { BLOCK_SIZE, type BooleanWire, makeWire, NULL, ObjectWire, READY, WAITING, type Wire } from '../values/wires.ts'
import type { Block, Feed } from './block.ts'
import { traceOf } from './cell-trace.ts'

const DRAWS_IN_A_ROUND = 16
const EVERY_LANE = Uint16Array.from({ length: BLOCK_SIZE }, (_, lane) => lane)

/** Keeps those of `lanes` whose mark is 1, and returns how many they are. It has no branch to mispredict. */
function keepMarked(lanes: Uint16Array, count: number, marks: Uint8Array, kept: Uint16Array): number {
  let length = 0
  for (let index = 0; index < count; index++) {
    const lane = lanes[index]
    kept[length] = lane
    length += marks[lane] & 1
  }
  return length
}

/** One node of a graph in one world: it picks the lanes that can run, and hands them to the node's evaluator. */
export class CellRun {
  readonly outputs: Wire[] = []
  private readonly block: Block
  private readonly plan: Plan
  private readonly node: GraphNode
  private readonly place: string
  private readonly acts: boolean
  private readonly evaluator: Evaluator
  private readonly feeds: Feed[] = []
  /** The inputs that the cell cannot run without. */
  private readonly needed: Wire[] = []
  /** Those of them that may hold a removed object. */
  private readonly objects: ObjectWire[] = []
  /** The `any` inputs that the cell waits for, though null will do. */
  private readonly awaited: Wire[] = []
  /** The status of each output while the cell is idle. */
  private readonly idleStatus: number[] = []
  private readonly kept: { readonly wire: Wire; readonly slot: Slot }[]
  private readonly when: BooleanWire | undefined
  private readonly done: BooleanWire | undefined
  private readonly chosen = new Uint16Array(BLOCK_SIZE)
  private lanes: Uint16Array = EVERY_LANE

  constructor(block: Block, plan: Plan, node: GraphNode) {
    const { id, spec } = node
    const acts = spec.kind === 'action'
    this.block = block
    this.plan = plan
    this.node = node
    this.acts = acts
    this.place = `Graph ${show(plan.name)}, node ${show(id)}`
    const inputs = this.connectInputs(node)
    const outputs: Record<string, Wire> = {}
    for (const [name, type] of Object.entries(node.outputs)) {
      outputs[name] = makeWire(block.world, type)
      block.wires.set(`${id}.${name}`, outputs[name])
      this.outputs.push(outputs[name])
      this.idleStatus.push(acts && spec.outputs[name] === 'boolean' ? READY : spec.forgets ? NULL : WAITING)
    }
    const { when } = node.sources
    this.when = acts && !('constant' in when && when.constant) ? (inputs.when as BooleanWire) : undefined
    this.done = acts && plan.linked.has(`${id}.done`) ? (outputs.done as BooleanWire) : undefined
    this.kept = keptOutputs(node, plan.linked).map((name) => ({
      wire: outputs[name],
      slot: block.slot(`${id}.last.${name}`),
    }))
    const { store } = block.table.columns
    const ages = store.age as Uint32Array
    let stream: Random | undefined
    const cell: Cell = {
      graph: block.table.component,
      world: block.world,
      inputs,
      outputs,
      settings: node.settings,
      memory: Object.fromEntries(
        Object.keys(spec.memory ?? {}).map((name) => [name, store[`${id}.${name}`]]),
      ) as Cell['memory'],
      slots: Object.fromEntries((spec.slots ?? []).map((name) => [name, block.slot(`${id}.${name}`)])),
      owners: block.owners.values,
      age: (owner) => ages[owner] - 1,
      round: () => block.round,
      random: (owner, draw = 0) => {
        stream ??= block.world.random(`graph ${plan.name}, node ${id}`)
        return stream.at(owner, block.laps * DRAWS_IN_A_ROUND + draw)
      },
      isGiven: (name) => 'link' in node.sources[name] || node.sources[name].constant !== null,
      deny: (lane) => this.done?.set(lane, false),
      isLinked: (name) => plan.linked.has(`${id}.${name}`),
    }
    this.evaluator = within(this.place, () => {
      const made = spec.setup(cell)
      const { each, all, idle }: Evaluator = typeof made === 'function' ? { each: made } : { ...made }
      if (!each && !all)
        throw new MurmuraError('its "setup" must return a function, or an object with "each" or "all".')
      return { each, all, idle }
    })
  }

  /** Returns the outputs of the whole block to how they are while the cell is idle. */
  reset(): void {
    const { outputs, idleStatus } = this
    for (let index = 0; index < outputs.length; index++) outputs[index].reset(this.block.count, idleStatus[index])
  }

  /** `reset` for one lane. */
  resetLane(lane: number): void {
    for (let index = 0; index < this.outputs.length; index++) {
      const wire = this.outputs[index]
      if (this.idleStatus[index] === READY) wire.write(lane, false)
      else wire.unset(lane, this.idleStatus[index])
    }
  }

  /** Evaluates the whole block, or one lane of it. */
  run(start: number, end: number): void {
    try {
      for (let index = 0; index < this.feeds.length; index++) this.feeds[index](start, end)
      const count = this.choose(start, end)
      if (this.evaluator.all === undefined) this.runEach(count)
      else if (count > 0) this.runAll(count)
      if (this.evaluator.idle !== undefined && count < end - start) this.runIdle(start, end, count)
      if (this.kept.length > 0) this.keepResults(start, end)
      if (this.block.tracers.any) traceOf(this.block, this.plan).after(this.node, start, end, this.lanes, count)
    } catch (error) {
      throw this.failure(error)
    }
  }

  private connectInputs({ spec, sources }: GraphNode): Record<string, Wire> {
    const inputs: Record<string, Wire> = {}
    for (const [name, { type, optional }] of Object.entries(spec.inputs)) {
      const { wire, feed } = this.block.connect(sources[name], type)
      inputs[name] = wire
      if (feed !== undefined) this.feeds.push(feed)
      if (optional || wire === this.block.owners) continue
      ;(type === 'any' ? this.awaited : this.needed).push(wire)
      if (type === 'object' && wire instanceof ObjectWire) this.objects.push(wire)
    }
    return inputs
  }

  /** Leaves the lanes to run in `lanes`, and returns how many they are. */
  private choose(start: number, end: number): number {
    const { chosen, needed, awaited, when } = this
    let count = end - start
    chosen[0] = start
    this.lanes = start === 0 ? EVERY_LANE : chosen
    if (when !== undefined) count = this.narrow(count, when.values)
    for (let index = 0; index < needed.length; index++) {
      if (needed[index].missing > 0) count = this.narrow(count, needed[index].status)
    }
    let needsLook = this.block.isDisturbed
    for (let index = 0; index < awaited.length; index++) needsLook ||= awaited[index].missing > 0
    return needsLook ? this.dropUnfit(count) : count
  }

  private narrow(count: number, marks: Uint8Array): number {
    const { lanes, chosen } = this
    this.lanes = chosen
    return keepMarked(lanes, count, marks, chosen)
  }

  /** Drops the lanes that wait for an `any` input, or whose owner or object has gone during this evaluation. */
  private dropUnfit(count: number): number {
    const { lanes, chosen } = this
    let length = 0
    for (let index = 0; index < count; index++) if (this.isFit(lanes[index])) chosen[length++] = lanes[index]
    this.lanes = chosen
    return length
  }

  private isFit(lane: number): boolean {
    const { awaited, objects, block } = this
    let isFit = block.holds(lane)
    for (let at = 0; at < awaited.length; at++) isFit &&= !awaited[at].waits(lane)
    for (let at = 0; at < objects.length; at++) isFit &&= objects[at].isThere(lane)
    return isFit
  }

  private runEach(count: number): void {
    const { lanes, done, block, acts } = this
    const each = this.evaluator.each as NonNullable<Evaluator['each']>
    const owners = this.block.owners.values
    for (let index = 0; index < count; index++) {
      const lane = lanes[index]
      // An earlier lane of this action may have despawned this one's owner or object.
      if (acts && block.isDisturbed && !this.isFit(lane)) continue
      const result = each(lane, owners[lane])
      if (done !== undefined) done.values[lane] = result === false ? 0 : 1
    }
  }

  private runAll(count: number): void {
    const { lanes, outputs, done } = this
    const isWhole = count === this.block.count
    for (let index = 0; index < outputs.length; index++) {
      const wire = outputs[index]
      if (wire.missing === 0) continue
      if (isWhole) wire.reset(count, READY)
      else for (let at = 0; at < count; at++) wire.ready(lanes[at])
    }
    if (isWhole) done?.fill(true, 0, count)
    else if (done !== undefined) for (let at = 0, { values } = done; at < count; at++) values[lanes[at]] = 1
    this.evaluator.all?.(lanes, count)
  }

  private runIdle(start: number, end: number, count: number): void {
    for (let lane = start, next = 0; lane < end; lane++) {
      const owner: Entity = this.block.owners.values[lane]
      if (next < count && this.lanes[next] === lane) next++
      else if (this.block.holds(lane)) this.evaluator.idle?.(lane, owner)
    }
  }

  private keepResults(start: number, end: number): void {
    for (const { wire, slot } of this.kept) {
      for (let lane = start; lane < end; lane++) {
        const owner = this.block.owners.values[lane]
        if (!this.block.holds(lane)) continue
        const last = wire.waits(lane) ? slot.get(owner) : undefined
        if (last !== undefined) wire.write(lane, last)
        else if (!wire.waits(lane)) slot.set(owner, wire.value(lane))
      }
    }
  }

  private failure(error: unknown): MurmuraError {
    return new MurmuraError(`${this.place}: ${messageOf(error)}`, { cause: error })
  }
}
