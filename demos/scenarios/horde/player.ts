import { Camera, inputAxis, math, type Part, Position, Rotation, screenRay, system, type World } from 'murmura'
import { Obstacle, WalkTo } from 'murmura/crowd'
import { explode } from './battle.ts'
import { Hero, Tower, Wall } from './cast.ts'
import { Land } from './land.ts'

const East = inputAxis('east', { negative: ['KeyA', 'ArrowLeft'], positive: ['KeyD', 'ArrowRight'] })
const South = inputAxis('south', { negative: ['KeyW', 'ArrowUp'], positive: ['KeyS', 'ArrowDown'] })
export const MOST_BUILDINGS = 200
const CAMERA_OFFSET = { x: 0, y: 22, z: 30 }
export const Lens = [Camera, Rotation(math.rotation({ forward: { y: -CAMERA_OFFSET.y, z: -CAMERA_OFFSET.z } }))]

export function build(world: World, building: Part, x: number, z: number, angle = 0): void {
  if (world.query(Obstacle).count >= MOST_BUILDINGS) return
  world.spawn(building, Position({ x, y: world.use(Land).heightAt(x, z), z }), Rotation(math.rotation({ y: angle })))
}

export const obey = system('obey', (world) => () => {
  const { input } = world
  const [hero, camera] = [world.query(Hero).first(), world.query(Camera).first()]
  if (hero === undefined || camera === undefined) return
  const { x, y, z } = world.get(hero, Position)
  const [east, south] = [input.value(East), input.value(South)]
  if (east !== 0 || south !== 0) world.add(hero, WalkTo({ x: x + east, z: z + south }))
  if (input.pressed('Space')) explode(world, { x: x + 0.01, y, z }, 9)
  const ray = screenRay(world, camera, input.pointer.x, input.pointer.y)
  const spot = world.use(Land).cast(ray)
  if (spot && input.pressed('MouseLeft')) build(world, Wall, spot.x, spot.z, math.atan2(spot.x - x, spot.z - z))
  if (spot && input.pressed('KeyT')) build(world, Tower, spot.x, spot.z)
  world.set(camera, Position, { x, y: y + CAMERA_OFFSET.y, z: z + CAMERA_OFFSET.z })
})

/** Strolls behind the front, building and blasting. */
export function autoplay({ input, tick, time }: World): void {
  input.setAxis(East, 0.9 * math.cos(time * 0.9))
  input.setAxis(South, math.sin(time * 0.9))
  input.movePointer(0.6 + 0.1 * math.sin(tick), 0.5 + 0.25 * math.cos(tick * 1.7))
  input.hold('MouseLeft', tick % 70 === 10)
  input.hold('KeyT', tick % 170 === 50)
  input.hold('Space', tick % 90 === 80)
}
