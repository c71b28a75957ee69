import type { Texture } from 'three'
import * as tsl from 'three/tsl'
import type { Node, NodeBuilder } from 'three/webgpu'
import { type Bones, type Form, JOINTS_PER_ROW, Paint } from '../view/shading.ts'

// The same steps as in webgl/glsl.ts.

type Float = Node<'float'>
type Vec3 = Node<'vec3'>
type Vec4 = Node<'vec4'>

const { attribute, cross, dot, Fn, float, If, int, ivec2, mix, vec2, vec3, vec4 } = tsl
const input = (name: string): Vec4 => attribute(name, 'vec4')
/** The same number all over a triangle. */
const flat = (name: string): Vec4 => tsl.varying(input(name)).setInterpolation('flat')

/** The three rows of the matrix that poses a vertex. */
function skinRows({ texture, joints }: Bones): Vec4[] {
  const [frames, indices, weights] = ['instanceFrames', 'jointIndex', 'jointWeight'].map((name) => input(name).toVar())
  const rows = [0, 1, 2].map(() => vec4(0).toVar())
  const bones = tsl.texture(texture)
  const addJoint = (index: Node<'int'>, weight: Float): void => {
    const at = ivec2(index.mod(JOINTS_PER_ROW).mul(3), index.div(JOINTS_PER_ROW)).toVar()
    for (const [row, sum] of rows.entries()) sum.addAssign(bones.load(at.add(ivec2(row, 0))).mul(weight))
  }
  const addFrame = (frame: Float, share: Float): void => {
    for (const lane of ['x', 'y', 'z', 'w'] as const) {
      const weight = weights[lane].mul(share).toVar()
      If(weight.notEqual(0), () => {
        const index = int(frame).mul(joints).add(int(indices[lane])).toVar()
        const next = weight.mul(frame.fract()).toVar()
        addJoint(index, weight.sub(next))
        addJoint(index.add(joints), next)
      })
    }
  }
  addFrame(frames.x, frames.z.oneMinus())
  addFrame(frames.y, frames.z)
  return rows
}

function placeSolid(local: Vec3, { bones }: Form, { geometry }: NodeBuilder): Vec3 {
  const rows = bones && skinRows(bones)
  const pose = (vector: Vec3, w: number): Vec3 => {
    if (rows === undefined) return vector
    const [x, y, z] = rows.map((row) => dot(row, vec4(vector, w)))
    return vec3(x, y, z)
  }
  const q = input('instanceTurn').normalize().toVar()
  const turn = (vector: Vec3): Vec3 => vector.add(cross(q.xyz, cross(q.xyz, vector).add(vector.mul(q.w))).mul(2))
  const extent = input('instanceExtent').xyz
  // First, since a material's own position may read the normal.
  const placed = turn(pose(local, 1).mul(extent)).add(input('instancePlace').xyz).toVar()
  const { normalLocal, tangentLocal } = tsl
  if (geometry?.hasAttribute('normal'))
    normalLocal.assign(turn(pose(normalLocal, 0).div(extent.add(1e-12))).normalize())
  if (geometry?.hasAttribute('tangent')) tangentLocal.assign(turn(pose(tangentLocal, 0).mul(extent)).normalize())
  return placed
}

function placeBillboard(local: Vec3): Vec3 {
  const toLocal = tsl.modelWorldMatrixInverse.mul(tsl.cameraWorldMatrix)
  const [right, up] = [vec4(1, 0, 0, 0), vec4(0, 1, 0, 0)].map((axis) => toLocal.mul(axis).xyz.normalize().toVar())
  const turn = input('instanceTurn')
  const seen = vec2(dot(right, turn.xyz), dot(up, turn.xyz)).toVar()
  const spin = seen.length().greaterThan(turn.xyz.length().mul(1e-4)).select(seen.normalize(), vec2(1, 0)).toVar()
  const shifted = local.xy.add(attribute<'vec2'>('instanceShift', 'vec2'))
  const corner = tsl.rotate(shifted.mul(input('instanceExtent').xy), turn.w).toVar()
  const across = spin.x.mul(corner.x).sub(spin.y.mul(corner.y))
  return input('instancePlace')
    .xyz.add(right.mul(across))
    .add(up.mul(dot(spin.yx, corner)))
}

