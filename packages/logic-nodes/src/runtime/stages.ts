import type { Plan, Stage } from '../authoring/plan.ts'
import type { BooleanWire } from '../values/wires.ts'
import type { Block } from './block.ts'
import { CellRun } from './cell-run.ts'

/** A cell, or several that run lane by lane. */
export interface StageRun {
  reset(): void
  resetLane(lane: number): void
  run(start: number, end: number): void
}

/** Cells that one owner goes through before the next owner does. */
class Span implements StageRun {
  protected readonly stages: readonly StageRun[]

  constructor(stages: readonly StageRun[]) {
    this.stages = stages
  }

  reset(): void {
    for (const stage of this.stages) stage.reset()
  }

  resetLane(lane: number): void {
    for (const stage of this.stages) stage.resetLane(lane)
  }

  run(start: number, end: number): void {
    for (let lane = start; lane < end; lane++) for (const stage of this.stages) stage.run(lane, lane + 1)
  }
}

/** A span that starts with a loop's cell. Without any round, the other cells still have their one, idle evaluation. */
class Loop extends Span {
  private readonly block: Block
  private readonly goesOn: BooleanWire

  constructor(block: Block, loop: CellRun, body: readonly StageRun[]) {
    super([loop, ...body])
    this.block = block
    this.goesOn = loop.outputs[0] as BooleanWire
  }

  override run(start: number, end: number): void {
    const { block, stages, goesOn } = this
    const isOutermost = block.laps === 0
    for (let lane = start; lane < end; lane++) {
      for (let round = 0; round === 0 || goesOn.at(lane); round++) {
        block.round = round
        block.laps++
        this.resetLane(lane)
        stages[0].run(lane, lane + 1)
        if (round > 0 && !goesOn.at(lane)) break
        for (let index = 1; index < stages.length; index++) stages[index].run(lane, lane + 1)
      }
      if (isOutermost) block.laps = 0
    }
  }
}

/** Sets up the cells of a stage, which must come after those that it reads. */
export function setUpStage(block: Block, plan: Plan, stage: Stage): StageRun {
  if ('node' in stage) return new CellRun(block, plan, stage.node)
  const loop = stage.loop && new CellRun(block, plan, stage.loop)
  const stages = stage.stages.map((inner) => setUpStage(block, plan, inner))
  return loop === undefined ? new Span(stages) : new Loop(block, loop, stages)
}
