// Leads a walker by a field through a building. Each floor has a grid of its own, whose goals include the strips in front of
// the mouths that are the way on. In those strips and on flights, no grid is needed.

import { acrossOf, alongOf, LevelKind, levelIndexOf, levelOf, MouthRecord, mouthAt } from './levels'
import { Body, FlowGrid, Outcome, Step, wordAt } from './records'
import { greater, length, lesser } from './vectors'

/** What one field has to say about one mouth. */
@unmanaged
export class Signpost {
  /** The travel cost from in front of it, for those who come out. Infinite if they cannot. */
  beyond: f32
  /** What a metre of its flight costs, seen from above. */
  rate: f32
  /** The depth of the strip from which walkers go in; 0 if it is not the way on. */
  approach: f32
}

/** What `followLevels` returns for a walker that its floor's grid must lead. */
export const BY_GRID = -1
/** To a floor's grid a mouth is a wall. One who has come out of it is led clear by this much, or this share of its radius. */
const CLEAR_OF_MOUTH: f32 = 0.07
const CLEAR_SHARE: f32 = 0.4
/** The room that a walker leaves to the side of a mouth. */
const BERTH: f32 = 0.05

function signpostAt(field: FlowGrid, mouth: i32): Signpost {
  return changetype<Signpost>(field.signposts + <usize>mouth * offsetof<Signpost>())
}

function head(body: Body, mouth: MouthRecord, along: f32, across: f32): i32 {
  const scale = body.speed / length(along, across)
  body.preferredX = (along * mouth.inX - across * mouth.inZ) * scale
  body.preferredZ = (along * mouth.inZ + across * mouth.inX) * scale
  return 0
}

/** The grid of a walker's floor. */
export function floorGridOf(step: Step, field: FlowGrid, e: usize): FlowGrid {
  return changetype<FlowGrid>(wordAt(field.floors, levelIndexOf(step, e)))
}

/** Sets the preferred velocity of a body that is on a flight or at a mouth. Returns 0, `Outcome.cutOff` or `BY_GRID`. */
export function followLevels(step: Step, field: FlowGrid, body: Body): i32 {
  const level = levelOf(step, body.id)
  if (level.kind !== LevelKind.floor) {
    const lower = <i32>wordAt(level.mouths, 0)
    const along = alongOf(mouthAt(step, lower), body.x, body.z)
    const rate = signpostAt(field, lower).rate
    const down = signpostAt(field, lower).beyond + along * rate
    const up = signpostAt(field, lower + 1).beyond + (level.length - along) * rate
    return lesser(down, up) === Infinity ? Outcome.cutOff : head(body, mouthAt(step, lower), up < down ? 1 : -1, 0)
  }
  for (let index = 0; index < level.mouthCount; index++) {
    const mouth = mouthAt(step, wordAt(level.mouths, index))
    const approach = signpostAt(field, wordAt(level.mouths, index)).approach
    const depth = -alongOf(mouth, body.x, body.z)
    if (depth < -1e-4 || depth > greater(approach, greater(CLEAR_OF_MOUTH, body.radius * CLEAR_SHARE))) continue
    const across = acrossOf(mouth, body.x, body.z)
    if (abs<f32>(across) > mouth.halfWidth + approach * 0.15) continue
    if (approach === 0) return head(body, mouth, -1, 0)
    const excess = greater(0, abs<f32>(across) - greater(0, mouth.halfWidth - body.radius - BERTH))
    return head(body, mouth, 1, copysign<f32>(lesser(2, excess / greater(depth - 0.7 * body.radius, 0.1)), -across))
  }
  return BY_GRID
}
