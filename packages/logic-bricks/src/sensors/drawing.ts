import { type Entity, math, type Pen } from '@murmura/ecs-core'
import { type ReadonlyVec3, vec3 } from 'gl-matrix'
import type { SensorSite } from '../brick.ts'
import { AXES } from '../operations/vectors.ts'
import { perWorld } from '../per-world.ts'

const COLORS = { hit: 0xff5a4d, idle: 0x4dd2ff }
const SEGMENTS = 24

/** Draws in one colour. */
export class Sketch {
  color = 0
  private readonly pen: Pen

  constructor(pen: Pen) {
    this.pen = pen
  }

  line(from: ReadonlyVec3, to: ReadonlyVec3): void {
    this.pen.line(from[0], from[1], from[2], to[0], to[1], to[2], this.color)
  }

  /** With `apex`, it is the base of a cone. */
  circle(centre: ReadonlyVec3, normal: ReadonlyVec3, radius: number, apex?: ReadonlyVec3): void {
    const turn = math.quatBetween([], AXES['+z'], normal)
    const points = Array.from({ length: SEGMENTS }, (_, index) => {
      const degrees = (index * 360) / SEGMENTS
      return vec3.scaleAndAdd(
        [],
        centre,
        vec3.transformQuat([], [math.cosDegrees(degrees), math.sinDegrees(degrees), 0], turn),
        radius,
      )
    })
    for (const [index, point] of points.entries()) {
      this.line(point, points[(index + 1) % SEGMENTS])
      if (apex !== undefined && index % 6 === 0) this.line(apex, point)
    }
  }
}

type LayerName = 'near and radar' | 'ray sensors'

const drawersOf = perWorld('sensor drawings', (world) => {
  const drawers: Record<LayerName, ((sketch: Sketch) => void)[]> = { 'near and radar': [], 'ray sensors': [] }
  for (const [name, all] of Object.entries(drawers)) {
    world.debugLayers.push({
      name,
      draw(pen) {
        for (const draw of all) draw(new Sketch(pen))
      },
    })
  }
  return drawers
})

/** Adds a sensor to a debug layer. It is drawn for each entity for which it is awake, in red while it is true. */
export function drawIn(
  layer: LayerName,
  site: Pick<SensorSite, 'world' | 'awake' | 'wasTrue'>,
  draw: (sketch: Sketch, entity: Entity) => void,
): void {
  drawersOf(site.world)[layer].push((sketch) => {
    for (const entity of site.awake()) {
      sketch.color = site.wasTrue(entity) ? COLORS.hit : COLORS.idle
      draw(sketch, entity)
    }
  })
}
