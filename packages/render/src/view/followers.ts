import { type AnyComponent, type Entity, type EntityRef, Hidden, Scale, type World } from '@murmura/ecs-core'
import { type Column, kitOf } from '@murmura/ecs-core/kit'
import type { Object3D, Raycaster } from 'three'
import type { Instances } from './instances.ts'
import { copyPose, type Hit } from './poses.ts'

const CHANGEABLE = ['f32', 'f64', 'entity']

/**
 * An entity, known by more than its ref. A rollback hands out the same refs again, perhaps to other entities, so after
 * one the holder of the ref must show the traits that the entity has had for as long as it has been watched.
 */
class Identity {
  private readonly world: World
  private readonly ref: EntityRef
  private components: AnyComponent[]
  /** Names, teams and the like. */
  private values: { readonly column: Column; readonly value: unknown }[]
  private isInDoubt = false

  constructor(world: World, entity: Entity) {
    this.world = world
    this.ref = world.ref(entity)
    const components = world.componentsOf(entity).filter(({ kind }) => !kind.endsWith('flag'))
    this.components = components
    this.values = components
      .filter(({ kind }) => kind === 'component')
      .flatMap((component) => kitOf(world).members(component).columns.all)
      .filter(({ field }) => field.shape === 'single' && !CHANGEABLE.includes(field.type))
      .map((column) => ({ column, value: column.read(entity) }))
  }

  /** Call after a restore. An entity that was alive at that point is not spawned again, and needs no proof. */
  question(): void {
    const entity = this.world.resolve(this.ref)
    this.isInDoubt ||= entity === undefined || !this.hasComponents(entity)
  }

  find(): Entity | undefined {
    const { world } = this
    const entity = world.resolve(this.ref)
    if (entity === undefined) return undefined
    if (!(this.hasComponents(entity) && this.values.every(({ column, value }) => column.read(entity) === value))) {
      if (this.isInDoubt) return undefined
      this.components = this.components.filter((component) => world.has(entity, component))
      this.values = this.values.filter(({ column, value }) => column.read(entity) === value)
    }
    this.isInDoubt = false
    return entity
  }

  private hasComponents(entity: Entity): boolean {
    return this.components.every((component) => this.world.has(entity, component))
  }
}

function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && isShown(object.parent))
}

/** Objects that take the poses of entities. */
export class Followers {
  private readonly identities = new Map<Object3D, Identity>()
  private readonly instances: Instances

  constructor(instances: Instances) {
    this.instances = instances
  }

  add(entity: Entity, object: Object3D): void {
    this.identities.set(object, new Identity(this.instances.kit.world, entity))
  }

  delete(object: Object3D): void {
    this.identities.delete(object)
  }

  clear(): void {
    this.identities.clear()
  }

  /** Call after a restore. */
  question(): void {
    for (const identity of this.identities.values()) identity.question()
  }

  place(): void {
    const { world } = this.instances.kit
    for (const [object, identity] of this.identities) {
      const entity = identity.find()
      object.visible = entity !== undefined && !world.has(entity, Hidden)
      if (entity === undefined) continue
      copyPose(this.instances, entity, object)
      if (world.has(entity, Scale)) object.scale.copy(world.get(entity, Scale))
    }
  }

  /** The entities of the objects on a ray. */
  pick(caster: Raycaster): Hit[] {
    const hits: Hit[] = []
    for (const [object, identity] of this.identities) {
      const entity = identity.find()
      if (entity === undefined || !object.visible) continue
      object.updateWorldMatrix(true, false)
      object.updateMatrixWorld()
      // Lines and points count as a metre wide, so helpers would catch every click.
      const hit = caster
        .intersectObject(object)
        .find(({ object: part }) => ('isMesh' in part || 'isSprite' in part) && isShown(part))
      if (hit !== undefined) hits.push({ entity, distance: hit.distance })
    }
    return hits
  }
}
