import { MurmuraError } from '@murmura/ecs-core'
import {
  type AnimationClip,
  AnimationMixer,
  Box3,
  BufferAttribute,
  type BufferGeometry,
  DataTexture,
  FloatType,
  Matrix4,
  type Mesh,
  type Object3D,
  RGBAFormat,
  type SkinnedMesh,
  Sphere,
  Vector3,
} from 'three'
import type { Span } from './clips.ts'
import { stepsFor } from './sampling.ts'
import { type Bones, JOINTS_PER_ROW } from './shading.ts'

/** 100 MB, in a texture that any device takes. */
const MAX_ROWS = 4096
/** Frames per second for a model that is too large otherwise. */
const THRIFTY_RATE = 30
const JOINT_FLOATS = 12
const matrix = new Matrix4()
const point = new Vector3()
const sphere = new Sphere()

/** Something that moves vertices: `node.matrixWorld * offset`. */
interface Joint {
  readonly node: Object3D
  readonly offset: Matrix4
  /** The vertices that it moves. */
  readonly box: Box3
}

/** The joints of all the meshes of a model, as one list. */
export class Rig {
  private readonly joints: Joint[] = []
  private readonly root: Object3D

  constructor(root: Object3D) {
    this.root = root
  }

  /** Gives a skin's vertices the attributes `jointIndex` and `jointWeight`. */
  bindSkin({ skeleton, bindMatrix }: SkinnedMesh, vertices: BufferGeometry): void {
    const { skinIndex, skinWeight } = vertices.attributes
    const joints = new Map<number, number>()
    const indices = skinIndex.array.map((bone, at) => {
      if (skinWeight.array[at] === 0) return 0
      const offset = (): Matrix4 => skeleton.boneInverses[bone].clone().multiply(bindMatrix)
      if (!joints.has(bone)) joints.set(bone, this.jointOf(skeleton.bones[bone], offset()))
      return joints.get(bone) as number
    })
    this.bind(vertices, indices as Float32Array, skinWeight.array as Float32Array)
  }

  /** The same for a mesh that moves as a whole, and whose vertices `rest` has been applied to. */
  bindRigid(mesh: Mesh, vertices: BufferGeometry, rest: Matrix4): void {
    const indices = new Float32Array(vertices.attributes.position.count * 4)
    const weights = indices.map((_, at) => (at % 4 === 0 ? 1 : 0))
    this.bind(vertices, indices.fill(this.jointOf(mesh, rest.clone().invert())), weights)
  }

  /** Plays each clip, and notes every joint in every frame. Frame 0 is the pose at rest. */
  bake(
    place: string,
    clips: readonly AnimationClip[],
    frameRate: number | undefined,
  ): { bones: Bones; clips: Map<string, Span>; reach: number } {
    const { root, joints } = this
    const steps = clips.map((clip) =>
      frameRate === undefined ? stepsFor(clip) : Math.max(1, Math.round(clip.duration * frameRate)),
    )
    // A shader reads the frame after the last too, at no weight.
    const frames = steps.reduce((sum, count) => sum + count + 1, 2)
    const rows = Math.ceil((frames * joints.length) / JOINTS_PER_ROW)
    if (rows > MAX_ROWS && frameRate === undefined) return this.bake(place, clips, THRIFTY_RATE)
    if (!(rows <= MAX_ROWS)) {
      throw new MurmuraError(
        `${place}: ${frames} frames of ${joints.length} joints are more than the ${MAX_ROWS * JOINTS_PER_ROW} poses of ` +
          'a joint that can be baked. Choose some "clips", or lower "frameRate".',
      )
    }
    const data = new Float32Array(rows * JOINTS_PER_ROW * JOINT_FLOATS)
    let frame = 0
    let reach = 0
    const note = (): void => {
      root.updateMatrixWorld()
      for (const [index, { node, offset, box }] of joints.entries()) {
        box.getBoundingSphere(sphere).applyMatrix4(matrix.multiplyMatrices(node.matrixWorld, offset))
        reach = Math.max(reach, sphere.center.length() + sphere.radius)
        const { elements } = matrix.transpose()
        for (let at = 0; at < JOINT_FLOATS; at++)
          data[(frame * joints.length + index) * JOINT_FLOATS + at] = elements[at]
      }
      frame++
    }
    note()
    const spans = new Map<string, Span>()
    const mixer = new AnimationMixer(root.children[0])
    for (const [index, clip] of clips.entries()) {
      const action = mixer.clipAction(clip).play()
      spans.set(clip.name, { first: frame, span: steps[index], seconds: clip.duration })
      for (let step = 0; step <= steps[index]; step++) {
        action.time = (clip.duration * step) / steps[index]
        mixer.update(0)
        note()
      }
      action.stop()
    }
    const texture = new DataTexture(data, JOINTS_PER_ROW * 3, rows, RGBAFormat, FloatType)
    texture.needsUpdate = true
    return { bones: { texture, joints: joints.length }, clips: spans, reach }
  }

  private jointOf(node: Object3D, offset: Matrix4): number {
    const known = this.joints.findIndex((joint) => joint.node === node && joint.offset.equals(offset))
    return known >= 0 ? known : this.joints.push({ node, offset, box: new Box3() }) - 1
  }

  private bind(vertices: BufferGeometry, indices: Float32Array, weights: Float32Array): void {
    const { position } = vertices.attributes
    indices.forEach((joint, at) => {
      if (weights[at] > 0) this.joints[joint].box.expandByPoint(point.fromBufferAttribute(position, at >> 2))
    })
    vertices
      .deleteAttribute('skinIndex')
      .deleteAttribute('skinWeight')
      .setAttribute('jointIndex', new BufferAttribute(indices, 4))
      .setAttribute('jointWeight', new BufferAttribute(weights, 4))
  }
}
