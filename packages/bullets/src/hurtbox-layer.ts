import { type DebugLayer, type Entity, math, type Pen } from '@murmura/ecs-core'
import { Hurtbox } from './components.ts'
import type { Playfield } from './playfield.ts'

const SHAPE_COLOR = 0xff5a5a
const GRAZE_COLOR = 0x6a7a99
const POINTS_PER_CORNER = 7

function outline(playfield: Playfield, pen: Pen, id: Entity, margin: number, color: number): void {
  const { shape, width, height, radius } = playfield.world.get(id, Hurtbox)
  const rounding = shape === 'box' ? 0 : radius
  const halfWidth = shape === 'box' ? width / 2 : 0
  const halfHeight = shape === 'circle' ? 0 : Math.max(0, height / 2 - rounding)
  const [cos, sin] = playfield.xAxisOf(id, [0, 0])
  const { base, height: tall } = playfield.uprights
  const isUpright = playfield.plane === 'xz' && playfield.tables.upright.has(id)
  const floor = playfield.depth[id] + (isUpright ? base[id] - margin : 0)
  const ceiling = floor + Math.abs(tall[id]) + 2 * margin
  const point = (index: number, depth: number): [number, number, number] => {
    const corner = Math.floor(index / POINTS_PER_CORNER) % 4
    const degrees = 90 * (corner + (index % POINTS_PER_CORNER) / (POINTS_PER_CORNER - 1))
    const along = (corner % 3 === 0 ? halfWidth : -halfWidth) + (rounding + margin) * math.cosDegrees(degrees)
    const across = (corner < 2 ? halfHeight : -halfHeight) + (rounding + margin) * math.sinDegrees(degrees)
    const x = playfield.x[id] + along * cos - across * sin
    const y = playfield.y[id] + along * sin + across * cos
    return playfield.plane === 'xy' ? [x, y, depth] : [x, depth, y]
  }
  for (let index = 0; index < 4 * POINTS_PER_CORNER; index++) {
    pen.line(...point(index, floor), ...point(index + 1, floor), color)
    if (!isUpright) continue
    pen.line(...point(index, ceiling), ...point(index + 1, ceiling), color)
    if (index % POINTS_PER_CORNER === POINTS_PER_CORNER >> 1)
      pen.line(...point(index, floor), ...point(index, ceiling), color)
  }
}

/** Draws every hurtbox and its graze zone. */
export function hurtboxLayer(playfield: Playfield): DebugLayer {
  return {
    name: 'hurtboxes',
    draw(pen: Pen): void {
      for (const id of playfield.world.query(Hurtbox).ids()) {
        outline(playfield, pen, id, 0, SHAPE_COLOR)
        if (playfield.hurtboxes.graze[id] > 0) outline(playfield, pen, id, playfield.hurtboxes.graze[id], GRAZE_COLOR)
      }
    },
  }
}
