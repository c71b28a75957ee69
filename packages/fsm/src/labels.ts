import type { Chart, State, Transition } from './chart/chart.ts'

/** A state's settings, a few words for each. */
export function notesOf({ kind, deep, stackDepth, minActive, maxActive }: State): string[] {
  return [
    kind === 'history' && (deep ? 'deep history' : 'history'),
    stackDepth > 0 && `stack of ${stackDepth}`,
    minActive > 0 && `min ${minActive} s`,
    maxActive !== undefined && `max ${maxActive} s`,
  ].filter((note) => note !== false)
}

/** What is written on a transition's arrow. */
export function captionOf({ moves }: Chart, { guard, move }: Transition): string {
  const condition = guard === undefined ? '' : ` if ${guard.name === 'guard' || !guard.name ? '...' : guard.name}`
  return moves[move].trigger + condition
}

/** An arrow from a state to its own contents starts at a node inside it, which stands for any of them. */
export function startsInside({ source, target }: Transition): boolean {
  return source.children.length > 0 && (source.index === 0 || (target !== source && source.covers(target?.index ?? -1)))
}
