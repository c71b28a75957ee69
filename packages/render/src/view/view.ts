import {
  activeCamera,
  Camera,
  type Entity,
  type EntityRef,
  Hidden,
  MurmuraError,
  Scale,
  type World,
} from '@murmura/ecs-core'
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
} from 'three'
import { Batch } from './batch.ts'
import { Instances } from './instances.ts'
import { LayerDrawing } from './layer-drawing.ts'
import { copyPose, pickAlong } from './poses.ts'
import { BUILT_IN, type Recipe, recipeOf, type ViewShape } from './shapes.ts'

/** Options of `createView`. */
export interface ViewOptions {
  /** Shapes that a `Look` may name, besides or instead of the built-in ones. */
  readonly shapes?: Readonly<Record<string, ViewShape>>
}

/** A world as three.js objects. It only reads the world. */
export interface View {
  readonly world: World
  /** Add this to your scene. */
  readonly object: Object3D
  /** Brings the objects up to date. Call it on each frame, after `world.advance`. */
  update(): void
  /** A three.js camera placed and set like the world's active `Camera` entity, if it has one. Call it after `update`. */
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
  /** The drawn entity at a point of the picture, from (0, 0) at the top left to (1, 1). */
  pick(camera: ThreeCamera, x: number, y: number): Entity | undefined
  /** Frees the GPU's copies and leaves the scene. Disposing the world does this too. */
  dispose(): void
}

/** The tiniest entity can be picked within this part of the picture's height. */
const PICK_TOLERANCE = 0.012

class WorldView implements View {
  readonly world: World
  readonly object = new Group()
  private readonly instances: Instances
  private readonly recipes: Map<string, Recipe>
  private readonly batches: Batch[] = []
  private readonly followers = new Map<Object3D, EntityRef>()
  private readonly layerChoices = new Map<string, boolean>()
  private readonly drawing = new LayerDrawing()
  private readonly perspective = new PerspectiveCamera()
  private readonly orthographic = new OrthographicCamera()
  private readonly tickFraction = { value: 1 }
  private readonly stops: (() => void)[]
  private layersDrawnAt = -1

  constructor(world: World, { shapes = {} }: ViewOptions) {
    const kit = kitOf(world)
    const own = Object.entries(shapes).map(([name, shape]) => [name, recipeOf(name, shape)] as const)
    this.world = world
    this.recipes = new Map([...Object.entries(BUILT_IN), ...own])
    this.instances = new Instances(kit)
    this.object.add(this.drawing.object)
    const { positions, rotations } = this.instances
    this.stops = [positions, rotations].flatMap((history) => [
      kit.beforeTick(() => history.remember()),
      world.onRestore(() => history.forget()),
    ])
    this.stops.push(world.onDispose(() => this.dispose()))
  }

  update(): void {
    const { instances, batches, world } = this
    this.tickFraction.value = world.paused ? 1 : world.alpha
    instances.refresh()
    while (batches.length + 1 < instances.shapes.length) this.addBatch(batches.length + 1)
    for (const batch of batches) batch.update()
    for (const [object, ref] of this.followers) this.place(object, world.resolve(ref))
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
    copyPose(this.instances, entity, this.tickFraction.value, camera)
    camera.updateProjectionMatrix()
    camera.updateMatrixWorld()
    return camera
  }

  follow(entity: Entity, object: Object3D): () => void {
    if (!object?.isObject3D)
      throw new MurmuraError(`view.follow needs a three.js object, such as gltf.scene, but got ${show(object)}.`)
    this.followers.set(object, this.world.ref(entity))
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
    const caster = new Raycaster()
    caster.setFromCamera(new Vector2(x * 2 - 1, 1 - y * 2), camera)
    const ray = caster.ray.applyMatrix4(this.object.matrixWorld.clone().invert())
    const spanned = (2 * PICK_TOLERANCE) / camera.projectionMatrix.elements[5]
    return pickAlong(
      this.instances,
      ray,
      'isPerspectiveCamera' in camera ? (distance) => distance * spanned : () => spanned,
    )
  }

  dispose(): void {
    for (const stop of this.stops.splice(0)) stop()
    for (const batch of this.batches.splice(0)) batch.dispose()
    this.drawing.dispose()
    this.followers.clear()
    this.object.clear().removeFromParent()
  }

  private addBatch(slot: number): void {
    const name = this.instances.shapes[slot]
    const recipe = this.recipes.get(name)
    if (recipe === undefined) {
      console.warn(
        `murmura: the view has no shape ${show(name)}, and draws a sphere. Add it to "shapes". ${suggest(name, this.recipes.keys())}`,
      )
    }
    const batch = new Batch(this.instances, slot, recipe ?? BUILT_IN.sphere, this.tickFraction)
    // Sprites do not write depth, so those drawn later lie on top: dots and rings over glows.
    batch.mesh.renderOrder = recipe?.sprite === undefined ? 0 : name === 'glow' ? 1 : 2
    this.batches.push(batch)
    this.object.add(batch.mesh)
  }

  private place(object: Object3D, entity: Entity | undefined): void {
    const { world } = this
    object.visible = entity !== undefined && !world.has(entity, Hidden)
    if (entity === undefined) return
    copyPose(this.instances, entity, this.tickFraction.value, object)
    if (world.has(entity, Scale)) object.scale.copy(world.get(entity, Scale))
  }
}

/** Makes a view of a world, to go into a scene and frame loop of your own. `createStage` brings both. */
export function createView(world: World, options: ViewOptions = {}): View {
  checkOptions('createView', options, ['shapes'])
  return new WorldView(world, options)
}
