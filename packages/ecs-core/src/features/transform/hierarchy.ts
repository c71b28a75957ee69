import { component } from '../../api/component.ts'
import type { Entity } from '../../api/definition.ts'
import { type Store, u32 } from '../../api/fields.ts'
import { MurmuraError } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import type { Table } from '../../storage/table.ts'
import { LocalPosition, LocalRotation, LocalScale, Position, Rotation, Scale } from './components.ts'
import { Pose, PoseColumns } from './poses.ts'

/** The links of every entity that has a parent or a child. 0 is none. */
export const Family = component('core.Family', {
  parent: u32(),
  firstChild: u32(),
  lastChild: u32(),
  nextSibling: u32(),
  previousSibling: u32(),
})

/** Parents and children, and the poses of children that follow their parents. */
export class Hierarchy {
  /** Set when the world first meets `Family`. */
  table: Table | undefined = undefined
  private spaces: { world: PoseColumns; local: PoseColumns } | undefined = undefined
  private readonly pose = new Pose()
  private readonly parentPose = new Pose()
  private readonly engine: Engine

  constructor(engine: Engine) {
    this.engine = engine
  }

  private get links(): Store<typeof Family.fields> {
    return (this.table ?? this.engine.tables.of(Family)).columns.store as Store<typeof Family.fields>
  }

  involves(id: Entity): boolean {
    return this.table?.has(id) === true
  }

  parent(id: Entity): Entity {
    return this.involves(id) ? this.links.parent[id] : 0
  }

  firstChild(id: Entity): Entity {
    return this.involves(id) ? this.links.firstChild[id] : 0
  }

  nextSibling(id: Entity): Entity {
    return this.links.nextSibling[id]
  }

  /** The entity after `id` in a walk of `root`'s descendants that takes parents first, or 0 at the end. */
  nextDescendant(id: Entity, root: Entity): Entity {
    if (!this.involves(id)) return 0
    const { firstChild, nextSibling, parent } = this.links
    if (firstChild[id] !== 0) return firstChild[id]
    let at = id
    while (at !== root && nextSibling[at] === 0) at = parent[at]
    return at === root ? 0 : nextSibling[at]
  }

  /** Makes an entity without a parent the last child of another. */
  link(id: Entity, parent: Entity): void {
    const { links } = this
    this.enrol(id)
    this.enrol(parent)
    const last = links.lastChild[parent]
    links.parent[id] = parent
    links.previousSibling[id] = last
    links.lastChild[parent] = id
    if (last === 0) links.firstChild[parent] = id
    else links.nextSibling[last] = id
  }

  /** Cuts all of an entity's links. */
  isolate(id: Entity): void {
    while (this.firstChild(id) !== 0) this.unlink(this.firstChild(id))
    this.unlink(id)
  }

  setParent(id: Entity, parent: Entity | undefined, relative: boolean): void {
    const { entities, world } = this.engine
    entities.checkAlive('world.setParent', id)
    if (parent === undefined) {
      this.unlink(id)
      world.remove(id, LocalPosition, LocalRotation, LocalScale)
      return
    }
    entities.checkAlive('world.setParent', parent)
    for (let ancestor = parent; ancestor !== 0; ancestor = this.firstChild(id) === 0 ? 0 : this.parent(ancestor)) {
      if (ancestor !== id) continue
      throw new MurmuraError(
        `world.setParent: ${this.engine.label(id)} cannot be a child of itself or of its own descendant.`,
      )
    }
    this.unlink(id)
    this.link(id, parent)
    if (world.has(id, Position)) this.follow(id, parent, relative)
  }

  /** Works out the world pose of a child that follows its parent. */
  place(id: Entity): void {
    if (!this.engine.tables.find(LocalPosition)?.has(id)) return
    const { world, local } = this.poseColumns()
    local.read(id, this.pose).leave(world.read(this.links.parent[id], this.parentPose))
    world.write(id, this.pose)
  }

  /** Places all of an entity's descendants. */
  placeDescendants(root: Entity): void {
    for (let id = this.nextDescendant(root, root); id !== 0; id = this.nextDescendant(id, root)) this.place(id)
  }

  /** Places every child in the world. */
  placeAll(): void {
    if (this.table === undefined) return
    const { parent } = this.links
    for (const id of this.engine.queries.of(Family).idsInPlace()) if (parent[id] === 0) this.placeDescendants(id)
  }

  private follow(id: Entity, parent: Entity, relative: boolean): void {
    const { world, local } = this.poseColumns()
    const pose = (relative && local.positions.has(id) ? local : world).read(id, new Pose())
    if (!relative) pose.enter(world.read(parent, this.parentPose))
    const [x, y, z] = pose.position
    this.engine.world.add(id, LocalPosition({ x, y, z }), LocalRotation, LocalScale)
    local.write(id, pose)
    if (!relative) return
    this.place(id)
    this.placeDescendants(id)
  }

  private poseColumns(): { world: PoseColumns; local: PoseColumns } {
    this.spaces ??= {
      world: new PoseColumns(this.engine.tables, Position, Rotation, Scale),
      local: new PoseColumns(this.engine.tables, LocalPosition, LocalRotation, LocalScale),
    }
    return this.spaces
  }

  private enrol(id: Entity): void {
    const table = this.table as Table
    if (table.has(id)) return
    table.mark(id)
    table.defaults.press(id)
  }

  private unlink(id: Entity): void {
    const parent = this.parent(id)
    if (parent === 0) return
    const { links } = this
    const previous = links.previousSibling[id]
    const next = links.nextSibling[id]
    if (previous === 0) links.firstChild[parent] = next
    else links.nextSibling[previous] = next
    if (next === 0) links.lastChild[parent] = previous
    else links.previousSibling[next] = previous
    links.parent[id] = 0
    links.previousSibling[id] = 0
    links.nextSibling[id] = 0
    if (links.firstChild[id] === 0) this.table?.unmark(id)
    if (links.firstChild[parent] === 0 && links.parent[parent] === 0) this.table?.unmark(parent)
  }
}
