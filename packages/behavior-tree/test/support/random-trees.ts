import fc from 'fast-check'
import * as bt from '../../src/index.ts'
import type { Host, Shape } from './interpreter.ts'

export const TICK_RATE = 64

const small = fc.integer({ min: 0, max: 3 })
const sometimes = fc.integer({ min: 0, max: 7 }).map((roll) => roll === 7)
const none = fc.constant<Shape[]>([])

function shapeOf(types: string[], children: fc.Arbitrary<Shape[]>, extras: object = {}): fc.Arbitrary<Shape> {
  return fc.record({ type: fc.constantFrom(...types), children, a: small, b: small, ...extras })
}

function some(child: fc.Arbitrary<Shape>, minLength: number, maxLength: number) {
  return fc.array(child, { minLength, maxLength, size: 'max' })
}

const COMPOSITES = `sequence selector sequence selector asyncSequence asyncSelector sequenceWithMemory prioritySelector
  reactiveSequence reactiveSelector utilitySelector parallel parallelAll`.split(/\s+/)
const DECORATORS = `subtree oneAtATime inverter returnSuccess untilSuccess untilFailure repeater repeat retry timeout
  delay gate hold runOnce`.split(/\s+/)

/** Trees of nearly every node, with skipping and late results. */
export function anyTree(depth: number): fc.Arbitrary<Shape> {
  const extras = { slow: sometimes, skipIf: sometimes, while: sometimes }
  const leaf = shapeOf(['function', 'hooks', 'hooks', 'list', 'wait'], none, extras)
  if (depth === 0) return leaf
  const child = anyTree(depth - 1)
  const branches = fc.tuple(shapeOf(['hooks'], none), some(child, 1, 2)).map((parts) => parts.flat())
  return fc.oneof(
    { weight: depth > 2 ? 0 : 3, arbitrary: leaf },
    { weight: 8, arbitrary: shapeOf(COMPOSITES, some(child, 1, 4), extras) },
    { weight: 4, arbitrary: shapeOf(DECORATORS, some(child, 1, 1), extras) },
    { weight: 1, arbitrary: shapeOf(['ifThenElse', 'whileDoElse'], branches, extras) },
    { weight: 1, arbitrary: shapeOf(['tryCatch'], some(child, 2, 3), extras) },
  )
}

/** Sequences and selectors with conditional aborts. */
export function abortingTree(depth: number): fc.Arbitrary<Shape> {
  const leaf = shapeOf(['condition', 'hooks'], none)
  if (depth === 0) return leaf
  const child = abortingTree(depth - 1)
  const abort = fc.constantFrom('none', 'self', 'lowerPriority', 'lowerPriority', 'both', 'both')
  return fc.oneof(
    { weight: depth > 2 ? 0 : 3, arbitrary: leaf },
    { weight: 5, arbitrary: shapeOf(['sequence', 'selector'], some(child, 2, 4), { abort }) },
    { weight: 1, arbitrary: shapeOf(['inverter', 'subtree'], some(child, 1, 1)) },
  )
}

const RESULTS = { S: 'success', F: 'failure', R: 'running' } as const

function leafOf(type: string, id: number, hostOf: (e: number) => Host): bt.TreeNode {
  const onTick = (e: number) => RESULTS[hostOf(e).leaf(id) as keyof typeof RESULTS]
  if (type === 'condition') return bt.condition(`leaf ${id}`, () => onTick)
  if (type === 'function') return bt.action(`leaf ${id}`, () => onTick)
  const onTickAll: bt.LeafTickAll = (ids, finish) => {
    for (const e of ids) {
      const result = onTick(e)
      if (result !== 'running') finish(e, result === 'success')
    }
  }
  return bt.action(`leaf ${id}`, () => ({
    ...(type === 'list' ? { onTickAll } : { onTick }),
    onStart: (e) => hostOf(e).log.push(`${id}+`),
    onEnd: (e, outcome) => hostOf(e).log.push(`${id}-${outcome[0].toUpperCase()}`),
    onHalt: (e) => hostOf(e).log.push(`${id}!`),
  }))
}

function branchOf({ type, a, b, abort }: Shape, children: bt.TreeNode[]): bt.TreeNode {
  const make = (bt as any)[type]
  const [first, second] = [a, b].map((count) => Math.min(count, children.length) || -1)
  const seconds = a / TICK_RATE
  const options: Record<string, unknown> = {
    sequence: { abort, stepPerTick: a === 3 },
    selector: { abort, stepPerTick: a === 3 },
    parallel: { successCount: first, failureCount: second },
    parallelAll: { maxFailures: first },
    tryCatch: { catchOnHalt: a % 2 === 1 },
    subtree: { autoremap: true },
    repeater: { count: a, endOnFailure: b % 2 === 1 },
    runOnce: { thenSkip: false },
    repeat: a,
    retry: a,
    timeout: seconds,
    delay: seconds,
    wait: seconds,
  }
  if (type === 'gate' || type === 'hold') return bt.cooldown({ seconds, mode: type }, children[0])
  return type in options ? make(options[type], ...children) : make(...children)
}

/** The real tree for a shape. */
export function build(shape: Shape, hostOf: (e: number) => Host, ids = { next: 0 }, scored = false): bt.TreeNode {
  const id = ids.next++
  const scores = shape.type === 'prioritySelector' || shape.type === 'utilitySelector'
  const children = shape.children.map((child) => build(child, hostOf, ids, scores))
  const isLeaf = children.length === 0 && shape.type !== 'wait'
  return (isLeaf ? leafOf(shape.type, id, hostOf) : branchOf(shape, children)).with({
    instant: !shape.slow,
    skipIf: shape.skipIf ? 'skip' : undefined,
    while: shape.while ? 'go' : undefined,
    score: scored ? () => (e) => hostOf(e).score(id) : undefined,
  })
}
