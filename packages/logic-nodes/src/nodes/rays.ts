import { activeCamera, Camera, type Entity, type RayHit, type World } from '@murmura/ecs-core'
import { lengthOf, newVector, pointOf } from '@murmura/ecs-core/base'
import { posesOf, RayProbe } from '@murmura/logic-bricks/internal'
import { Physics } from '@murmura/physics'
import { vec3 } from 'gl-matrix'
import { nodeType } from '../authoring/node-type.ts'
import { choiceSetting, maybe, optionalSocket, socket } from '../authoring/sockets.ts'
import type { Cell } from '../authoring/spec.ts'
import { Displays } from '../runtime/display.ts'
import type { ObjectWire } from '../values/wires.ts'
import { componentSetting, layersSetting } from './settings.ts'

const HIT_COLOR = 0x57e389
const MISS_COLOR = 0xff6b6b
const MAX_SEGMENTS = 10_000

const RAY = {
  kind: 'action',
  inputs: { xray: socket('boolean', false) },
  settings: { having: maybe(componentSetting), layers: layersSetting },
  outputs: { out: 'boolean', object: 'object', point: 'vector', normal: 'vector' },
  forgets: true,
} as const

type RayCell = Pick<
  Cell<typeof RAY.inputs, typeof RAY.outputs, typeof RAY.settings>,
  'world' | 'inputs' | 'settings' | 'outputs'
>

/** The probe for each lane of a ray node. */
function probesOf({ world, inputs, settings: { having, layers } }: RayCell): (lane: number) => RayProbe {
  const probes = [false, true].map((xray) => new RayProbe(world, { having, layers, xray }))
  return (lane) => probes[inputs.xray.values[lane]]
}

function report({ outputs }: RayCell, lane: number, hit: RayHit | undefined): void {
  if (hit === undefined) return
  outputs.out.set(lane, true)
  outputs.object.set(lane, hit.entity)
  outputs.point.set(lane, hit.point)
  outputs.normal.set(lane, hit.normal)
}

/** Casts from `origin` to `aim`, or with `local`, along it. With `customDistance` it goes `distance` instead. */
export const ray = nodeType('ray', {
  ...RAY,
  inputs: {
    ...RAY.inputs,
    origin: socket('vector'),
    aim: socket('vector'),
    local: socket('boolean', false),
    customDistance: socket('boolean', false),
    distance: socket('number', 100),
    visualize: socket('boolean', false),
  },
  outputs: { ...RAY.outputs, direction: 'vector' },
  setup(cell) {
    const { origin, aim, local, customDistance, distance, visualize } = cell.inputs
    const probeAt = probesOf(cell)
    const [along, end] = [newVector(), newVector()]
    return (lane, owner) => {
      if (local.at(lane)) vec3.copy(along, aim.array(lane))
      else vec3.subtract(along, aim.array(lane), origin.array(lane))
      const reach = customDistance.at(lane) ? distance.at(lane) : lengthOf(along)
      cell.outputs.direction.setArray(lane, vec3.normalize(along, along))
      const hit = probeAt(lane).cast(origin.array(lane), along, reach, owner)
      report(cell, lane, hit)
      if (!visualize.at(lane)) return
      vec3.scaleAndAdd(end, origin.array(lane), along, hit?.distance ?? reach)
      cell.world.use(Displays).line(origin.at(lane), pointOf(end), hit ? HIT_COLOR : MISS_COLOR)
    }
  },
})

const FROM_CAMERA = { ...RAY.inputs, camera: optionalSocket('object'), distance: socket('number', 100) }

/** The camera of a lane: the active one unless one is given. */
function cameraAt(world: World, camera: ObjectWire, isGiven: boolean, lane: number): Entity | undefined {
  if (!isGiven) return activeCamera(world)
  return camera.has(lane) && world.has(camera.at(lane), Camera) ? camera.at(lane) : undefined
}

/** Casts from a camera (default: the active one) through the pointer. */
export const mouseRay = nodeType('mouseRay', {
  ...RAY,
  inputs: FROM_CAMERA,
  setup(cell) {
    const { world, inputs } = cell
    const { pointer } = world.input
    const probeAt = probesOf(cell)
    return (lane) => {
      const camera = cameraAt(world, inputs.camera, cell.isGiven('camera'), lane)
      if (camera === undefined) return false
      return report(cell, lane, probeAt(lane).castFromScreen(pointer.x, pointer.y, camera, inputs.distance.at(lane)))
    }
  },
})

/** Casts from a camera (default: the active one) through `aim`: a place on the screen, or a point in the world. */
export const cameraRay = nodeType('cameraRay', {
  ...RAY,
  inputs: { ...FROM_CAMERA, aim: socket('vector', { x: 0.5, y: 0.5 }) },
  settings: { ...RAY.settings, space: choiceSetting('screen', 'world') },
  setup(cell) {
    const { world } = cell
    const { aim, distance } = cell.inputs
    const probeAt = probesOf(cell)
    const { position } = posesOf(world)
    const along = newVector()
    return (lane) => {
      const camera = cameraAt(world, cell.inputs.camera, cell.isGiven('camera'), lane)
      if (camera === undefined) return false
      if (cell.settings.space === 'screen') {
        return report(cell, lane, probeAt(lane).castFromScreen(aim.x[lane], aim.y[lane], camera, distance.at(lane)))
      }
      vec3.subtract(along, aim.array(lane), position.read(along, camera))
      return report(cell, lane, probeAt(lane).castFrom(camera, along, distance.at(lane)))
    }
  },
})

/** Follows the arc of a throw at `power` along `aim`, until it hits or is `distance` long. `parabola` lists its points. */
export const projectileRay = nodeType('projectileRay', {
  ...RAY,
  inputs: {
    ...RAY.inputs,
    origin: socket('vector'),
    aim: socket('vector'),
    power: socket('number', 10),
    distance: socket('number', 20),
    resolution: socket('number', 0.9),
    visualize: socket('boolean', false),
  },
  outputs: { ...RAY.outputs, parabola: 'list' },
  setup(cell) {
    const { origin, aim, power, distance, resolution, visualize } = cell.inputs
    const probeAt = probesOf(cell)
    const [velocity, from, to, along] = [newVector(), newVector(), newVector(), newVector()]
    return (lane, owner) => {
      const gravity = cell.world.use(Physics).gravity.y
      const step = 1 - 0.99 * Math.min(1, Math.max(0, resolution.at(lane)))
      vec3.scale(velocity, vec3.normalize(velocity, aim.array(lane)), power.at(lane))
      vec3.copy(from, origin.array(lane))
      const points = [pointOf(from)]
      let hit: RayHit | undefined
      for (let length = 0; !hit && length < distance.at(lane) && points.length <= MAX_SEGMENTS; ) {
        const time = points.length * step
        vec3.scaleAndAdd(to, origin.array(lane), velocity, time)
        to[1] += (gravity * time * time) / 2
        const span = lengthOf(vec3.subtract(along, to, from))
        if (span === 0 && gravity === 0) break
        hit = probeAt(lane).cast(from, along, span, owner)
        points.push(hit?.point ?? pointOf(to))
        vec3.copy(from, to)
        length += span
      }
      report(cell, lane, hit)
      cell.outputs.parabola.set(lane, points)
      for (let index = 1; visualize.at(lane) && index < points.length; index++) {
        cell.world.use(Displays).line(points[index - 1], points[index], hit ? HIT_COLOR : MISS_COLOR)
      }
    }
  },
})
