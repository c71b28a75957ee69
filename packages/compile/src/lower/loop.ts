import { as, asF64, compare } from '../ir/narrow.ts'
import { type Block, type Node, Spread, type Type } from '../ir/nodes.ts'
import { type Carry, typeOf, widen } from './carry.ts'
import type { Flow, RunningLoop, State, Target, Variable } from './flow.ts'
import { choose, fromSlots, isBlank, numberOf, type Scalar, SLOTS, thing, type Value } from './values.ts'

/** The parts of a loop. Each may be compiled several times. */
export interface LoopParts {
  /** Whether to take the first turn. */
  readonly first: Node
  /** Compiles a turn. */
  body(jumps: { readonly end: Target; readonly next: Target }): void
  /** Compiles what follows each turn, and says whether to take another. */
  again(): Node
  /** Variables that nothing after the loop reads, so that lanes which have left it need not keep them. */
  readonly counters: readonly Variable[]
  readonly isSureToEnd: boolean
  /** What was assumed when this loop was last compiled. Starting there keeps nested loops from taking long. */
  readonly memory: { carries?: (Carry | undefined)[] }
}

interface Phi {
  readonly phi: Node
  /** The phi in the type of its slot. */
  readonly view: Node
  readonly first: Node
  next?: Node
}

const SLOT_TYPES: Readonly<Record<string, Type | undefined>> = { exact: 'f64', single: 'f32' }
const CHANGING = /* @__PURE__ */ thing('a variable that a loop points at different objects')

/**
 * Compiles a loop. It first assumes that the loop changes nothing, and compiles it again with weaker assumptions until
 * they hold. Each variable thus gets the narrowest type that it can have, and those that change alike share a phi.
 */
class LoopCompiler {
  private readonly flow: Flow
  private readonly parts: LoopParts
  private readonly lanes: Node
  private readonly entry: State
  private readonly escape: Variable = {}
  /** For each slot of each variable, unless the loop leaves it alone. */
  private readonly carries: (Carry | undefined)[]
  private lanesDiffer: boolean
  private isSettled = false
  private phis: (Phi | undefined)[] = []

  constructor(flow: Flow, parts: LoopParts) {
    this.flow = flow
    this.parts = parts
    this.lanes = flow.active
    this.entry = flow.state.set(this.escape, numberOf(flow.g, 0))
    const slots = this.entry.size * SLOTS.length
    if (parts.memory.carries?.length !== slots) parts.memory.carries = new Array(slots).fill(undefined)
    this.carries = parts.memory.carries
    this.lanesDiffer = parts.first.spread === Spread.varying
  }

  compile(): void {
    const { flow } = this
    const { g, loop: outer, jumps } = flow
    let escapes: readonly Target[] = []
    while (!this.isSettled) {
      this.isSettled = true
      const block = g.open(g.and(this.lanes, this.parts.first), true)
      const loop: RunningLoop = { exits: [], escapes: [], escape: this.escape }
      flow.loop = loop
      this.attempt(block, loop)
      g.close(block, this.isSettled)
      flow.loop = outer
      flow.jumps = jumps
      escapes = loop.escapes
    }
    flow.state = this.stateOfPhis()
    const { exact } = flow.state.get(this.escape) as Scalar
    flow.state.delete(this.escape)
    escapes.forEach((target, index) => {
      flow.branch(compare(g, 'eq', exact, g.constant('f64', index + 1)), () => void flow.jump(target))
    })
  }

  private attempt(block: Block, loop: RunningLoop): void {
    const { flow, parts } = this
    const { g } = flow
    const running = this.lanesDiffer ? g.pinned('phi', 'bool', []) : g.yes
    this.makePhis()
    const before = this.stateOfPhis()
    flow.state = new Map(before)
    let counters: State = before
    const again = flow.call(g.and(this.lanes, running), () => {
      flow.enclose((next) => parts.body({ end: { arrivals: loop.exits, loop }, next }))
      const test = flow.isReachable ? parts.again() : g.no
      const goesOn = g.and(running, g.and(flow.mask, test))
      if (flow.isReachable) counters = new Map(flow.state)
      for (const exit of loop.exits) flow.join(exit)
      return goesOn
    })
    if (again.spread === Spread.varying && !this.lanesDiffer) {
      this.lanesDiffer = true
      this.isSettled = false
    }
    const widened = new Map<Carry | undefined, Map<string, Carry>>()
    let slot = 0
    for (const [variable, present] of before) {
      const isCounter = parts.counters.includes(variable)
      const last = (isCounter ? counters : flow.state).get(variable) ?? present
      if (last !== present || this.phis.slice(slot, slot + SLOTS.length).some(Boolean)) {
        this.review(variable, slot, present, isCounter ? last : choose(g, running, last, present), widened)
      }
      slot += SLOTS.length
    }
    if (!this.isSettled) return
    const carried = [...new Set(this.phis)].flatMap((each) =>
      each ? { phi: each.phi, first: each.first, next: as(g, each.phi.type, each.next ?? each.view) } : [],
    )
    if (this.lanesDiffer) carried.push({ phi: running, first: parts.first, next: again })
    const fault = parts.isSureToEnd
      ? undefined
      : flow.fault('a loop has taken 16 million turns and not ended', 'Check its condition, or give it a counter.')
    block.loop = { carried, again: g.and(this.lanes, again), fault }
  }

