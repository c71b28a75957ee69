// Runs in a browser: draws a view and plain three.js objects with one renderer, and compares the pixels.
import type { World } from 'murmura'
import { createView, type View, type ViewOptions } from 'murmura/render'
import { createView as createNodeView } from 'murmura/render/webgpu'
import {
  AmbientLight,
  type Camera,
  Color,
  DirectionalLight,
  Group,
  type Material,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  WebGLRenderer,
} from 'three'
import { WebGPURenderer } from 'three/webgpu'
import type { Backend, Comparison } from './verdict.ts'

const SIDE = 128
/** Of 255, in any channel. */
const TOLERANCE = 12

/** The same things twice: as entities, and as plain objects. */
export interface Subject {
  readonly world: World
  readonly options: ViewOptions
  readonly plain: readonly Object3D[]
  readonly camera?: Camera
  readonly override?: Material
  /** Changes something after both have been drawn once. */
  edit?(): void
}

function differences(left: Uint8ClampedArray, right: Uint8ClampedArray): number {
  let count = 0
  for (let at = 0; at < left.length; at += 4)
    if ([0, 1, 2].some((channel) => Math.abs(left[at + channel] - right[at + channel]) > TOLERANCE)) count++
  return count
}

/** A lit floor that takes shadows, seen from the front and above. */
export class Easel {
  readonly usesNodes: boolean
  private readonly renderer: WebGLRenderer | WebGPURenderer
  private readonly scene = new Scene()
  private readonly camera = new PerspectiveCamera(35, 1, 0.5, 50)
  private readonly paper = new OffscreenCanvas(2 * SIDE, SIDE).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D

  static async create(backend: Backend): Promise<Easel> {
    if (backend === 'WebGLRenderer') return new Easel(new WebGLRenderer())
    const renderer = await new WebGPURenderer({ forceWebGL: backend !== 'WebGPU' }).init()
    if (backend === 'WebGPU' && !('isWebGPUBackend' in renderer.backend)) throw new Error('There is no WebGPU.')
    return new Easel(renderer)
  }

  private constructor(renderer: WebGLRenderer | WebGPURenderer) {
    this.renderer = renderer
    this.usesNodes = renderer instanceof WebGPURenderer
    renderer.setSize(SIDE, SIDE)
    renderer.shadowMap.enabled = true
    const sun = Object.assign(new DirectionalLight(0xffffff, 2.5), { castShadow: true })
    sun.position.set(-4, 6, 4)
    sun.shadow.mapSize.setScalar(256)
    const floor = new Mesh(
      new PlaneGeometry(12, 12).rotateX(-Math.PI / 2),
      new MeshLambertMaterial({ color: 0x808890 }),
    )
    this.scene.add(sun, new AmbientLight(0xffffff, 0.5), Object.assign(floor, { receiveShadow: true }))
    this.scene.background = new Color(0x102030)
    this.camera.position.set(0, 3.5, 6.5)
    this.camera.lookAt(0, 0.8, 0)
  }

  async compare({ world, options, plain, camera = this.camera, override, edit }: Subject): Promise<Comparison> {
    const hash = world.hash()
    const view: View = (this.usesNodes ? createNodeView : createView)(world, options)
    const theirs = new Group().add(...plain)
    const draw = async (object: Object3D, left: number): Promise<Uint8ClampedArray> => {
      // WebGPURenderer draws shadows and poses skeletons once in a frame.
      await new Promise(requestAnimationFrame)
      view.update(camera)
      this.scene.overrideMaterial = override ?? null
      this.renderer.render(this.scene.add(object), camera)
      this.scene.remove(object)
      this.paper.drawImage(this.renderer.domElement, left, 0)
      return this.paper.getImageData(left, 0, SIDE, SIDE).data
    }
    if (edit) {
      await draw(view.object, 0)
      await draw(theirs, SIDE)
      edit()
    }
    const [empty, drawn, wanted] = [await draw(new Group(), 0), await draw(view.object, 0), await draw(theirs, SIDE)]
    const keptHash = world.hash() === hash
    world.dispose()
    const picture = [...new Uint8Array(await (await this.paper.canvas.convertToBlob()).arrayBuffer())]
    return { covered: differences(empty, wanted), differing: differences(drawn, wanted), keptHash, picture }
  }
}
