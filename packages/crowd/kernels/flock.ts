// What four steered walkers at once learn of their neighbours.
import { coverBox } from './cell-sort'
import { Body, bodyAt, Model, STOREY, Step, wordAt } from './records'
import { FORCES, SPANS } from './scratch'
import { dots } from './vectors'

/** Added to squared distances, so that a neighbour on the walker's own spot has a finite nearness. */
const SOFTENING: f32 = 1e-9

/** A vector for each of four walkers. */
@unmanaged
export class Vectors {
  x: v128
  z: v128
}

/** The sums that four walkers take over their neighbours, themselves included, and their forces so far. */
@unmanaged
export class Sums {
  crowdingX: v128
  crowdingZ: v128
  flockX: v128
  flockZ: v128
  flockVelocityX: v128
  flockVelocityZ: v128
  flockSize: v128
  forceX: v128
  forceZ: v128
}

/** Where four walkers look from. Read from memory, these stay in registers; V8 would work them out in every turn. */
@unmanaged
class Lookout {
  x: v128
  y: v128
  z: v128
  rangeSquared: v128
  softening: v128
  floor: i32
}

function lookoutIn(scratch: usize): Lookout {
  return changetype<Lookout>(scratch + FORCES + offsetof<Sums>() + offsetof<Vectors>())
}

/** The field at `address` of a body, and of the three bodies after it. */
export function lanesAt(address: usize): v128 {
  const two = v128.load32_lane(address + offsetof<Body>(), v128.load32_zero(address), 1)
  return v128.load32_lane(address + 3 * offsetof<Body>(), v128.load32_lane(address + 2 * offsetof<Body>(), two, 2), 3)
}

/** Adds the walkers of the listed spans that are in range to the sums. Only those of the model are of the flock. */
function sumNeighbours(
  step: Step,
  model: Model,
  spansEnd: usize,
  scratch: usize,
  hasStoreys: bool,
  isMixed: bool,
): void {
  const sums = changetype<Sums>(scratch + FORCES)
  const lookout = lookoutIn(scratch)
  const x = lookout.x
  const z = lookout.z
  const limits = lookout.rangeSquared
  let crowdingX = sums.crowdingX
  let crowdingZ = sums.crowdingZ
  let flockX = sums.flockX
  let flockZ = sums.flockZ
  let flockVelocityX = sums.flockVelocityX
  let flockVelocityZ = sums.flockVelocityZ
  let flockSize = sums.flockSize
  for (let span = scratch + SPANS; span < spansEnd; span += 8) {
    const end = changetype<usize>(bodyAt(step.sortedBodies, wordAt(span, 1)))
    for (let at = changetype<usize>(bodyAt(step.sortedBodies, wordAt(span, 0))); at < end; at += offsetof<Body>()) {
      const offsetX = f32x4.sub(v128.load32_splat(at, offsetof<Body>('x')), x)
      const offsetZ = f32x4.sub(v128.load32_splat(at, offsetof<Body>('z')), z)
      const squared = dots(offsetX, offsetZ, offsetX, offsetZ)
      let near = f32x4.lt(squared, limits)
      if (hasStoreys) {
        const rise = f32x4.abs(f32x4.sub(v128.load32_splat(at, offsetof<Body>('y')), lookout.y))
        near = v128.and(near, f32x4.lt(rise, f32x4.splat(STOREY)))
      }
      const nearness = f32x4.div(limits, f32x4.add(squared, lookout.softening))
      const nearX = v128.and(offsetX, near)
      const nearZ = v128.and(offsetZ, near)
      crowdingX = f32x4.add(crowdingX, f32x4.mul(nearX, nearness))
      crowdingZ = f32x4.add(crowdingZ, f32x4.mul(nearZ, nearness))
      if (isMixed && changetype<Body>(at).model !== model) continue
      flockX = f32x4.add(flockX, nearX)
      flockZ = f32x4.add(flockZ, nearZ)
      flockVelocityX = f32x4.add(flockVelocityX, v128.and(v128.load32_splat(at, offsetof<Body>('velocityX')), near))
      flockVelocityZ = f32x4.add(flockVelocityZ, v128.and(v128.load32_splat(at, offsetof<Body>('velocityZ')), near))
      flockSize = i32x4.sub(flockSize, near)
    }
  }
  sums.crowdingX = crowdingX
  sums.crowdingZ = crowdingZ
  sums.flockX = flockX
  sums.flockZ = flockZ
  sums.flockVelocityX = flockVelocityX
  sums.flockVelocityZ = flockVelocityZ
  sums.flockSize = flockSize
}