  private makePhis(): void {
    const { g } = this.flow
    const shared = new Map<Carry, Map<Node, Phi>>()
    const values = [...this.entry.values()]
    this.phis = this.carries.map((carry, index) => {
      const value = values[Math.floor(index / SLOTS.length)]
      if (carry === undefined || value.sort !== 'scalar') return undefined
      const name = SLOTS[index % SLOTS.length]
      const slotType = SLOT_TYPES[name] ?? 'bool'
      const start = value[name] === g.unused ? g.constant(slotType, 0) : value[name]
      const alike = shared.get(carry) ?? new Map<Node, Phi>()
      shared.set(carry, alike)
      if (alike.has(start)) return alike.get(start)
      const type = slotType === 'f64' ? typeOf(carry) : slotType
      const first = as(g, type, start)
      const phi = g.pinned('phi', type, [], { spread: carry.spread })
      if (slotType === 'f64' && type !== 'bool') phi.range = carry.range
      const made = { phi, view: slotType === 'f64' ? asF64(g, phi) : phi, first }
      alike.set(start, made)
      return made
    })
  }

  private stateOfPhis(): State {
    const { g } = this.flow
    const state: State = new Map()
    for (const [variable, value] of this.entry) {
      const phis = this.phis.slice(state.size * SLOTS.length, (state.size + 1) * SLOTS.length)
      const slotOf = (name: (typeof SLOTS)[number]): Node => {
        const carried = phis[SLOTS.indexOf(name)]
        if (carried === undefined) return (value as Scalar)[name]
        return name === 'exact' ? asF64(g, carried.phi) : carried.phi
      }
      state.set(variable, value.sort === 'scalar' && phis.some(Boolean) ? fromSlots(g, slotOf, value.rows) : value)
    }
    return state
  }

  /** Checks what was assumed of a variable against what a turn did to it. */
  private review(
    variable: Variable,
    firstSlot: number,
    present: Value,
    next: Value,
    widened: Map<Carry | undefined, Map<string, Carry>>,
  ): void {
    const { g } = this.flow
    const entry = this.entry.get(variable) as Value
    const restart = (value: Value): void => {
      this.entry.set(variable, value)
      this.isSettled = false
    }
    if (entry === CHANGING) return
    if (entry.sort !== 'scalar' || present.sort !== 'scalar' || next.sort !== 'scalar') return void restart(CHANGING)
    if (next.rows !== entry.rows && !isBlank(g, next)) {
      return void restart(entry.rows === undefined && isBlank(g, entry) ? { ...entry, rows: next.rows } : CHANGING)
    }
    SLOTS.forEach((name, offset) => {
      const slot = firstSlot + offset
      const phi = this.phis[slot]
      const carry = this.carries[slot]
      const after = next[name] === g.unused ? present[name] : next[name]
      if (name === 'single' && next.isSingle === g.no && present.isSingle === g.no) return
      if (phi === undefined && after === present[name]) return
      if (phi === undefined && present[name] === g.unused && after.spread <= Spread.invariant) {
        restart({ ...(this.entry.get(variable) as Scalar), [name]: after })
        return
      }
      const first = entry[name] === g.unused ? g.constant(after.type, 0) : entry[name]
      const needed = widen(carry, first, present[name], after)
      if (phi !== undefined) phi.next ??= after
      if (needed === carry && phi?.next === after) return
      const alike = widened.get(carry) ?? new Map<string, Carry>()
      const key = `${first.id} ${after.id}`
      widened.set(carry, alike.set(key, alike.get(key) ?? { ...needed }))
      this.carries[slot] = alike.get(key)
      this.isSettled = false
    })
  }
}

export function compileLoop(flow: Flow, parts: LoopParts): void {
  if (parts.first !== flow.g.no) new LoopCompiler(flow, parts).compile()
}
