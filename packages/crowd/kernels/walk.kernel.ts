// One tick of a crowd: `survey`, `callRoll`, `prefer`, `sortIntoCells`, `gather`, `avoid`, `commit`, `shove`, `slide`.
// Models read only the sorted copy of the old state, and each job writes only to the places of its own range.

import { advance } from './advance'
import { findWalls, wallReach } from './ground'
import { squeeze } from './jams'
import { loadNeighbours, SHARES_SPOT } from './neighbours'
import { orca } from './orca'
import { Aim, Body, bodyAt, floatAt, Model, ModelKind, Move, moveAt, Step, setWord, wordAt } from './records'
import { join, settle } from './settling'
import { speedModel } from './speed-model'
import { steer } from './steering'
import { scramble, signedFraction } from './vectors'

export { gather, sortIntoCells } from './cell-sort'
export { commit } from './commit'
export { ZONE_BYTES } from './detail'
export { finishField, queueNode, settleField } from './field'
export { KEPT_MARKS, Mark } from './field-nodes'
export { BORDER, nearestNode } from './follow-field'
export { Signpost } from './follow-levels'
export { FOLLOW_SLACK, GoalKind, Guide, Prospect, prospectOf, sourceFrom, travelFrom } from './follow-search'
export { Footprint } from './footprint'
export { Level, LevelKind, MouthRecord, SpeedZone } from './levels'
export {
  COVERED,
  DODGE_RANGE,
  DODGE_TIME,
  listDisturbed,
  OBSTACLE_CELL,
  OBSTACLE_SIDE,
  ObstacleTable,
} from './obstacles'
export { prefer } from './prefer'
export {
  Aim,
  Body,
  CellLists,
  FieldNode,
  FlowGrid,
  FocusPoint,
  Model,
  ModelKind,
  Move,
  OrderState,
  Outcome,
  Post,
  STOREY,
  State,
  Status,
  Step,
  Triangle,
  Wall,
} from './records'
export { Relief } from './relief'
export { callRoll } from './roll-call'
export { CANDIDATES, NEIGHBOUR_BYTES } from './scratch'
export { clearNodes, marchOn, queueSeeds, seedSources } from './search'
export { Search, Segment, SIGNS, SNUG, TILE, UNSETTLED } from './search-nodes'
export { BUCKETS } from './search-queue'
export { shove } from './shoving'
export { DOZES_AFTER } from './sleep'
export { slide } from './sliding'
export { MOST_SIZE, survey } from './survey'

function stepAside(step: Step, body: Body, move: Move): void {
  const bits = scramble(body.id, step.seed)
  move.velocityX = signedFraction(bits) * body.speed * 0.7
  move.velocityZ = signedFraction(bits >> 16) * body.speed * 0.7
}

/** Takes up what a walker's neighbours mean for its order. If it is pushing through, returns how long it has been held up. */
function negotiate(step: Step, slot: i32, body: Body, model: Model, neighbours: i32, scratch: usize): f32 {
  const heldUp = floatAt(step.heldUp, body.id)
  const aim = <i32>load<u8>(step.aim + <usize>body.id)
  if (aim <= Aim.hold) {
    if (heldUp > 0) settle(step, body, model, neighbours, scratch)
    return 0
  }
  if (step.anyOver !== 0 && aim === Aim.goal) join(step, slot, body, model, neighbours, scratch)
  return heldUp > 0 && squeeze(step, body, model, neighbours, heldUp, scratch) ? heldUp : 0
}

/** A job over fours of slots: runs each walker's model among its neighbours and walls, and sees where that takes it. */
export function avoid(start: i32, end: i32, table: usize, worker: i32): void {
  const step = changetype<Step>(table)
  const scratch = step.scratch + <usize>worker * step.scratchBytes
  for (let first = start << 2; first < end << 2; first += 4) {
    const last = min(first + 4, step.count)
    let steered = 0
    let thinking = 0
    for (let slot = first; slot < last; slot++) {
      if (step.thinkers < step.count && <i32>wordAt(step.order, slot) >= step.thinkers) continue
      thinking |= 1 << (slot - first)
      const body = bodyAt(step.sortedBodies, slot)
      moveAt(step, slot).headingX = body.headingX
      moveAt(step, slot).headingZ = body.headingZ
      steered |= (<i32>(body.model.kind === ModelKind.steering)) << (slot - first)
    }
    if (steered !== 0) steer(step, first, steered, scratch)
    // Four of a flock in the open have nothing left to look for.
    if (steered === 0b1111 && step.walls === 0) {
      for (let slot = first; slot < last; slot++) {
        const body = bodyAt(step.sortedBodies, slot)
        const move = moveAt(step, slot)
        inline.always(advance(step, body, move, 0, scratch))
      }
      continue
    }
    for (; thinking !== 0; thinking &= thinking - 1) {
      const slot = first + ctz(thinking)
      const body = bodyAt(step.sortedBodies, slot)
      const model = body.model
      const move = moveAt(step, slot)
      const walls = step.walls === 0 ? 0 : findWalls(step, body, wallReach(step, body, model), scratch)
      if (model.kind !== ModelKind.steering) {
        const neighbours = loadNeighbours(step, slot, body, model, scratch)
        if (neighbours === SHARES_SPOT) stepAside(step, body, move)
        else {
          const heldUp = inline.always(negotiate(step, slot, body, model, neighbours, scratch))
          if (model.kind === ModelKind.orca) orca(step, body, model, neighbours, walls, scratch, move)
          else speedModel(step, body, model, neighbours, walls, heldUp, scratch, move)
        }
      }
      inline.always(advance(step, body, move, walls, scratch))
    }
  }
}

/** Writes to `order` the places in the list of the walkers that have an outcome, and returns how many there are. */
export function listOutcomes(count: i32, table: usize): i32 {
  const step = changetype<Step>(table)
  let listed = 0
  for (let first = 0; first < count; first += 16) {
    let mask = i8x16.bitmask(i8x16.ne(v128.load(step.outcomes + <usize>first), i8x16.splat(0)))
    for (; mask !== 0 && first + ctz(mask) < count; mask &= mask - 1) setWord(step.order, listed++, first + ctz(mask))
  }
  return listed
}
