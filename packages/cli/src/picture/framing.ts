import { activeCamera, Camera, type Entity, Position, Rotation, type ScenarioView, type World } from '@murmura/ecs-core'
import { vec3 } from 'gl-matrix'
import { Lens, type Point, type Pose } from './lens.ts'
import type { Scene } from './scene.ts'

/** The size that the user asked for, if any. */
export interface WantedSize {
  readonly width?: number
  readonly height?: number
}

type Directions = Omit<Pose, 'eye'>

const LONG_SIDE = 1600
const WIDE = 1.6
const FROM_FRONT: Directions = { right: [1, 0, 0], up: [0, 1, 0], forward: [0, 0, -1] }
const FROM_ABOVE: Directions = { right: [1, 0, 0], up: [0, 0, -1], forward: [0, -1, 0] }
const AS_A_MAP: Directions = { ...FROM_ABOVE, up: [0, 0, 1] }
const FROM_A_CORNER: Directions = { right: [0.8, 0, -0.6], up: [-0.3, 0.866, -0.4], forward: [-0.5196, -0.5, -0.6928] }

function sizeFor(shape: number, { width, height }: WantedSize): [number, number] {
  const aspect = Math.min(2.5, Math.max(0.6, shape))
  const settledWidth = width ?? Math.round(height ? height * aspect : LONG_SIDE * Math.min(1, aspect))
  return [settledWidth, height ?? Math.round(settledWidth / aspect)]
}

function lensShowing(pose: Pose, [across, high]: readonly [number, number], wanted: WantedSize): Lens {
  const [width, height] = sizeFor(across / high, wanted)
  return new Lens(pose, width, height, Math.min(width / across, height / high))
}

function cameraLens(world: World, camera: Entity, wanted: WantedSize): Lens {
  const { projection, fieldOfView, height: metres, near } = world.get(camera, Camera)
  const { x, y, z, w } = world.get(camera, Rotation)
  const turned = (direction: Point): Point => vec3.transformQuat([0, 0, 0], direction, [x, y, z, w]) as Point
  const place = world.get(camera, Position)
  const { right, up, forward } = FROM_FRONT
  const pose: Pose = {
    eye: [place.x, place.y, place.z],
    right: turned(right),
    up: turned(up),
    forward: turned(forward),
  }
  const [width, height] = sizeFor(WIDE, wanted)
  if (projection === 'orthographic') return new Lens(pose, width, height, height / metres)
  return new Lens(pose, width, height, height / 2 / Math.tan(fieldOfView / 2), Math.max(near, 1e-3))
}

/** The middle and the size of the box around some points, measured along three directions. */
function boundsOf(points: Iterable<Point>, directions: Directions): { middle: Point; size: Point } {
  const axes = [directions.right, directions.up, directions.forward]
  const [low, high] = [axes.map(() => Infinity), axes.map(() => -Infinity)]
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      const position = vec3.dot(point, axes[axis])
      if (!Number.isFinite(position)) continue
      low[axis] = Math.min(low[axis], position)
      high[axis] = Math.max(high[axis], position)
    }
  }
  const middle: Point = [0, 0, 0]
  if (low[0] > high[0]) return { middle, size: [0, 0, 0] }
  for (let axis = 0; axis < 3; axis++) vec3.scaleAndAdd(middle, middle, axes[axis], (low[axis] + high[axis]) / 2)
  return { middle, size: [high[0] - low[0], high[1] - low[1], high[2] - low[2]] }
}

function fittingLens(scene: Scene, wanted: WantedSize): Lens {
  const [x, y, z] = boundsOf(scene.centres(), FROM_FRONT).size
  const flat = 0.02 * Math.max(x, y, z)
  const directions = z <= flat ? FROM_FRONT : y <= flat ? FROM_ABOVE : FROM_A_CORNER
  const { middle, size } = boundsOf(scene.outline(), directions)
  // Things that are all on one spot do not fill the picture.
  const margin = (flat > 0 ? 0.12 : 7) * Math.max(size[0], size[1]) || 1
  return lensShowing({ ...directions, eye: middle }, [size[0] + margin, size[1] + margin], wanted)
}

/** The world's camera if it has one; else the scenario's view; else a view that takes in everything. */
export function chooseLens(world: World, scene: Scene, view: ScenarioView | undefined, wanted: WantedSize): Lens {
  const camera = activeCamera(world)
  if (camera !== undefined) return cameraLens(world, camera, wanted)
  if (view === undefined) return fittingLens(scene, wanted)
  const [first, second] = view.center ?? [0, 0]
  const pose: Pose =
    view.plane === 'xz'
      ? { ...(view.zUp ? AS_A_MAP : FROM_ABOVE), eye: [first, 0, second] }
      : { ...FROM_FRONT, eye: [first, second, 0] }
  return lensShowing(pose, view.size, wanted)
}
