import { activeCamera, Camera, type Entity, MurmuraError, type World } from '@murmura/ecs-core'
import { checkOptions, show, suggest } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import {
  Group,
  MathUtils,
  type Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  Raycaster,
  type Camera as ThreeCamera,
  Vector2,
  Vector3,
} from 'three'
import type { Bar } from './bars.ts'
import { Batches } from './batches.ts'
import { Followers } from './followers.ts'
import { Instances } from './instances.ts'
import { LayerDrawing } from './layer-drawing.ts'
import { copyPose, pickAlong } from './poses.ts'
import type { Shading } from './shading.ts'
import type { ViewShape } from './shapes.ts'

/** Options of `createView`. */
export interface ViewOptions {
  /** Shapes that a `Look` may name, besides or instead of the built-in ones. */
  readonly shapes?: Readonly<Record<string, ViewShape>>
  /** Bars over entities, such as for health. */
  readonly bars?: readonly Bar[]
}

/** A world as three.js objects. It only reads the world. */
export interface View {
  readonly world: World
  /** Add this to your scene. */
  readonly object: Object3D
  /**
   * Brings the objects up to date. Call it on each frame, after `world.advance`. Given the camera that is about to
   * draw, it leaves out what that cannot see, and chooses levels of detail.
   */
  update(camera?: ThreeCamera): void
  /** A three.js camera placed and set like the world's active `Camera` entity, if it has one. */
  camera(aspect: number): ThreeCamera | undefined
  /**
   * Makes any object, such as a glTF model, take an entity's pose. It is invisible while the entity is `Hidden` or gone,
   * and is added to `object` unless it has a parent. Returns the function that lets go of it.
   */
  follow(entity: Entity, object: Object3D): () => void
  /** Turns one of `world.debugLayers` on or off. */
  showLayer(name: string, shown?: boolean): void
  /** Whether a debug layer is on. */
  showsLayer(name: string): boolean
  /** The drawn or followed entity at a point of the picture, from (0, 0) at the top left to (1, 1). */
  pick(camera: ThreeCamera, x: number, y: number): Entity | undefined
  /** All the entities at that point, from front to back. */
  pickAll(camera: ThreeCamera, x: number, y: number): Entity[]
  /** Frees the GPU's copies and leaves the scene. Disposing the world does this too. */
  dispose(): void
}

/** The tiniest entity can be picked within this part of the picture's height. */
const PICK_TOLERANCE = 0.012

export class WorldView implements View {
  /** How many entities the last update drew. */
  drawn = 0
  readonly world: World
  readonly object = new Group()
  private readonly instances: Instances
  private readonly batches: Batches
  private readonly followers: Followers
  private readonly layerChoices = new Map<string, boolean>()
  private readonly drawing = new LayerDrawing()
  private readonly perspective = new PerspectiveCamera()
  private readonly orthographic = new OrthographicCamera()
  private readonly stops: (() => void)[]
  private layersDrawnAt = -1

  constructor(world: World, options: ViewOptions, shading: Shading) {
    checkOptions('createView', options, ['shapes', 'bars'])
    const kit = kitOf(world)
    this.world = world
    this.instances = new Instances(kit)
    this.batches = new Batches(this.instances, this.object, shading, options.shapes ?? {}, options.bars ?? [])
    this.followers = new Followers(this.instances)
    this.object.add(this.drawing.object)
    const { positions, rotations } = this.instances
    this.stops = [positions, rotations].flatMap((history) => [
      kit.beforeTick(() => history.remember()),
      world.onRestore(() => history.forget()),
    ])
    this.stops.push(
      world.onRestore(() => this.followers.question()),
      world.onDispose(() => this.dispose()),
    )
  }

  update(camera?: ThreeCamera): void {
    const { instances, world } = this
    instances.refresh()
    // A frame loop may pass its own argument on.
    this.drawn = this.batches.update(camera?.isCamera ? camera : undefined)
    this.followers.place()
    // A paused world may be edited at any moment; a running one changes with its ticks.
    const moment = instances.kit.clock.runs
    if (moment === this.layersDrawnAt && !world.paused) return
    this.layersDrawnAt = moment
    this.drawing.draw(world.debugLayers.filter(({ name }) => this.showsLayer(name)))
  }

  camera(aspect: number): ThreeCamera | undefined {
    const entity = activeCamera(this.world)
    if (entity === undefined) return undefined
    const { projection, fieldOfView, height, near, far } = this.world.get(entity, Camera)
    const half = height / 2
    const camera =
      projection === 'perspective'
        ? Object.assign(this.perspective, { near, far, aspect, fov: MathUtils.radToDeg(fieldOfView) })
        : Object.assign(this.orthographic, {
            near,
            far,
            left: -half * aspect,
            right: half * aspect,
            top: half,
            bottom: -half,
          })
    copyPose(this.instances, entity, camera)
    camera.updateProjectionMatrix()
    camera.updateMatrixWorld()
    return camera
  }

  follow(entity: Entity, object: Object3D): () => void {
    if (!object?.isObject3D)
      throw new MurmuraError(`view.follow needs a three.js object, such as gltf.scene, but got ${show(object)}.`)
    this.instances.kit.entities.checkAlive('view.follow', entity)
    this.followers.add(entity, object)
    if (object.parent === null) this.object.add(object)
    return () => {
      this.followers.delete(object)
      this.object.remove(object)
    }
  }

  showLayer(name: string, shown = true): void {
    const names = this.world.debugLayers.map((layer) => layer.name)
    if (!names.includes(name))
      throw new MurmuraError(`This world has no debug layer ${show(name)}. ${suggest(String(name), names)}`)
    this.layerChoices.set(name, shown)
    this.layersDrawnAt = -1
  }

  showsLayer(name: string): boolean {
    return this.layerChoices.get(name) ?? this.world.debugLayers.some((layer) => layer.name === name && layer.shown)
  }

  pick(camera: ThreeCamera, x: number, y: number): Entity | undefined {
    return this.pickAll(camera, x, y)[0]
  }

  pickAll(camera: ThreeCamera, x: number, y: number): Entity[] {
    const caster = new Raycaster()
    caster.setFromCamera(new Vector2(x * 2 - 1, 1 - y * 2), camera)
    const { matrixWorld } = this.object
    const ray = caster.ray.clone().applyMatrix4(matrixWorld.clone().invert())
    const spanned = (2 * PICK_TOLERANCE) / camera.projectionMatrix.elements[5]
    const tiniest = (distance: number): number => ('isPerspectiveCamera' in camera ? distance * spanned : spanned)
    const drawn = pickAlong(this.instances, this.batches, ray, tiniest).map(({ entity, distance }) => ({
      entity,
      distance: ray.at(distance, new Vector3()).applyMatrix4(matrixWorld).distanceTo(caster.ray.origin),
    }))
    // Rounding must not reorder sprites that lie in one plane.
    const hits = [...drawn, ...this.followers.pick(caster)].sort(
      (a, b) => Math.fround(a.distance) - Math.fround(b.distance),
    )
    return [...new Set(hits.map(({ entity }) => entity))]
  }

  dispose(): void {
    for (const stop of this.stops.splice(0)) stop()
    this.batches.dispose()
    this.drawing.dispose()
    this.followers.clear()
    this.object.clear().removeFromParent()
  }
}
