// Writes shots into the rows of newly spawned bullets, which hold their kind's values.
import { storeDirections } from '../../ecs-core/kernels/math'

/** The arguments of `launch`. */
@unmanaged
export class LaunchTable {
  isBullet: usize
  hasTrajectory: usize
  hasVelocity: usize
  launched: usize
  x: usize
  y: usize
  depth: usize
  velocityX: usize
  velocityY: usize
  fromX: usize
  fromY: usize
  owner: usize
  team: usize
  lifetime: usize
  axisX: usize
  axisY: usize
  originX: usize
  originY: usize
  time: usize
  timeScale: usize
  /** Room for the cosine and sine of each shot. */
  directions: usize
}

/** Where each number of a shot is in a queue of f64. */
export enum Shot {
  x,
  y,
  depth,
  heading,
  elevation,
  speed,
  age,
  team,
  owner,
  target,
  numbers,
}

const SHOT_BYTES: usize = Shot.numbers * 8

function read(shot: usize, number: Shot): f64 {
  return load<f64>(shot + number * 8)
}

function has(column: usize, id: u32): bool {
  return (load<u32>(column + (id >> 5) * 4) & (1 << id)) !== 0
}

function get(column: usize, id: u32): f64 {
  return load<f32>(column + id * 4)
}

function put(column: usize, id: u32, value: f64): void {
  store<f32>(column + id * 4, <f32>value)
}

/** Takes shots in pairs, so there must be room for an even number. */
function findDirections(shot: usize, count: usize, to: usize): void {
  const end = to + count * 16
  do {
    inline.always(storeDirections(f64x2(read(shot, Shot.heading), read(shot + SHOT_BYTES, Shot.heading)), to))
    shot += 2 * SHOT_BYTES
    to += 32
  } while (to < end)
}

function aim(table: LaunchTable, id: u32, shot: usize, direction: usize): void {
  const cos = load<f64>(direction)
  const sin = load<f64>(direction, 8)
  const age = read(shot, Shot.age)
  const hasTrajectory = table.hasTrajectory
  const hasVelocity = table.hasVelocity
  if (inline.always(has(hasTrajectory, id))) {
    const axisX = get(table.axisX, id)
    const axisY = get(table.axisY, id)
    put(table.axisX, id, axisX * cos - axisY * sin)
    put(table.axisY, id, axisX * sin + axisY * cos)
    put(table.originX, id, read(shot, Shot.x))
    put(table.originY, id, read(shot, Shot.y))
    put(table.timeScale, id, get(table.timeScale, id) * read(shot, Shot.speed))
    const time = table.time + id * 8
    store<f64>(time, load<f64>(time) + age * get(table.timeScale, id))
  } else if (inline.always(has(hasVelocity, id))) {
    const speed = get(table.velocityX, id) * read(shot, Shot.speed)
    put(table.velocityX, id, speed * cos)
    put(table.velocityY, id, speed * sin)
    put(table.x, id, read(shot, Shot.x) + speed * cos * age)
    put(table.y, id, read(shot, Shot.y) + speed * sin * age)
  }
}

/** `grace` is added to each lifetime, less the shot's age. Followers of trajectories are left at the muzzle. */
export function launch(table: LaunchTable, ids: usize, count: usize, shot: usize, grace: f64): void {
  const isBullet = table.isBullet
  let direction = table.directions
  findDirections(shot, count, direction)
  for (const end = ids + count * 4; ids < end; ids += 4, shot += SHOT_BYTES, direction += 16) {
    const id = load<u32>(ids)
    // An add listener may have despawned it.
    if (!inline.always(has(isBullet, id))) continue
    const launched = table.launched + (id >> 5) * 4
    store<u32>(launched, load<u32>(launched) | (1 << id))
    put(table.x, id, read(shot, Shot.x))
    put(table.y, id, read(shot, Shot.y))
    put(table.fromX, id, read(shot, Shot.x))
    put(table.fromY, id, read(shot, Shot.y))
    put(table.depth, id, read(shot, Shot.depth))
    put(table.lifetime, id, get(table.lifetime, id) + grace - read(shot, Shot.age))
    store<f64>(table.owner + id * 8, read(shot, Shot.owner))
    const team = read(shot, Shot.team)
    if (team !== 0) store<u32>(table.team + id * 4, <u32>team)
    inline.always(aim(table, id, shot, direction))
  }
}
