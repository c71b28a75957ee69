import { Region } from '../geometry/polygon.ts'
import { Destination, STAND_OFF } from '../routes/destination.ts'
import type { FieldFloor } from '../routes/field-floor.ts'
import { FieldGrid, type GridMemory, type Marcher } from '../routes/field-grid.ts'
import { destinationsOf, type FlowField } from '../routes/flow-field.ts'
import { boxAt, pointAt, WAITING_DEPTH } from './levels.ts'
import type { Premises } from './premises.ts'

/** A way must be better by this much to replace another. */
const MARGIN = 0.02
/** Stands for the cost beyond a mouth that leads nowhere, which is still better than one that is shut. */
const CUT_OFF = 1e20

function stripDepth({ gauge }: FieldFloor): number {
  return Math.min(gauge.radius + STAND_OFF + 1.5 * gauge.cellSize, Math.max(0.5, gauge.radius + 0.15))
}

/**
 * One flow field through a building, for bodies of one size: a grid for each floor. The strip in front of a mouth is a
 * goal of its floor's grid, at the price of going on from there, wherever that is the better way.
 */
export class StackedGrid {
  readonly memory: GridMemory
  readonly grids: readonly FieldGrid[]
  /** By mouth, the travel cost for those who come out of it. */
  beyond: readonly number[] = []
  private readonly premises: Premises
  private readonly radius: number
  private readonly mouthsByFloor: readonly (readonly number[])[]
  private readonly floorsWithGoals: readonly number[]
  private counts: readonly (Uint8Array | undefined)[] | undefined = undefined

  constructor(
    field: FlowField,
    premises: Premises,
    floors: readonly FieldFloor[],
    radius: number,
    marcher: Marcher,
    takeMemory: () => GridMemory,
  ) {
    const { building } = premises
    const { mouths } = building.levels
    const goalFloors = destinationsOf(field).map(({ region }) => building.floorOf(region.place, region.polygon))
    this.premises = premises
    this.radius = radius
    this.floorsWithGoals = goalFloors
    this.mouthsByFloor = floors.map((_, floor) => [...mouths.keys()].filter((mouth) => mouths[mouth].floor === floor))
    this.grids = floors.map((ground, floor) => {
      const strips = this.mouthsByFloor[floor].map((mouth) => {
        const { halfWidth } = mouths[mouth]
        return new Destination(
          new Region('A mouth', boxAt(mouths[mouth], -stripDepth(ground), 0, -halfWidth, halfWidth)),
        )
      })
      const goals = destinationsOf(field).filter((_, index) => goalFloors[index] === floor)
      return new FieldGrid(field, ground, marcher, takeMemory, {
        goals,
        strips,
        zones: building.levels.floors[floor].zones,
      })
    })
    const memory = takeMemory()
    this.memory = memory
    memory.floors = marcher.memory.atLeast(memory.floors, floors.length, 'a flow field')
    memory.floors.set(this.grids.map((grid) => grid.memory.record.address))
    memory.record.update({ floors: memory.floors, signposts: memory.signposts.reserve(mouths.length).at(0).address })
  }

  /** Settles the floors, from those with goals outwards, unless they were last settled for the same counts of walkers. */
  settle(counts: readonly (Uint8Array | undefined)[]): void {
    const isSame = (now: Uint8Array | undefined, floor: number): boolean =>
      now?.every((count, cell) => count === this.counts?.[floor]?.[cell]) ?? true
    if (this.counts !== undefined && counts.every(isSame)) return
    const { premises, grids, mouthsByFloor } = this
    const { mouths } = premises.building.levels
    const prices = mouths.map(() => Infinity)
    const beyond = mouths.map(() => Infinity)
    const settleFloor = (floor: number): void =>
      grids[floor].settle(
        counts[floor],
        mouthsByFloor[floor].map((mouth) => prices[mouth]),
      )
    const due = new Map(this.floorsWithGoals.map((floor) => [floor, 0]))
    while (due.size > 0) {
      const [floor, least] = [...due].reduce((best, each) => (each[1] < best[1] ? each : best))
      due.delete(floor)
      settleFloor(floor)
      for (const mouth of mouthsByFloor[floor]) {
        const { gauge } = grids[floor].floor
        const depth = Math.min(WAITING_DEPTH - 0.01, stripDepth(grids[floor].floor) + gauge.cellSize)
        const travel = premises.shut[mouth] ? Infinity : grids[floor].travelCost(...pointAt(mouths[mouth], -depth, 0))
        if (travel < prices[mouth] - MARGIN && prices[mouth] < Infinity) {
          prices[mouth] = Infinity
          due.set(floor, least)
        }
        beyond[mouth] = prices[mouth] < Infinity ? prices[mouth] : travel
      }
      for (const mouth of mouthsByFloor[floor]) {
        const other = mouth ^ 1
        const price = beyond[mouth] + premises.costThrough(other, this.radius)
        if (!(price < beyond[other] - 2 * MARGIN)) continue
        prices[other] = beyond[other] = price
        due.set(mouths[other].floor, Math.min(price, due.get(mouths[other].floor) ?? Infinity))
      }
    }
    for (const floor of grids.keys()) settleFloor(floor)
    for (const [mouth, { floor }] of mouths.entries()) {
      const ground = grids[floor].floor
      this.memory.signposts.at(mouth).write({
        beyond: premises.letsOut(mouth) ? Math.min(CUT_OFF, beyond[mouth]) : Infinity,
        rate: premises.rateOf(mouth),
        approach:
          prices[mouth] < Infinity
            ? Math.min(WAITING_DEPTH, stripDepth(ground) + ground.gauge.cellSize / 2) +
              Math.max(0, stripDepth(ground) - 0.5)
            : 0,
      })
    }
    this.beyond = beyond.map((cost, mouth) => (premises.letsOut(mouth) ? cost : Infinity))
    this.counts = counts.map((each) => each?.slice())
  }
}
