// The rules of the nodes once more, in the plainest form: a tree of objects for one entity, ticked recursively.

export type Result = 'S' | 'F' | 'R' | 'K'

/** A tree as plain data. What `a` and `b` mean depends on the type; durations are in ticks. */
export interface Shape {
  type: string
  children: Shape[]
  a: number
  b: number
  slow?: boolean
  skipIf?: boolean
  while?: boolean
  abort?: 'none' | 'self' | 'lowerPriority' | 'both'
}

/** What a tree can see of its entity. Nodes are numbered in depth-first order. */
export interface Host {
  now: number
  keys: { skip: number; go: number }
  log: string[]
  leaf(node: number): Result
  score(node: number): number
}

const opposite = (result: Result): Result => (result === 'S' ? 'F' : result === 'F' ? 'S' : result)
const finished = (result: Result) => result === 'S' || result === 'F'

export class Model {
  shape: Shape
  host: Host
  id: number
  parent: Model | undefined
  children: Model[]
  /** The variables of the current run, or `undefined` while idle. */
  run: any
  /** What outlives runs. */
  kept: any = {}
  /** A result that the parent gets on the next tick. */
  late: Result | undefined
  watch: { result: Result; owner: Model } | undefined

  constructor(shape: Shape, host: Host, parent?: Model, ids = { next: 0 }) {
    this.shape = shape
    this.host = host
    this.parent = parent
    this.id = ids.next++
    this.children = shape.children.map((child) => new Model(child, host, this, ids))
  }

  get running() {
    return this.run !== undefined || this.late !== undefined
  }

  get all(): Model[] {
    return [this, ...this.children.flatMap((child) => child.all)]
  }

  get ancestors(): Model[] {
    return this.parent ? [this.parent, ...this.parent.ancestors] : []
  }

  get composite() {
    return this.ancestors.find((node) => node.shape.abort !== undefined)
  }

  tickRoot(): Result {
    for (const node of this.all) {
      if (!node.isLive() || this.host.leaf(node.id) === node.watch!.result) continue
      const { owner } = node.watch!
      owner.haltChildren()
      for (const other of owner.all) if (other.id >= node.id) other.watch = undefined
      for (let at = node; at !== owner; at = at.parent!) {
        at.parent!.run = { at: at.parent!.children.indexOf(at), skipped: 0 }
      }
      for (const other of owner.all) {
        if (other.watch) other.watch.owner = other.ancestors.find((above) => above.run && above.shape.abort)!
      }
      break
    }
    return this.tick()
  }

  isLive() {
    const owner = this.watch?.owner
    if (owner === this.composite) return owner !== undefined && owner.shape.abort !== 'lowerPriority'
    return owner !== undefined && owner.children[owner.run.at].id > this.id
  }

  tick(): Result {
    const { late, shape, host } = this
    this.late = undefined
    if (late) return late
    if (!this.run && shape.skipIf && host.keys.skip) return 'K'
    if (shape.while && !host.keys.go) {
      this.halt()
      return 'K'
    }
    const starting = !this.run
    this.run ??= { at: 0, count: 0, skipped: 0, since: host.now, done: new Map() }
    const result = this.step(starting)
    if (result === 'R') return result
    this.haltChildren()
    this.run = undefined
    this.passWatchesUp(result)
    if (!shape.slow || result === 'K') return result
    this.late = result
    return 'R'
  }

  passWatchesUp(result: Result) {
    const { composite, shape } = this
    if (shape.type === 'condition' && composite && composite.shape.abort !== 'none') {
      this.watch = { result, owner: composite }
    }
    for (const node of this.all.filter((each) => each.watch?.owner === this)) {
      const carries = composite && (shape.abort === 'lowerPriority' || shape.abort === 'both')
      node.watch = carries ? { result: node.watch!.result, owner: composite } : undefined
    }
  }

  haltChildren() {
    for (const child of this.children) child.halt()
  }

  halt() {
    const { run, shape, children } = this
    this.late = undefined
    if (!run) return
    this.haltChildren()
    this.run = undefined
    for (const node of this.all) node.watch = undefined
    if (shape.type === 'hooks' || shape.type === 'list') this.host.log.push(`${this.id}!`)
    if (shape.type === 'tryCatch' && shape.a % 2 === 1 && run.at < children.length - 1) {
      children.at(-1)!.tick()
      children.at(-1)!.halt()
    }
  }

