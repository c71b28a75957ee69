import { vec3 } from 'gl-matrix'
import { type DepthRaster, lit, normalOf } from './depth-raster.ts'
import type { Lens, Point } from './lens.ts'
import { Light } from './light.ts'
import { meshOf } from './meshes.ts'
import { type Body, type Mark, place, type Scene } from './scene.ts'

const SPRITES = ['dot', 'glow', 'ring']
/** Below this radius in pixels, every shape looks like a dot. */
const SMALLEST_SHAPE = 2

/** How many times over the picture may be covered before piles are thinned out. */
const MOST_LAYERS = 12

function radiusOf({ extent }: Body): number {
  return Math.max(Math.abs(extent[0]), Math.abs(extent[1]), Math.abs(extent[2])) / 2
}

function projected(lens: Lens, corners: readonly Point[]): Point[] {
  return lens.clip(corners).map((corner) => lens.project(corner))
}

function drawMesh(canvas: DepthRaster, lens: Lens, body: Body, centre: Point, radius: number): void {
  const mesh = meshOf(body.shape, radius)
  for (const face of mesh) {
    const corners = face.map((corner) => lens.relative(place(body, corner)))
    const normal = vec3.normalize([0, 0, 0], normalOf(corners)) as Point
    if (vec3.dot(normal, lens.near === undefined ? [0, 0, 1] : corners[0]) > 0) vec3.negate(normal, normal)
    // The normal now faces the eye. If that is toward the middle of the body, the face is at the back.
    const isBack = mesh.length > 1 && vec3.dot(normal, corners[0]) < vec3.dot(normal, centre)
    if (!isBack) canvas.face(projected(lens, corners), lit(body.color, normal))
  }
}

function drawBody(canvas: DepthRaster, lens: Lens, light: Light, body: Body, leastRadius: number): void {
  const { shape, color, extent } = body
  const centre = lens.relative(body.centre)
  const isInFront = centre[2] >= (lens.near ?? -Infinity)
  const radius = isInFront ? Math.max(leastRadius, radiusOf(body) * lens.zoomAt(centre[2])) : Infinity
  const isBall = shape === 'sphere' && extent[0] === extent[1] && extent[1] === extent[2]
  if (!SPRITES.includes(shape) && !isBall && radius >= SMALLEST_SHAPE) {
    drawMesh(canvas, lens, body, centre, radius)
    return
  }
  if (!isInFront) return
  const [x, y, nearness] = lens.project(centre)
  canvas.standAt(nearness)
  if (shape === 'glow') light.glow([x, y, nearness], radius, color)
  else if (shape === 'dot' || radius < SMALLEST_SHAPE) canvas.disc(x, y, radius, color)
  else if (shape === 'ring') canvas.ring(x, y, radius, color)
  else canvas.ball(x, y, radius, color)
}

/** Solids from back to front, so that their smoothed edges blend with what is behind them; then sprites. */
function inDrawingOrder(scene: Scene, lens: Lens): Uint32Array {
  const depths = new Float32Array((scene.entities.at(-1) ?? 0) + 1)
  for (const entity of scene.entities) {
    const body = scene.bodyOf(entity)
    // By its far end, so that a floor comes before what stands on it.
    depths[entity] = SPRITES.includes(body.shape) ? -Infinity : lens.relative(body.centre)[2] + radiusOf(body)
  }
  return scene.entities.toSorted((left, right) => depths[right] - depths[left] || left - right)
}

/** Thousands of large bodies on one spot would take minutes to draw. Past a limit, only the top of each pile is kept. */
function thinned(order: Uint32Array, scene: Scene, lens: Lens): Uint32Array {
  const { width, height } = lens
  const piles = new Set<string>()
  let areaLeft = MOST_LAYERS * width * height
  const isKept = (entity: number): boolean => {
    const body = scene.bodyOf(entity)
    const centre = lens.relative(body.centre)
    const radius = radiusOf(body) * lens.zoomAt(centre[2])
    const [x, y] = lens.project(centre)
    const isOnPicture = x > -radius && x < width + radius && y > -radius && y < height + radius
    if (!isOnPicture || radius < 8) return true
    areaLeft -= Math.min(width * height, 4 * radius * radius)
    const cell = 2 ** Math.floor(Math.log2(radius) - 1)
    const pile = `${body.shape} ${body.extent.map((side) => Math.round(Math.log2(side)))} ${cell} ${Math.round(x / cell)} ${Math.round(y / cell)}`
    const isCovered = areaLeft < 0 && piles.has(pile)
    piles.add(pile)
    return !isCovered
  }
  return order.reverse().filter(isKept).reverse()
}

export function drawScene(canvas: DepthRaster, lens: Lens, scene: Scene): void {
  const pixelsOf = ({ corners }: Mark): Point[] =>
    projected(
      lens,
      corners.map((corner) => lens.relative(corner)),
    )
  const triangles = scene.marks.filter((mark) => mark.corners.length === 3)
  const drawLines = (areFaint: boolean): void => {
    canvas.standAt()
    for (const mark of scene.marks) {
      if (mark.corners.length !== 2 || mark.opacity < 1 !== areFaint) continue
      const ends = pixelsOf(mark).slice(0, 2)
      canvas.polyline(
        ends.flatMap((point) => point.slice(0, 2)),
        1.4,
        mark.color,
        mark.opacity,
      )
    }
  }
  const light = new Light(canvas)
  // The fewer things there are, the larger the smallest of them is drawn.
  const leastRadius = Math.min(3, Math.max(0.6, 100 / Math.sqrt(scene.entities.length)))
  for (const mark of triangles) canvas.face(pixelsOf(mark), mark.color, mark.opacity)
  drawLines(true)
  for (const entity of thinned(inDrawingOrder(scene, lens), scene, lens))
    drawBody(canvas, lens, light, scene.bodyOf(entity), leastRadius)
  light.expose()
  drawLines(false)
}
