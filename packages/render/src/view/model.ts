import { MurmuraError } from '@murmura/ecs-core'
import { checkArray, checkBoolean, checkChoice, checkNumber, show } from '@murmura/ecs-core/base'
import {
  type AnimationClip,
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  type InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  type SkinnedMesh,
  Vector3,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import type { Span } from './clips.ts'
import type { Part } from './draws.ts'
import { Rig } from './rig.ts'
import type { ModelShape } from './shapes.ts'

/** Radians round +Y that make a model face -Z. */
const TURNS = { '+z': Math.PI, '-z': 0, '+x': Math.PI / 2, '-x': -Math.PI / 2 }

/** A mesh or model as instances can draw it: one level of detail. */
export interface Level {
  readonly parts: readonly Part[]
  /** Only if it has bones. */
  readonly clips?: ReadonlyMap<string, Span>
  /** Its bounds at rest. */
  readonly box: Box3
  /** How far from its origin it ever reaches. */
  readonly reach: number
}

interface Piece {
  readonly geometry: BufferGeometry
  readonly material: Material
}

/** How far from the origin a box reaches. */
export function reachOf({ min, max }: Box3): number {
  return min.clone().negate().max(max).length()
}

function boundsOf(meshes: readonly Mesh[]): Box3 {
  const box = new Box3()
  const point = new Vector3()
  for (const mesh of meshes) {
    for (let vertex = 0; vertex < mesh.geometry.attributes.position.count; vertex++)
      box.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld))
  }
  return box
}

/** Optimisers turn a model's repeated parts, such as wheels, into one of these. */
function copiesOf(mesh: InstancedMesh): Mesh[] {
  return Array.from({ length: mesh.count }, (_, index) => {
    const copy = Object.assign(new Mesh(mesh.geometry, mesh.material), { matrixAutoUpdate: false })
    mesh.getMatrixAt(index, copy.matrix)
    return copy
  })
}

/** A copy of the model, which can be posed freely, under a root that turns, scales and centres it. */
function stand(place: string, { model, height, centered = false, facing = '+z' }: ModelShape): [Group, Mesh[]] {
  const root = new Group().add(clone(model.scene))
  const meshes: Mesh[] = []
  root.children[0].visible = true
  root.traverseVisible((object) => {
    if ('isInstancedMesh' in object) for (const copy of copiesOf(object as InstancedMesh)) object.add(copy)
    else if ('isMesh' in object && (object as Mesh).geometry.hasAttribute('position')) meshes.push(object as Mesh)
  })
  if (meshes.length === 0) throw new MurmuraError(`${place}: its model has no visible mesh.`)
  root.rotation.y = TURNS[checkChoice(`${place}: "facing"`, facing, Object.keys(TURNS)) as typeof facing]
  root.updateMatrixWorld()
  const box = boundsOf(meshes)
  if (height !== undefined) {
    if (!(box.max.y > box.min.y)) throw new MurmuraError(`${place}: its model is flat, so it cannot take a "height".`)
    root.scale.setScalar(checkNumber(`${place}: "height"`, height, { above: 0 }) / (box.max.y - box.min.y))
  }
  if (checkBoolean(`${place}: "centered"`, centered)) box.getCenter(root.position).multiplyScalar(-root.scale.x)
  root.updateMatrixWorld()
  return [root, meshes]
}

/** Files store attributes in many forms, and only those of one form can be merged. */
function inFloats(source: BufferGeometry): BufferGeometry {
  const geometry = new BufferGeometry()
  for (const [name, attribute] of Object.entries(source.attributes)) {
    const { count, itemSize } = attribute
    const floats = new Float32Array(count * itemSize).map((_, at) =>
      attribute.getComponent(Math.floor(at / itemSize), at % itemSize),
    )
    geometry.setAttribute(name, new BufferAttribute(floats, itemSize))
  }
  return geometry
}

