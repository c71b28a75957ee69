import type { Pass, Plan } from '../authoring/plan.ts'
import type { BooleanWire } from '../values/wires.ts'
import type { Block } from './block.ts'
import { CellRun } from './cell-run.ts'

/** A cell, or several that run lane by lane. */
export interface PassRun {
  reset(): void
  resetLane(lane: number): void
  run(start: number, end: number): void
}

/** Cells that one owner goes through before the next owner does. */
class Span implements PassRun {
  protected readonly passes: readonly PassRun[]

  constructor(passes: readonly PassRun[]) {
    this.passes = passes
  }

  reset(): void {
    for (const pass of this.passes) pass.reset()
  }

  resetLane(lane: number): void {
    for (const pass of this.passes) pass.resetLane(lane)
  }

  run(start: number, end: number): void {
    for (let lane = start; lane < end; lane++) for (const pass of this.passes) pass.run(lane, lane + 1)
  }
}

/** A span that starts with a loop's cell. Without any round, the other cells still have their one, idle evaluation. */
class Loop extends Span {
  private readonly block: Block
  private readonly goesOn: BooleanWire

  constructor(block: Block, loop: CellRun, body: readonly PassRun[]) {
    super([loop, ...body])
    this.block = block
    this.goesOn = loop.outputs[0] as BooleanWire
  }

  override run(start: number, end: number): void {
    const { block, passes, goesOn } = this
    const isOutermost = block.laps === 0
    for (let lane = start; lane < end; lane++) {
      for (let round = 0; round === 0 || goesOn.at(lane); round++) {
        block.round = round
        block.laps++
        this.resetLane(lane)
        passes[0].run(lane, lane + 1)
        if (round > 0 && !goesOn.at(lane)) break
        for (let index = 1; index < passes.length; index++) passes[index].run(lane, lane + 1)
      }
      if (isOutermost) block.laps = 0
    }
  }
}

/** Sets up the cells of a pass, which must come after those that it reads. */
export function setUpPass(block: Block, plan: Plan, pass: Pass): PassRun {
  if ('node' in pass) return new CellRun(block, plan, pass.node)
  const loop = pass.loop && new CellRun(block, plan, pass.loop)
  const passes = pass.passes.map((inner) => setUpPass(block, plan, inner))
  return loop === undefined ? new Span(passes) : new Loop(block, loop, passes)
}
