// Moves that need no thought, only the walls and the ground: coasting between decisions, and being thrown.

import { advance } from './advance'
import { coastInTheOpen, ROUNDING } from './coasting'
import { face } from './commit'
import { findWalls, wallReach } from './ground'
import { Aim, Body, Duty, floatAt, isPushed, Move, modelOf, Outcome, Step, setFloat, wordAt } from './records'
import { FORCES } from './scratch'
import { greater, length } from './vectors'

/** A push that is slower than this is over. */
const SPENT: f32 = 0.05
/** A long step is taken in pieces of at most this many radii, so that it passes through no wall. */
const LONGEST_PIECE: f32 = 0.9

/** Takes a step at the move's velocity, which then is what the walls have left of it. Says whether it crossed a seam. */
function stride(step: Step, e: usize, body: Body, move: Move, scratch: usize): bool {
  body.x = floatAt(step.x, e)
  body.y = floatAt(step.y, e)
  body.z = floatAt(step.z, e)
  const walls = step.walls === 0 ? 0 : findWalls(step, body, wallReach(step, body, body.model), scratch)
  inline.always(advance(step, body, move, walls, scratch))
  setFloat(step.x, e, move.x)
  setFloat(step.y, e, move.y)
  setFloat(step.z, e, move.z)
  setFloat(step.lastX, e, move.x)
  setFloat(step.lastZ, e, move.z)
  return (
    (step.wrapSizeX > 0 && abs<f32>(move.x - body.x) * 2 > step.wrapSizeX) ||
    (step.wrapSizeZ > 0 && abs<f32>(move.z - body.z) * 2 > step.wrapSizeZ)
  )
}

function coast(step: Step, e: usize, body: Body, move: Move, scratch: usize): bool {
  const wraps = inline.always(stride(step, e, body, move, scratch))
  setFloat(step.velocityX, e, move.velocityX)
  setFloat(step.velocityZ, e, move.velocityZ)
  if (wordAt(step.hasRotation, e >> 5) & (1 << (<u32>(e & 31)))) face(step, e, move)
  return wraps
}

/** A push is kept out of `Velocity`, or a steered walker would take it for its own and never stop. */
function fly(step: Step, e: usize, body: Body, move: Move, scratch: usize): bool {
  let x = floatAt(step.pushX, e)
  let z = floatAt(step.pushZ, e)
  const pieces = ceil<f32>((length(x, z) * step.dt) / greater(body.radius * LONGEST_PIECE, body.speed * step.dt))
  let wraps = false
  for (let piece: f32 = 0; piece < pieces; piece++) {
    move.velocityX = x / pieces
    move.velocityZ = z / pieces
    wraps = stride(step, e, body, move, scratch) || wraps
    // Only what goes along a wall is kept. Being eased out of one adds nothing.
    const squared = move.velocityX * move.velocityX + move.velocityZ * move.velocityZ
    const share = min<f32>(greater(0, x * move.velocityX + z * move.velocityZ) / (squared + 1e-20), pieces)
    x = move.velocityX * share
    z = move.velocityZ * share
  }
  const kept: f32 = length(x, z) < SPENT ? 0 : step.pushKept
  setFloat(step.pushX, e, x * kept + 0)
  setFloat(step.pushZ, e, z * kept + 0)
  setFloat(step.heldUp, e, 0)
  setFloat(step.calm, e, 0)
  if (load<u8>(step.aim + e) === Aim.idle) {
    setFloat(step.aimX, e, floatAt(step.x, e))
    setFloat(step.aimZ, e, floatAt(step.z, e))
  }
  return wraps
}

/** Moves one walker, and says whether it crossed a seam. */
function slideOne(step: Step, e: usize, coasts: bool, body: Body, move: Move, scratch: usize): bool {
  const flies = step.anyPushed !== 0 && isPushed(step, e)
  if (!coasts && !flies) return false
  body.id = <u32>e
  body.radius = floatAt(step.radius, e)
  body.speed = floatAt(step.speed, e)
  body.model = modelOf(step, e)
  // Its velocity may have been written since it last thought.
  const speed = length(floatAt(step.velocityX, e), floatAt(step.velocityZ, e))
  const limit = greater(body.speed, body.model.maxSpeed)
  let wraps = false
  if (coasts && speed > 0 && speed < Infinity) {
    const clip: f32 = speed > limit * ROUNDING ? limit / speed : 1
    move.velocityX = floatAt(step.velocityX, e) * clip
    move.velocityZ = floatAt(step.velocityZ, e) * clip
    wraps = inline.always(coast(step, e, body, move, scratch))
  }
  return (flies && fly(step, e, body, move, scratch)) || wraps
}

/** A job over fours of all walkers. Each outcome is `wrapped` or 0. */
export function slide(start: i32, end: i32, table: usize, worker: i32): void {
  const step = changetype<Step>(table)
  const scratch = step.scratch + <usize>worker * step.scratchBytes
  const body = changetype<Body>(scratch + FORCES)
  const move = changetype<Move>(scratch + FORCES + offsetof<Body>())
  const isPlain = step.levels === 0 && step.wrapSizeX + step.wrapSizeZ === 0
  for (let first = start << 2; first < end << 2; first += 4) {
    const ids = step.everyone + ((<usize>first) << 2)
    const present = (1 << min(4, step.population - first)) - 1
    let coasting =
      i8x16.bitmask(i8x16.eq(v128.load32_zero(step.duties + first), i8x16.splat(<i8>Duty.coasts))) & present
    store<u32>(step.outcomes + first, 0)
    if (isPlain && present === 15 && coasting !== 0) {
      coasting ^=
        wordAt(ids, 3) - wordAt(ids, 0) === 3
          ? coastInTheOpen<v128>(step, ids, coasting, body, move, scratch)
          : coastInTheOpen<f32>(step, ids, coasting, body, move, scratch)
    }
    for (let left = step.anyPushed === 0 ? coasting : present; left !== 0; left &= left - 1) {
      const lane = ctz(left)
      if (slideOne(step, wordAt(ids, lane), (coasting & (1 << lane)) !== 0, body, move, scratch))
        store<u8>(step.outcomes + first + lane, Outcome.wrapped)
    }
  }
}
