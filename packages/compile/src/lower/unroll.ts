// Short loops with fixed counts are written out. Their counters are then constants, and so are indices made from them.
import type { Node } from '../ir/nodes.ts'
import type { Flow } from './flow.ts'
import { compileLoop, type LoopParts } from './loop.ts'

const MOST_TURNS = 16
/** Once a program has this many nodes, its loops stay loops, which keeps compiling quick. */
const MOST_NODES = 2500

/** Whether the test and the update alone end a loop soon. It is only a forecast, since the body may change the counter. */
function seemsShort(flow: Flow, parts: LoopParts): boolean {
  const { g, state } = flow
  const trial = g.open(g.yes, false)
  flow.state = new Map(state)
  let test = parts.first
  for (let turn = 0; turn < MOST_TURNS && test === g.yes; turn++) test = parts.again()
  flow.state = state
  g.close(trial, false)
  return test === g.no
}

/** Compiles a loop, writing out its turns for as long as they are certain and there is room. */
export function unrollLoop(flow: Flow, parts: LoopParts): void {
  const { g } = flow
  flow.enclose((end) => {
    const goOn = (test: Node, turnsLeft: number): void => {
      if (test !== g.yes || turnsLeft === 0 || g.size > MOST_NODES) {
        compileLoop(flow, { ...parts, first: test })
        return
      }
      const { mask } = flow
      flow.enclose((next) => parts.body({ end, next }))
      const rest = (): void => goOn(parts.again(), turnsLeft - 1)
      if (flow.mask === mask) rest()
      else flow.guarded(rest)
    }
    goOn(parts.first, seemsShort(flow, parts) ? MOST_TURNS : 0)
  })
}
