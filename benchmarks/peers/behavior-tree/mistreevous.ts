import { BehaviourTree, convertMDSLToJSON, State } from 'mistreevous'
import { type Contender, heapBytes } from '../../suite.ts'
import {
  ACTIONS,
  BRANCHES,
  DONE,
  firstSeed,
  HURT,
  NEAR,
  nextSeed,
  rollOf,
  SEEN,
  STEPS,
  TAKEN,
  workOf,
} from './guard-work.ts'

export const GUARD_TREE = `root { selector {
  sequence { condition [hurt] action [flee] }
  sequence { condition [near] action [aim] action [fire] }
  sequence { condition [seen] action [chase] }
  action [patrol]
} }`

const steps = Array.from({ length: STEPS }, (_, step) => `action [${ACTIONS[step % ACTIONS.length]}]`)
export const LARGE_TREE = `root { selector { ${`sequence { condition [taken] ${steps.join(' ')} } `.repeat(BRANCHES)} } }`

class Guard {
  [name: string]: unknown
  seed: number
  readonly ticks: Int32Array

  constructor(seed: number, ticks: Int32Array) {
    this.seed = seed
    this.ticks = ticks
  }

  roll(): number {
    this.seed = nextSeed(this.seed)
    return rollOf(this.seed)
  }

  act(index: number): State {
    this.ticks[index]++
    return this.roll() < DONE ? State.SUCCEEDED : State.RUNNING
  }

  hurt(): boolean {
    return this.roll() < HURT
  }

  near(): boolean {
    return this.roll() < NEAR
  }

  seen(): boolean {
    return this.roll() < SEEN
  }

  taken(): boolean {
    return this.roll() < TAKEN
  }

  flee(): State {
    return this.act(0)
  }

  aim(): State {
    return this.act(1)
  }

  fire(): State {
    return this.act(2)
  }

  chase(): State {
    return this.act(3)
  }

  patrol(): State {
    return this.act(4)
  }
}

/** A tree object for each guard, as mistreevous is meant to be used. */
export function mistreevousGuards(count: number, source: string): Contender {
  const ticks = new Int32Array(ACTIONS.length)
  const definition = convertMDSLToJSON(source)
  const guards = Array.from({ length: count }, (_, guard) => new Guard(firstSeed(guard), ticks))
  const before = heapBytes()
  const trees = guards.map((guard) => new BehaviourTree(definition, guard))
  const bytes = Math.round((heapBytes() - before) / count)
  return {
    step() {
      for (const tree of trees) tree.step()
    },
    work: () =>
      workOf(
        ticks,
        guards.map((guard) => guard.seed),
      ),
    figures: (): Record<string, number> => (count > 1 ? { 'bytes per entity': bytes } : {}),
  }
}
