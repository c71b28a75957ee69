import { Position, Rotation, type World } from '@murmura/ecs-core'
import { floorPlan, heightMap, navMesh, Obstacle, rectangle, Walker } from '../src/index.ts'
import { at, slabs } from './support.ts'

export const yaw = (angle: number) => Rotation({ y: Math.sin(angle / 2), w: Math.cos(angle / 2) })

export const building = (world: World, x: number, z: number, width: number, depth: number, angle = 0) =>
  world.spawn(at(x, z), Obstacle({ width, depth }), yaw(angle))

/** Heights from a function, a metre apart. */
export function hills(name: string, size: number, height: (x: number, z: number) => number, options = {}) {
  const line = Array.from({ length: size + 1 }, (_, index) => index - size / 2)
  return heightMap(name, {
    heights: line.map((z) => line.map((x) => height(x, z))),
    width: size,
    depth: size,
    ...options,
  })
}

const Yard = floorPlan('Yard', { outline: rectangle([-20, -20], [20, 20]) })

/** The same 40 m of open floor, as each kind of ground. */
export const GROUNDS = Object.entries({
  'open ground': undefined,
  'a plan': Yard,
  'a mesh of a plan': navMesh('YardMesh', { from: Yard }),
  'a mesh of triangles': navMesh('YardBaked', { from: slabs([-20, 20, -20, 20, 0, 0]), cellSize: 0.25 }),
  'a height map': hills('Rolling', 40, (x, z) => Math.sin(x / 5) + Math.cos(z / 7)),
})

/** How far a walker's centre is outside a box obstacle. */
export function gapTo(world: World, walker: number, box: number) {
  const [from, to] = [world.get(box, Position), world.get(walker, Position)]
  const { y, w } = world.has(box, Rotation) ? world.get(box, Rotation) : { y: 0, w: 1 }
  const angle = 2 * Math.atan2(y, w)
  const { width, depth, radius } = world.get(box, Obstacle)
  const [x, z] = [to.x - from.x, to.z - from.z]
  const across = Math.abs(x * Math.cos(angle) - z * Math.sin(angle)) - width / 2
  const down = Math.abs(x * Math.sin(angle) + z * Math.cos(angle)) - depth / 2
  return (across > 0 && down > 0 ? Math.hypot(across, down) : Math.max(across, down)) - radius
}

export const inState = (world: World, ids: Iterable<number>, state: string) =>
  [...ids].filter((e) => world.get(e, Walker).state === state).length