/** A mesh's triangles, by material. */
function piecesOf(mesh: Mesh, vertices: BufferGeometry): Piece[] {
  const { geometry, material } = mesh
  const { index, drawRange, attributes } = geometry
  const indices = index ? Array.from(index.array) : Array.from({ length: attributes.position.count }, (_, at) => at)
  const groups = Array.isArray(material) ? geometry.groups : [{ ...drawRange, materialIndex: 0 }]
  return groups.flatMap(({ start, count, materialIndex = 0 }) => {
    const own = [material].flat()[materialIndex]
    const corners = indices.slice(start, start + count)
    // A renderer would turn the faces of a mirrored mesh round.
    if (mesh.matrixWorld.determinant() < 0) corners.reverse()
    return own ? [{ geometry: vertices.clone().setIndex(corners), material: own }] : []
  })
}

/** One piece for each material, as far as they have the same attributes. */
function merge(pieces: readonly Piece[]): Piece[] {
  const alike = new Map<string, Piece[]>()
  for (const piece of pieces) {
    const attributes = Object.entries(piece.geometry.attributes).map(([name, { itemSize }]) => name + itemSize)
    const key = `${piece.material.uuid} ${attributes.sort()}`
    alike.set(key, [...(alike.get(key) ?? []), piece])
  }
  return [...alike.values()].map((group) => ({
    geometry: mergeGeometries(group.map(({ geometry }) => geometry)),
    material: group[0].material,
  }))
}

function chooseClips(place: string, { model: { animations = [] }, clips }: ModelShape): readonly AnimationClip[] {
  if (clips === undefined) return animations
  const names = animations.map(({ name }) => name)
  return checkArray(`${place}: "clips"`, clips, 'names').map(
    (name) => animations[names.indexOf(checkChoice(`${place}: a name in "clips"`, name, names))],
  )
}

/** Merges a model's meshes, and bakes its clips. The model itself is left as it is. */
export function bakeModel(place: string, shape: ModelShape): Level {
  const { model, tinted, frameRate } = shape
  if (!model?.scene?.isObject3D) {
    throw new MurmuraError(
      `${place}: "model" must be what GLTFLoader gives, or { scene, animations }, but got ${show(model)}.`,
    )
  }
  const clips = chooseClips(place, shape)
  if (frameRate !== undefined) checkNumber(`${place}: "frameRate"`, frameRate, { above: 0 })
  const [root, meshes] = stand(place, shape)
  if (clips.some(({ tracks }) => tracks.some(({ name }) => name.includes('.morphTargetInfluences'))))
    console.warn(`murmura: ${place}: its clips' morph targets are left out. Use bones, or view.follow and a mixer.`)
  const isSkinned = (mesh: Mesh): mesh is SkinnedMesh => 'isSkinnedMesh' in mesh
  const rig = clips.length > 0 || meshes.some(isSkinned) ? new Rig(root) : undefined
  const pieces = meshes.flatMap((mesh) => {
    const vertices = inFloats(mesh.geometry)
    if (isSkinned(mesh)) rig?.bindSkin(mesh, vertices)
    else {
      // A part that is hidden by a scale of 0 would be lost in its pose at rest.
      const rest = mesh.matrixWorld.determinant() === 0 ? new Matrix4() : mesh.matrixWorld
      vertices.applyMatrix4(rest)
      rig?.bindRigid(mesh, vertices, rest)
    }
    return piecesOf(mesh, vertices)
  })
  const names = pieces.map(({ material }) => material.name)
  for (const name of checkArray(`${place}: "tinted"`, tinted ?? [], 'names of materials'))
    checkChoice(`${place}: a name in "tinted"`, name, [...new Set(names)])
  const box = boundsOf(meshes)
  const baked = rig?.bake(place, clips, frameRate)
  const parts = merge(pieces).map((piece): Part => {
    const isTinted = tinted?.includes(piece.material.name) ?? true
    return { ...piece, form: { kind: 'solid', tinted: isTinted, bones: baked?.bones } }
  })
  const reach = baked?.reach ?? reachOf(box)
  return { parts, clips: baked?.clips, box, reach }
}
