import { type CompareOptions, type Comparison, compare, type Workload } from 'murmura/cli'
import type { Case, Contender } from '../suite.ts'

export interface CaseResult {
  readonly name: string
  readonly peer: string
  readonly oursMs: number
  readonly peerMs: number
  readonly ratio: number
  readonly interval: readonly [number, number]
  readonly target?: number
  readonly figures: Record<string, number | string>
}

function checkEqualWork(subject: Case, ours: Record<string, number>, theirs: Record<string, number>): void {
  const { peer, tolerance = 0 } = subject
  if (!Object.values(ours).some((amount) => amount !== 0)) throw new Error('work() shows that no work was done.')
  for (const key of new Set([...Object.keys(ours), ...Object.keys(theirs)])) {
    const share = typeof tolerance === 'number' ? tolerance : (tolerance[key] ?? 0)
    const allowed = share * Math.max(Math.abs(ours[key]), Math.abs(theirs[key]))
    if (Math.abs(ours[key] - theirs[key]) <= allowed) continue
    throw new Error(`The two sides did different work: ${key} is ${ours[key]} for us and ${theirs[key]} for ${peer}.`)
  }
}

/** Sides that time themselves move a clock of their own on by what they report. */
function compareSides(ours: Contender, theirs: Contender, options: CompareOptions): Promise<Comparison> {
  if (ours.time === undefined) return compare(ours, theirs, options)
  let now = 0
  const reporting = (side: Contender): Workload => ({
    prepare: () => side.prepare?.(),
    step(): void {
      side.step()
      now += side.time?.() ?? Number.NaN
    },
  })
  return compare(reporting(ours), reporting(theirs), { ...options, clock: () => now })
}

export async function runCase(subject: Case, clock?: () => number): Promise<CaseResult> {
  const { name, peer, target, warmUp, rounds, stepsPerRound } = subject
  const ours = await subject.ours()
  const theirs = await subject.theirs()
  try {
    globalThis.gc?.()
    const { first, second, ratio } = await compareSides(ours, theirs, { warmUp, rounds, stepsPerRound, clock })
    checkEqualWork(subject, ours.work(), theirs.work())
    const figures = { ...(await ours.figures?.()) }
    for (const [label, value] of Object.entries((await theirs.figures?.()) ?? {})) figures[`${label} (${peer})`] = value
    const interval = [ratio.low, ratio.high] as const
    return { name, peer, oursMs: first.median, peerMs: second.median, ratio: ratio.value, interval, target, figures }
  } finally {
    await ours.dispose?.()
    await theirs.dispose?.()
  }
}
