// Writes shots into the rows of newly spawned bullets, which hold their kind's values.
import { argument } from '../../ecs-core/kernels/lanes'
import { storeDirections } from '../../ecs-core/kernels/math'

// The table, as src/firing/muzzle.ts fills it.
const IS_BULLET = 0
const HAS_TRAJECTORY = 1
const HAS_VELOCITY = 2
const LAUNCHED = 3
const X = 4
const Y = 5
const DEPTH = 6
const VELOCITY_X = 7
const VELOCITY_Y = 8
const FROM_X = 9
const FROM_Y = 10
const OWNER = 11
const TEAM = 12
const LIFETIME = 13
const AXIS_X = 14
const AXIS_Y = 15
const ORIGIN_X = 16
const ORIGIN_Y = 17
const TIME = 18
const TIME_SCALE = 19
/** Room for the cosine and sine of each shot. */
const DIRECTIONS = 20

// A shot, in bytes.
const SHOT_X = 0
const SHOT_Y = 8
const SHOT_DEPTH = 16
const SHOT_HEADING = 24
const SHOT_SPEED = 32
const SHOT_AGE = 40
const SHOT_TEAM = 48
const SHOT_OWNER = 56
const SHOT_BYTES: usize = 72

function has(table: usize, slot: i32, id: u32): bool {
  return (load<u32>(argument(table, slot) + (id >> 5) * 4) & (1 << id)) !== 0
}

function get(table: usize, slot: i32, id: u32): f64 {
  return load<f32>(argument(table, slot) + id * 4)
}

function put(table: usize, slot: i32, id: u32, value: f64): void {
  store<f32>(argument(table, slot) + id * 4, <f32>value)
}

/** Takes shots in pairs, so there must be room for an even number. */
function findDirections(shot: usize, count: usize, to: usize): void {
  const end = to + count * 16
  do {
    inline.always(storeDirections(f64x2(load<f64>(shot, SHOT_HEADING), load<f64>(shot, SHOT_BYTES + SHOT_HEADING)), to))
    shot += 2 * SHOT_BYTES
    to += 32
  } while (to < end)
}

function aim(table: usize, id: u32, shot: usize, direction: usize): void {
  const cos = load<f64>(direction)
  const sin = load<f64>(direction, 8)
  const age = load<f64>(shot, SHOT_AGE)
  if (inline.always(has(table, HAS_TRAJECTORY, id))) {
    const axisX = get(table, AXIS_X, id)
    const axisY = get(table, AXIS_Y, id)
    put(table, AXIS_X, id, axisX * cos - axisY * sin)
    put(table, AXIS_Y, id, axisX * sin + axisY * cos)
    put(table, ORIGIN_X, id, load<f64>(shot, SHOT_X))
    put(table, ORIGIN_Y, id, load<f64>(shot, SHOT_Y))
    put(table, TIME_SCALE, id, get(table, TIME_SCALE, id) * load<f64>(shot, SHOT_SPEED))
    const time = argument(table, TIME) + id * 8
    store<f64>(time, load<f64>(time) + age * get(table, TIME_SCALE, id))
  } else if (inline.always(has(table, HAS_VELOCITY, id))) {
    const speed = get(table, VELOCITY_X, id) * load<f64>(shot, SHOT_SPEED)
    put(table, VELOCITY_X, id, speed * cos)
    put(table, VELOCITY_Y, id, speed * sin)
    put(table, X, id, load<f64>(shot, SHOT_X) + speed * cos * age)
    put(table, Y, id, load<f64>(shot, SHOT_Y) + speed * sin * age)
  }
}

/** `grace` is added to each lifetime, less the shot's age. Followers of trajectories are left at the muzzle. */
export function launch(table: usize, ids: usize, count: usize, shot: usize, grace: f64): void {
  let direction = argument(table, DIRECTIONS)
  findDirections(shot, count, direction)
  for (const end = ids + count * 4; ids < end; ids += 4, shot += SHOT_BYTES, direction += 16) {
    const id = load<u32>(ids)
    // An add listener may have despawned it.
    if (!inline.always(has(table, IS_BULLET, id))) continue
    const launched = argument(table, LAUNCHED) + (id >> 5) * 4
    store<u32>(launched, load<u32>(launched) | (1 << id))
    put(table, X, id, load<f64>(shot, SHOT_X))
    put(table, Y, id, load<f64>(shot, SHOT_Y))
    put(table, FROM_X, id, load<f64>(shot, SHOT_X))
    put(table, FROM_Y, id, load<f64>(shot, SHOT_Y))
    put(table, DEPTH, id, load<f64>(shot, SHOT_DEPTH))
    put(table, LIFETIME, id, get(table, LIFETIME, id) + grace - load<f64>(shot, SHOT_AGE))
    store<f64>(argument(table, OWNER) + id * 8, load<f64>(shot, SHOT_OWNER))
    const team = load<f64>(shot, SHOT_TEAM)
    if (team !== 0) store<u32>(argument(table, TEAM) + id * 4, <u32>team)
    inline.always(aim(table, id, shot, direction))
  }
}
