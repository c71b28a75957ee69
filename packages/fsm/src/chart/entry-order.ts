import type { State } from './chart.ts'

function childToward(state: State, targets: ArrayLike<number>, start: number, end: number): State {
  for (const child of state.children) {
    for (let at = start; at < end; at++) if (child.covers(targets[at])) return child
  }
  return state.initial as State
}

/**
 * Writes into `out`, from `count` on, the states below `domain` that are entered on the way to the state indices in
 * `targets[start..end)`, with defaults wherever those leave a choice. Returns the new count.
 */
export function listEntries(
  domain: State,
  targets: ArrayLike<number>,
  start: number,
  end: number,
  out: State[],
  count: number,
): number {
  const chosen = domain.kind === 'compound' ? childToward(domain, targets, start, end) : undefined
  let listed = count
  for (const child of domain.children) {
    if (chosen !== undefined && child !== chosen) continue
    out[listed] = child
    listed = listEntries(child, targets, start, end, out, listed + 1)
  }
  return listed
}

/** The states below `domain` that are entered on the way to one target. */
export function entriesToward(domain: State, target: State): State[] {
  const entries: State[] = []
  listEntries(domain, [target.index], 0, 1, entries, 0)
  return entries
}
