import type { Entity } from '../../api/definition.ts'
import { service } from '../../api/service.ts'
import { system } from '../../api/system.ts'
import type { World } from '../../api/world.ts'
import { MurmuraError } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import type { CoreSystem } from '../../runtime/schedule.ts'
import type { Hierarchy } from '../../storage/hierarchy.ts'
import { Family } from '../../storage/hierarchy.ts'
import { LocalPosition, LocalRotation, LocalScale, Position, Rotation, Scale } from './components.ts'
import { Pose, PoseColumns } from './poses.ts'
import { markTeleportsSwept, Teleported } from './teleports.ts'

/** Works out the poses of children that follow their parents now, rather than in the `collide` phase. */
export interface Placer {
  place(child: Entity): void
  placeDescendants(root: Entity): void
  placeAll(): void
  /** The other way round: sets a child's local pose so that it stays where it has been put. @internal */
  keepPose(child: Entity): void
}

/** The poses of children that follow their parents. */
class Transforms implements Placer {
  private spaces: { world: PoseColumns; local: PoseColumns } | undefined = undefined
  private readonly pose = new Pose()
  private readonly parentPose = new Pose()
  private readonly engine: Engine
  private readonly hierarchy: Hierarchy

  constructor(engine: Engine) {
    this.engine = engine
    this.hierarchy = engine.hierarchy
  }

  setParent(id: Entity, parent: Entity | undefined, relative: boolean): void {
    const { entities, world, hierarchy } = this.engine
    entities.checkAlive('world.setParent', id)
    if (parent === undefined) {
      hierarchy.unlink(id)
      world.remove(id, LocalPosition, LocalRotation, LocalScale)
      return
    }
    entities.checkAlive('world.setParent', parent)
    for (
      let ancestor = parent;
      ancestor !== 0;
      ancestor = hierarchy.firstChild(id) === 0 ? 0 : hierarchy.parent(ancestor)
    ) {
      if (ancestor !== id) continue
      throw new MurmuraError(
        `world.setParent: ${this.engine.label(id)} cannot be a child of itself or of its own descendant.`,
      )
    }
    hierarchy.unlink(id)
    hierarchy.link(id, parent)
    if (world.has(id, Position)) this.follow(id, parent, relative)
  }

  /** Works out the world pose of a child that follows its parent. */
  place(id: Entity): void {
    if (!this.engine.tables.find(LocalPosition)?.has(id)) return
    const { world, local } = this.poseColumns()
    local.read(id, this.pose).leave(world.read(this.hierarchy.parent(id), this.parentPose))
    world.write(id, this.pose)
  }

  /** Places all of an entity's descendants. */
  placeDescendants(root: Entity): void {
    const { hierarchy } = this
    for (let id = hierarchy.nextDescendant(root, root); id !== 0; id = hierarchy.nextDescendant(id, root))
      this.place(id)
  }

  /** Places every child in the world. */
  placeAll(): void {
    if (this.hierarchy.table === undefined) return
    const parent = this.hierarchy.table.columns.store.parent as Uint32Array
    for (const id of this.engine.queries.of(Family).idsInPlace()) if (parent[id] === 0) this.placeDescendants(id)
  }

  keepPose(id: Entity): void {
    const parent = this.hierarchy.parent(id)
    if (parent !== 0 && this.engine.tables.find(LocalPosition)?.has(id)) this.follow(id, parent, false)
  }

  private follow(id: Entity, parent: Entity, relative: boolean): void {
    const { world, local } = this.poseColumns()
    const pose = (relative && local.positions.members.has(id) ? local : world).read(id, new Pose())
    if (!relative) pose.enter(world.read(parent, this.parentPose))
    const [x, y, z] = pose.position
    const [turnX, turnY, turnZ, w] = pose.rotation
    const [scaleX, scaleY, scaleZ] = pose.scale
    const ref = this.engine.entities.ref(id)
    this.engine.world.add(
      id,
      LocalPosition({ x, y, z }),
      LocalRotation({ x: turnX, y: turnY, z: turnZ, w }),
      LocalScale({ x: scaleX, y: scaleY, z: scaleZ }),
    )
    if (!relative || this.engine.entities.resolve(ref) === undefined) return
    this.place(id)
    this.placeDescendants(id)
  }

  private poseColumns(): { world: PoseColumns; local: PoseColumns } {
    this.spaces ??= {
      world: new PoseColumns(this.engine.world, Position, Rotation, Scale),
      local: new PoseColumns(this.engine.world, LocalPosition, LocalRotation, LocalScale),
    }
    return this.spaces
  }
}

/** A world's transforms. */
export const TransformService = service<Transforms>('transforms')

/** Gives a new world its transforms. */
export function installTransforms(engine: Engine): void {
  const transforms = new Transforms(engine)
  engine.world.provide(TransformService, transforms)
  engine.builder.onChild = (id) => transforms.place(id)
}

/** What places the children of a world. */
export function transformsOf(world: World): Placer {
  return world.use(TransformService)
}

/** Settles where everything is, just before anything collides. */
export const placing: CoreSystem = {
  ...system(
    'core.transforms',
    (world) => {
      const engine = engineOf(world)
      const transforms = transformsOf(world)
      return () => {
        transforms.placeAll()
        markTeleportsSwept(engine)
      }
    },
    { phase: 'collide' },
  ),
  hasWork: (tables) => tables.isUsed(Family) || tables.isUsed(Teleported),
}