/** Adds what the lookout sees in a box. */
function sumBox(step: Step, model: Model, box: v128, scratch: usize): void {
  const floor = lookoutIn(scratch).floor
  const spansEnd = inline.always(coverBox(step, box, floor, scratch + SPANS))
  // Copies of the loop, since the tests for storeys and for other models crowd the sums out of the registers.
  if ((step.triangles | step.levels) !== 0) inline.always(sumNeighbours(step, model, spansEnd, scratch, true, true))
  else if (step.isOneFlock === 0) inline.always(sumNeighbours(step, model, spansEnd, scratch, false, true))
  else inline.always(sumNeighbours(step, model, spansEnd, scratch, false, false))
}

/** As `sumBox`, looking across the seams of a wrapped world too. */
function sumWrappedBox(step: Step, model: Model, box: v128, scratch: usize): void {
  const lookout = lookoutIn(scratch)
  const x = lookout.x
  const z = lookout.z
  const firstTurn = -(<i32>(step.wrapSizeX > 0 && f32x4.extract_lane(box, 2) > step.wrapMinX + step.wrapSizeX))
  const firstRow = -(<i32>(step.wrapSizeZ > 0 && f32x4.extract_lane(box, 3) > step.wrapMinZ + step.wrapSizeZ))
  const lastTurn = <i32>(step.wrapSizeX > 0 && f32x4.extract_lane(box, 0) < step.wrapMinX)
  const lastRow = <i32>(step.wrapSizeZ > 0 && f32x4.extract_lane(box, 1) < step.wrapMinZ)
  for (let row = firstRow; row <= lastRow; row++) {
    for (let turn = firstTurn; turn <= lastTurn; turn++) {
      const shiftX = <f32>turn * step.wrapSizeX
      const shiftZ = <f32>row * step.wrapSizeZ
      lookout.x = f32x4.add(x, f32x4.splat(shiftX))
      lookout.z = f32x4.add(z, f32x4.splat(shiftZ))
      sumBox(step, model, f32x4.add(box, f32x4(shiftX, shiftZ, shiftX, shiftZ)), scratch)
    }
  }
}

/** The least x and z of some places, then the most. */
function boxOf(x: v128, z: v128): v128 {
  const low = v128.shuffle<f32>(x, z, 0, 4, 1, 5)
  const high = v128.shuffle<f32>(x, z, 2, 6, 3, 7)
  const least = f32x4.pmin(low, high)
  const most = f32x4.pmax(low, high)
  const firsts = v128.shuffle<f64>(least, most, 0, 2)
  const seconds = v128.shuffle<f64>(least, most, 1, 3)
  return v128.shuffle<f64>(f32x4.pmin(firsts, seconds), f32x4.pmax(firsts, seconds), 0, 3)
}

/** Fills the sums for four walkers at `x` and `z`. A lane that is not wanted must hold the place of one that is. */
export function surveyFlock(
  step: Step,
  model: Model,
  bodies: usize,
  x: v128,
  z: v128,
  floor: i32,
  scratch: usize,
): void {
  const lookout = lookoutIn(scratch)
  lookout.floor = floor
  lookout.x = x
  lookout.z = z
  if ((step.triangles | step.levels) !== 0) lookout.y = lanesAt(bodies + offsetof<Body>('y'))
  lookout.rangeSquared = f32x4.splat(model.range * model.range)
  lookout.softening = f32x4.splat(SOFTENING)
  const reach = f32x4.mul(f32x4.splat(model.range * 1.0001), f32x4(-1, -1, 1, 1))
  const box = f32x4.add(inline.always(boxOf(x, z)), reach)
  if (step.wrapSizeX + step.wrapSizeZ > 0) sumWrappedBox(step, model, box, scratch)
  else sumBox(step, model, box, scratch)
}
