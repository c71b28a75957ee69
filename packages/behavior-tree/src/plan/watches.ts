import { type Field, u8, u16 } from '@murmura/ecs-core'
import { bytesFor } from '../engine/bit-columns.ts'
import type { Placement } from './placement.ts'

/** A composite above a watched condition, and its child that leads there. */
export interface WatchLink {
  readonly composite: Placement
  readonly child: number
}

/** A condition that a composite with conditional aborts watches. */
export interface Watch {
  readonly condition: Placement
  /** Whether it is live while its own composite runs. */
  readonly self: boolean
  /** Its own composite, then those above during whose later children it stays live. */
  readonly chain: readonly WatchLink[]
}

/** The watches of a tree from left to right, and the names of their columns. */
export interface WatchPlan {
  readonly watches: readonly Watch[]
  /** For each composite in a chain, a column that is 1 while it runs. Its state byte cannot tell: others share it. */
  readonly running: ReadonlyMap<Placement, string>
  readonly known: readonly string[]
  readonly succeeded: readonly string[]
}

/** The nearest composite above a placement, through decorators and subtree calls. */
function linkAbove(placement: Placement): WatchLink | undefined {
  const { parent } = placement
  if (parent === undefined) return undefined
  if (parent.spec.kind === 'composite') return { composite: parent, child: parent.children.indexOf(placement) }
  // A conditional evaluator's first child is its own test, and not what it decorates.
  return parent.children.at(-1) === placement ? linkAbove(parent) : undefined
}

function watchOf(condition: Placement): Watch[] {
  const own = linkAbove(condition)
  const abort = own?.composite.spec.abort ?? 'none'
  if (own === undefined || abort === 'none') return []
  const chain: WatchLink[] = []
  for (let link: WatchLink | undefined = own; link; ) {
    chain.push(link)
    const reach: string | undefined = link.composite.spec.abort
    link = reach === 'lowerPriority' || reach === 'both' ? linkAbove(link.composite) : undefined
  }
  return [{ condition, self: abort !== 'lowerPriority', chain }]
}

/** Finds a tree's watches and adds their columns to `fields`. */
export function planWatches(placements: readonly Placement[], fields: Record<string, Field>): WatchPlan | undefined {
  const watches = placements.filter(({ spec }) => spec.kind === 'condition').flatMap(watchOf)
  if (watches.length === 0) return undefined
  const composites = watches.flatMap(({ chain }) => chain.map((link) => link.composite))
  const running = new Map(composites.map((composite) => [composite, `watch.running${composite.index}`]))
  const bits = (name: string): string[] => Array.from({ length: bytesFor(watches.length) }, (_, byte) => name + byte)
  const plan = { watches, running, known: bits('watch.known'), succeeded: bits('watch.succeeded') }
  for (const name of [...running.values(), ...plan.known, ...plan.succeeded]) fields[name] = u8()
  fields['watch.fired'] = u16()
  fields['watch.level'] = u8()
  return plan
}
