// Only for the eye: walkers know the building from its plans.
import { type Entity, Look, Position, Scale, type World } from 'murmura'
import type { Point } from 'murmura/crowd'
import { FLIGHT_LENGTH, HALF_DEPTH, LOBBY, type Offices, STAIR_WIDTH, STOREY_HEIGHT, STOREYS } from './offices.ts'

const STEPS = 11
const COLORS = { floor: 0x2c3550, wall: 0x8793b5, stair: 0x5d6a92, exit: 0x2fbf71 }

/** A box between two corners on the ground, with its top at `top`. */
export function block(world: World, from: Point, to: Point, top: number, height: number, color: number): Entity {
  const [x, z] = [0, 1].map((axis) => (from[axis] + to[axis]) / 2)
  const [width, depth] = [0, 1].map((axis) => Math.max(0.12, Math.abs(to[axis] - from[axis])))
  return world.spawn(
    Position({ x, y: top - height / 2, z }),
    Scale({ x: width, y: height, z: depth }),
    Look({ shape: 'box', color }),
  )
}

function raiseStair(world: World, end: number, side: number, floor: number): void {
  const along = (metres: number): number => side * (end + metres)
  const tread = FLIGHT_LENGTH / STEPS
  for (let step = 0; step < STEPS; step++) {
    const rise = ((step + 0.5) / STEPS) * (STOREY_HEIGHT / 2)
    const [from, to] = [along(step * tread), along((step + 1) * tread)]
    block(world, [from, 0.05], [to, 0.05 + STAIR_WIDTH], floor + rise, 0.15, COLORS.stair)
    block(world, [from, -0.05], [to, -0.05 - STAIR_WIDTH], floor + STOREY_HEIGHT - rise - 0.02, 0.15, COLORS.stair)
  }
  const half = STAIR_WIDTH + 0.05
  block(
    world,
    [along(FLIGHT_LENGTH), -half],
    [along(FLIGHT_LENGTH + STAIR_WIDTH), half],
    floor + STOREY_HEIGHT / 2,
    0.15,
    COLORS.stair,
  )
}

export function raise(world: World, { halfLength, walls }: Offices): void {
  const end = halfLength + LOBBY
  for (const storey of STOREYS.keys()) {
    const floor = storey * STOREY_HEIGHT
    block(world, [-end, -HALF_DEPTH], [end, HALF_DEPTH], floor, 0.15, COLORS.floor)
    for (const [from, to] of walls) block(world, from, to, floor + 0.3, 0.3, COLORS.wall)
    if (storey < STOREYS.length - 1) for (const side of [-1, 1]) raiseStair(world, end, side, floor)
  }
  for (const side of [-1, 1])
    block(world, [side * halfLength, HALF_DEPTH - 1], [side * end, HALF_DEPTH], 0.02, 0.02, COLORS.exit)
}
