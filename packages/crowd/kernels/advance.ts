import { groundHeight, keepOffWalls } from './ground'
import { climb } from './levels'
import { Body, floatAt, Move, Step, setFloat } from './records'
import { Relief, reliefHeight } from './relief'

/** More steps than this from the origin, rounding to 32 bits would change a step by over 0.2%. */
export const FAR_OUT: f32 = 32768

function wrapped(value: f32, least: f32, size: f32): f32 {
  return size > 0 ? value - floor<f32>((value - least) / size) * size : value
}

/** Adds a step to a coordinate, and keeps what rounding takes from it for the next. */
function stepExactly(remainders: usize, e: usize, from: f32, by: f32): f32 {
  const owed = by + floatAt(remainders, e)
  const to = from + owed
  setFloat(remainders, e, owed - (to - from))
  return to
}

/** Turns a walker's new velocity into a new place. */
export function advance(step: Step, body: Body, move: Move, walls: i32, scratch: usize): void {
  if (walls > 0) keepOffWalls(step, body, move, walls, scratch)
  let x = body.x + move.velocityX * step.dt
  let z = body.z + move.velocityZ * step.dt
  if (abs<f32>(x) + abs<f32>(z) > body.speed * step.dt * FAR_OUT) {
    x = stepExactly(step.remainderX, body.id, body.x, move.velocityX * step.dt)
    z = stepExactly(step.remainderZ, body.id, body.z, move.velocityZ * step.dt)
  }
  move.x = wrapped(x, step.wrapMinX, step.wrapSizeX)
  move.z = wrapped(z, step.wrapMinZ, step.wrapSizeZ)
  if (step.levels !== 0) move.y = climb(step, body.id, move)
  else if (step.relief !== 0) move.y = reliefHeight(changetype<Relief>(step.relief), move.x, move.z)
  else move.y = step.triangles === 0 ? body.y : groundHeight(step, move.x, body.y, move.z)
}