/** A `positionNode` that takes a material's own, if it has one, to where the instance is. */
export function instancedPosition(own: Vec3 | null | undefined, form: Form): Vec3 {
  return Fn((builder: NodeBuilder) => {
    const local = vec3(own ?? tsl.positionLocal).toVar()
    return form.kind === 'solid' ? placeSolid(local, form, builder) : placeBillboard(local)
  })()
}

/** The colour of the entity's `Look`, for a node material to use in ways of its own. */
export const lookTint: Vec3 = /* @__PURE__ */ Fn(() => {
  const channels = vec3(input('instancePlace').w)
    .div(vec3(65536, 256, 1))
    .floor()
    .mod(256)
  return tsl.varying(tsl.sRGBTransferEOTF(channels.div(255)) as Vec3)
})()

function sample(sheet: Texture, corner: Node<'vec2'>, frame: Vec4): Vec4 {
  const picture = tsl.texture(sheet)
  const inset = vec2(0.5).div(vec2(tsl.textureSize(picture, int(0)) as unknown as Node<'ivec2'>))
  const [low, high] = [frame.xy.min(frame.zw).add(inset), frame.xy.max(frame.zw).sub(inset)]
  const at = frame.xy.add(frame.zw.sub(frame.xy).mul(corner.mul(0.5).add(0.5))).clamp(low, high)
  return tsl.texture(sheet, tsl.uniform(sheet.matrix).mul(vec3(at, 1)).xy)
}

function paintSprite(sheets: readonly Texture[]): Vec4 {
  const corner = tsl.positionGeometry.xy.mul(2).toVar()
  const [frame, extent] = [flat('instanceFrames').toVar(), flat('instanceExtent').toVar()]
  const paint = int(extent.w).div(2).toVar()
  const radius = corner.length().toVar()
  const pixel = corner.dFdx().length().toVar()
  const color = vec4(lookTint, 1).toVar()
  If(paint.equal(Paint.glow), () => {
    const heat = radius.mul(radius).oneMinus().max(0).toVar()
    color.assign(vec4(mix(color.rgb, vec3(1), heat.pow(12).mul(0.35)), heat.mul(heat)))
  })
  If(paint.lessThan(Paint.glow), () => {
    const hole = paint.equal(Paint.ring).select(radius.sub(0.8).div(pixel).add(1).saturate(), float(1))
    color.a.assign(radius.oneMinus().div(pixel).add(0.5).saturate().mul(hole))
  })
  for (const [index, sheet] of sheets.entries()) {
    If(paint.equal(Paint.sheet + index), () => {
      color.mulAssign(sample(sheet, corner, frame))
    })
  }
  return vec4(color.rgb, color.a.mul(extent.z.saturate()))
}

function paintBar(): Vec4 {
  const extent = flat('instanceExtent')
  const inside = tsl.positionGeometry.xy.mul(2).div(vec2(extent.y.mul(0.3)).div(extent.xy).oneMinus())
  const isBorder = inside.x.abs().max(inside.y.abs()).greaterThan(1)
  const isEmpty = inside.x.mul(0.5).add(0.5).greaterThanEqual(flat('instanceFrames').x)
  return vec4(mix(lookTint, vec3(0.01), float(isBorder.or(isEmpty))), 1)
}

/** A `colorNode` that tints a material's own, or paints a sprite or a bar. */
export function instancedColor(own: Vec4 | null | undefined, { kind, tinted, sheets = [] }: Form): Vec4 | null {
  if (kind !== 'solid') return Fn(() => (kind === 'bar' ? paintBar() : paintSprite(sheets)))()
  return tinted ? vec4(own ?? (tsl.materialColor as unknown as Vec4)).mul(vec4(lookTint, 1)) : (own ?? null)
}

/** An `outputNode` that takes the alpha off sprites that are added to the picture. */
export function spriteOutput(): Vec4 {
  return vec4(tsl.output.rgb, tsl.output.a.mul(flat('instanceExtent').w.mod(2).oneMinus()))
}
