import type { Graph } from '../ir/graph.ts'
import type { Node } from '../ir/nodes.ts'
import { errorAt, type Site } from '../parse/source.ts'
import { choose, numberOf, undefinedOf, type Value } from './values.ts'

/** Something that can be assigned: a local, a field of the entity, or the compiler's own. */
export interface Variable {
  readonly isConstant?: boolean
  /** A constant's value, which is the same on every path. */
  value?: Value
}

export type State = Map<Variable, Value>

/** Some lanes, and what the variables hold in them. */
export interface Path {
  readonly mask: Node
  readonly state: State
}

/** Where a `break`, `continue` or `return` leads. */
export interface Target {
  readonly arrivals: Path[]
  /** The innermost loop whose turn it is part of. */
  readonly loop: RunningLoop | undefined
}

export interface RunningLoop {
  readonly exits: Path[]
  /** The targets outside the loop that lanes leave it for, and the variable that says which, from 1. */
  readonly escapes: Target[]
  readonly escape: Variable
}

/** Something that can go wrong only while running. */
export interface Fault {
  readonly site: Site
  readonly problem: string
  readonly fix: string
}

const MAX_NODES = 400_000

/** Turns control flow into masks. It follows one path at a time, and joins paths by selecting each lane's values. */
export class Flow {
  readonly g: Graph
  /** The syntax that is being compiled. */
  site: Site
  /** The lanes that entered the present call or turn of a loop. */
  entered: Node
  /** Those on the present path, if all had entered. Kept apart, it is the same in all lanes more often. */
  mask: Node
  state: State = new Map()
  loop: RunningLoop | undefined = undefined
  /** How many paths have jumped to targets that lie ahead. */
  jumps = 0
  readonly faults: Fault[] = []

  constructor(g: Graph, site: Site, entered: Node) {
    this.g = g
    this.site = site
    this.entered = entered
    this.mask = g.yes
  }

  /** The lanes in which the present code runs. */
  get active(): Node {
    return this.g.and(this.entered, this.mask)
  }

  get isReachable(): boolean {
    return this.mask !== this.g.no
  }

  refuse(problem: string, fix: string): never {
    throw errorAt(this.site, problem, fix)
  }

  /** Compiles something with errors pointing at a site. */
  at<Result>(site: Site, compile: () => Result): Result {
    const outer = this.site
    this.site = site
    if (this.g.size > MAX_NODES) {
      this.refuse('it is too large once its helpers are written out.', 'Split it, or call the helpers from a loop.')
    }
    const result = compile()
    this.site = outer
    return result
  }

  /** The number under which the running code can report a fault at the present site. */
  fault(problem: string, fix: string): number {
    return this.faults.push({ site: this.site, problem, fix })
  }

  /** Ends the run if this is reached in any of some lanes. */
  failIf(mask: Node, problem: string, fix: string): void {
    const failing = this.g.and(this.active, mask)
    if (failing !== this.g.no) this.g.pinned('fail', 'bool', [failing], { detail: this.fault(problem, fix) })
  }

  /** Compiles code for the present path, to be skipped when no lane is on it. */
  guarded<Result>(compile: () => Result): Result | undefined {
    return this.isReachable ? this.g.guarded(this.active, compile) : undefined
  }

  /** Follows both sides of a test, and joins them. */
  branch(test: Node, yes: () => Value | undefined, no?: () => Value | undefined): Value {
    const { g, mask, state, jumps } = this
    if (test.op === 'constant') return (test === g.yes ? yes() : no?.()) ?? undefinedOf(g)
    this.follow({ mask: g.and(mask, test), state: new Map(state) })
    const yesValue = this.guarded(yes)
    const yesPath = this.path
    this.follow({ mask: g.and(mask, g.not(test)), state })
    const noValue = no && this.guarded(no)
    this.join(yesPath, test)
    if (this.jumps === jumps) this.mask = mask
    return yesValue && noValue ? choose(g, test, yesValue, noValue) : (yesValue ?? noValue ?? undefinedOf(g))
  }

  /** Takes the lanes of a test off the present path. */
  split(test: Node): Path {
    const { g, mask, state } = this
    this.mask = g.and(mask, g.not(test))
    return { mask: g.and(mask, test), state: new Map(state) }
  }

  /** Adds another path to the present one. `test` tells its lanes from these. */
  join(other: Path, test: Node = other.mask): void {
    const { g, state } = this
    if (other.mask === g.no) return
    if (!this.isReachable) {
      this.follow(other)
      return
    }
    for (const [variable, value] of state) {
      const theirs = other.state.get(variable)
      if (theirs === undefined) state.delete(variable)
      else if (theirs !== value) state.set(variable, choose(g, test, theirs, value))
    }
    this.mask = g.or(other.mask, this.mask)
  }

  /** Compiles code from which paths may jump to its end. */
  enclose(compile: (end: Target) => void): void {
    const { mask, jumps } = this
    const end: Target = { arrivals: [], loop: this.loop }
    compile(end)
    for (const arrival of end.arrivals) this.join(arrival)
    this.jumps -= end.arrivals.length
    if (this.jumps === jumps) this.mask = mask
  }

  jump(target: Target): void {
    const { loop } = this
    if (loop === undefined || target.loop === loop) target.arrivals.push(this.path)
    else {
      // It ends this loop first, and the code after the loop jumps on.
      if (!loop.escapes.includes(target)) loop.escapes.push(target)
      this.state.set(loop.escape, numberOf(this.g, loop.escapes.indexOf(target) + 1))
      loop.exits.push(this.path)
    }
    this.jumps++
    this.follow({ mask: this.g.no, state: new Map(this.state) })
  }

  /** Compiles a call, for the given lanes. */
  call<Result>(entered: Node, compile: () => Result): Result {
    const outer = { entered: this.entered, mask: this.mask }
    this.entered = entered
    this.mask = this.g.yes
    const result = compile()
    Object.assign(this, outer)
    return result
  }

  private get path(): Path {
    return { mask: this.mask, state: this.state }
  }

  private follow({ mask, state }: Path): void {
    this.mask = mask
    this.state = state
  }
}
