import { type DebugLayer, Look, Position, type World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import { Matrix4, Vector3 } from 'three'
import type { Choice } from './choice.ts'
import type { Picture } from './scene-panel.ts'

const COLOR = 0xff4fd8
/** Of a larger group, an even sample is marked. */
const MAX_PINS = 50_000
const PIN_PIXELS = { few: 13, many: 5 }

/** Puts a pin over each highlighted entity, of one size on the screen however far away it is. */
export function highlightLayer(world: World, picture: Picture, choice: Choice): DebugLayer {
  const [right, up, back, eye, tip, corner] = Array.from({ length: 6 }, () => new Vector3())
  const pose = new Matrix4()
  const corners = new Float32Array(9)
  return {
    name: 'highlighted',
    shown: true,
    draw(pen): void {
      const members = choice.highlighted?.members() ?? []
      if (members.length === 0) return
      const { camera, canvas, view } = picture
      pose.copy(view.object.matrixWorld).invert().multiply(camera.matrixWorld).extractBasis(right, up, back)
      eye.setFromMatrixPosition(pose)
      const pixels = Math.max(PIN_PIXELS.many, Math.min(PIN_PIXELS.few, 300 / Math.sqrt(members.length)))
      const spanned = (2 * pixels) / (camera.projectionMatrix.elements[5] * Math.max(1, canvas.clientHeight))
      const [placed, looks] = [Position, Look].map((component) => kitOf(world).members(component))
      const { x, y, z } = world.store(Position)
      const { size } = world.store(Look)
      for (let at = 0, stride = Math.ceil(members.length / MAX_PINS); at < members.length; at += stride) {
        const entity = members[at]
        if (!placed.has(entity)) continue
        const reach = looks.has(entity) ? size[entity] : 1
        tip.set(x[entity], y[entity], z[entity]).addScaledVector(up, reach / 2)
        // Nearer along the line of sight, so that the entity does not hide it.
        if ('isPerspectiveCamera' in camera) tip.lerp(eye, 0.3)
        else tip.addScaledVector(back, reach)
        const height = 'isPerspectiveCamera' in camera ? spanned * tip.distanceTo(eye) : spanned
        tip.toArray(corners)
        corner
          .copy(tip)
          .addScaledVector(up, height)
          .addScaledVector(right, height / 2)
          .toArray(corners, 3)
        corner.addScaledVector(right, -height).toArray(corners, 6)
        pen.triangle(corners, COLOR, 1)
      }
    },
  }
}