  step(starting: boolean): Result {
    const { run, kept, host, children, id } = this
    const { type, a, b } = this.shape
    const [child] = children
    const waited = host.now - run.since >= a
    const all = children.map((_, index) => index)
    switch (type) {
      case 'condition':
      case 'function':
        return host.leaf(id)
      case 'hooks':
      case 'list': {
        if (starting) host.log.push(`${id}+`)
        const result = host.leaf(id)
        if (result !== 'R') host.log.push(`${id}-${result}`)
        return result
      }
      case 'wait':
        return waited ? 'S' : 'R'
      case 'sequence':
      case 'selector':
        return this.serial(all, type === 'sequence' ? 'S' : 'F', () => a === 3)
      case 'asyncSequence':
      case 'asyncSelector':
        return this.serial(all, type === 'asyncSequence' ? 'S' : 'F', (quick) => quick)
      case 'sequenceWithMemory': {
        run.at = kept.at ?? 0
        const result = this.serial(all, 'S', (quick) => quick)
        kept.at = run.at % children.length
        return result
      }
      case 'prioritySelector':
        run.order ??= all.sort((left, right) => host.score(children[right].id) - host.score(children[left].id))
        return this.serial(run.order, 'F', () => false)
      case 'reactiveSequence':
      case 'reactiveSelector':
        return this.reactive(type === 'reactiveSequence' ? 'S' : 'F')
      case 'utilitySelector':
        return this.utility()
      case 'parallel':
      case 'parallelAll':
        return this.parallel()
      case 'ifThenElse':
        if (run.at === 0) {
          const result = child.tick()
          if (result === 'R') return result
          run.at = result === 'S' ? 1 : 2
        }
        return children[run.at]?.tick() ?? 'F'
      case 'whileDoElse': {
        const result = child.tick()
        if (result === 'R') return result
        children[result === 'S' ? 2 : 1]?.halt()
        return children[result === 'S' ? 1 : 2]?.tick() ?? 'F'
      }
      case 'tryCatch':
        if (run.at < children.length - 1) {
          const result = this.serial(all.slice(0, -1), 'S', () => false)
          if (result !== 'F') return result
          run.at = children.length - 1
        }
        return children[run.at].tick() === 'R' ? 'R' : 'F'
      case 'subtree':
      case 'oneAtATime':
        return child.tick()
      case 'inverter':
        return opposite(child.tick())
      case 'returnSuccess':
        return child.tick().replace('F', 'S') as Result
      case 'untilSuccess':
        return child.tick().replace('F', 'R') as Result
      case 'untilFailure':
        return child.tick() === 'F' ? 'F' : 'R'
      case 'repeater': {
        if (a === 0) return 'S'
        const result = child.tick()
        return !finished(result) || ++run.count === a || (result === 'F' && b % 2 === 1) ? result : 'R'
      }
      case 'repeat':
      case 'retry': {
        const again = type === 'repeat' ? 'S' : 'F'
        while (run.count < a) {
          const quick = !child.running
          const result = child.tick()
          if (result !== again) return result
          if (++run.count < a && quick) return 'R'
        }
        return again
      }
      case 'timeout':
        return a > 0 && waited ? 'F' : child.tick()
      case 'delay':
        return waited ? child.tick() : 'R'
      case 'gate': {
        if (host.now - (kept.finishedAt ?? -99) < a) return 'F'
        const result = child.tick()
        if (finished(result)) kept.finishedAt = host.now
        return result
      }
      case 'hold':
        if (!run.result) {
          const result = child.tick()
          if (!finished(result)) return result
          Object.assign(run, { result, since: host.now })
        }
        return host.now - run.since >= a ? run.result : 'R'
      case 'runOnce': {
        if (kept.result) return kept.result
        const result = child.tick()
        if (finished(result)) kept.result = result
        return result
      }
      default:
        throw new Error(`no rule for ${type}`)
    }
  }

  serial(order: number[], proceedOn: Result, pauses: (quick: boolean) => boolean): Result {
    const { run } = this
    while (run.at < order.length) {
      const child = this.children[order[run.at]]
      const quick = !child.running
      const result = child.tick()
      if (result === 'K') run.skipped++
      else if (result !== proceedOn) return result
      if (++run.at < order.length && result !== 'K' && pauses(quick)) return 'R'
    }
    return run.skipped === order.length ? 'K' : proceedOn
  }

  reactive(proceedOn: Result): Result {
    let ending: Result = 'K'
    for (const child of this.children) {
      const result = child.tick()
      if (result === proceedOn) ending = result
      else if (result !== 'K') {
        for (const other of this.children) if (other !== child) other.halt()
        return result
      }
    }
    return ending
  }

  utility(): Result {
    const { done } = this.run
    const open = this.children.filter((child) => !done.has(child))
    for (const best of open.sort((left, right) => this.host.score(right.id) - this.host.score(left.id))) {
      for (const other of this.children) if (other !== best) other.halt()
      const result = best.tick()
      if (result === 'F') done.set(best, result)
      else if (result !== 'K') return result
    }
    return done.size === 0 ? 'K' : 'F'
  }

  parallel(): Result {
    const { done } = this.run
    const { length } = this.children
    const [first, second] = [this.shape.a, this.shape.b].map((count) => Math.min(count, length) || length)
    const total = (wanted: Result) => [...done.values()].filter((result) => result === wanted).length
    let skipped = 0
    for (const child of this.children.filter((each) => !done.has(each))) {
      const result = child.tick()
      if (result === 'K') skipped++
      else if (result !== 'R') done.set(child, result)
      if (this.shape.type === 'parallelAll') continue
      if (total('S') + (this.shape.a === 0 ? skipped : 0) >= first) return 'S'
      if (total('F') === second || length - total('F') < first) return 'F'
    }
    if (skipped === length) return 'K'
    if (this.shape.type === 'parallel' || done.size + skipped < length) return 'R'
    return total('F') >= first ? 'F' : 'S'
  }
}
