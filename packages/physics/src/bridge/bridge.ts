import {
  type AnyComponent,
  type Entity,
  LocalPosition,
  Position,
  Rotation,
  type Store,
  Teleported,
  type Vector,
  Velocity,
  type World,
} from '@murmura/ecs-core'
import { type Kit, kitOf, type Members } from '@murmura/ecs-core/kit'
import { AngularVelocity, Awake, Body, Character, Collider, Frozen, Suspended } from '../components.ts'
import type { Layers } from '../layers.ts'
import type { Rapier, RapierBody, RapierCollider } from '../rapier.ts'
import { type Form, Forms } from '../shapes/forms.ts'
import type { Simulation } from '../simulation.ts'
import { FreshColliders } from './fresh.ts'
import { copyName, Forced, Fresh, Gliding, Link, NONE, Stale } from './link.ts'
import { Track } from './tracks.ts'

const TABLES = {
  link: Link,
  body: Body,
  collider: Collider,
  character: Character,
  frozen: Frozen,
  suspended: Suspended,
  awake: Awake,
  stale: Stale,
  fresh: Fresh,
  gliding: Gliding,
  forced: Forced,
  teleported: Teleported,
  child: LocalPosition,
} satisfies Record<string, AnyComponent>

const handleBits = new Float64Array(1)
const handleWords = new Uint32Array(handleBits.buffer)

/** The low half of a handle is its slot, which Rapier reuses; the high half is its generation. */
function slotOf(handle: number): number {
  handleBits[0] = handle
  return handleWords[0]
}

/** Finds entities by their whole handles, which Rapier's own look-ups do not. */
class Owners {
  private readonly bySlot: Entity[] = []
  private readonly handles: Float64Array
  private readonly links: Members

  constructor(links: Members, handles: Float64Array) {
    this.links = links
    this.handles = handles
  }

  note(id: Entity): void {
    if (this.handles[id] === NONE) return
    const slot = slotOf(this.handles[id])
    while (this.bySlot.length <= slot) this.bySlot.push(0)
    this.bySlot[slot] = id
  }

  /** The entity, or 0 if the handle is no longer anyone's. */
  of(handle: number): Entity {
    const id = this.bySlot[slotOf(handle)] ?? 0
    return this.handles[id] === handle && this.links.has(id) ? id : 0
  }
}

/** What all parts of the package share in one world. */
export class Bridge {
  readonly world: World
  readonly kit: Kit
  readonly rapier: Rapier
  readonly simulation: Simulation
  readonly layers: Layers
  readonly forms: Forms
  readonly gravity: Vector
  readonly tables: Readonly<Record<keyof typeof TABLES, Members>>
  readonly links: Store<typeof Link.fields>
  readonly bodies: Store<typeof Body.fields>
  readonly colliders: Store<typeof Collider.fields>
  readonly position: Track
  readonly rotation: Track
  readonly velocity: Track
  readonly spin: Track
  readonly bodyOwners: Owners
  readonly colliderOwners: Owners
  readonly fresh: FreshColliders
  /** How many colliders are triggers. */
  triggers = 0
  private readonly knownShapes: Uint32Array

  constructor(world: World, simulation: Simulation, layers: Layers, gravity: Vector) {
    this.world = world
    this.kit = kitOf(world)
    this.rapier = simulation.rapier
    this.simulation = simulation
    this.layers = layers
    this.forms = new Forms(this.rapier)
    this.gravity = world.local({ ...gravity })
    const tables = Object.entries(TABLES).map(([name, each]) => [name, this.kit.members(each)])
    this.tables = Object.fromEntries(tables)
    this.links = world.store(Link)
    this.bodies = world.store(Body)
    this.colliders = world.store(Collider)
    this.knownShapes = this.tables.link.columns.store[copyName(Collider, 'shape')] as Uint32Array
    this.position = new Track(world, Position)
    this.rotation = new Track(world, Rotation)
    this.velocity = new Track(world, Velocity)
    this.spin = new Track(world, AngularVelocity)
    this.fresh = new FreshColliders(this.tables.fresh, this.position, (id) => this.formOf(id).reach)
    this.bodyOwners = new Owners(this.tables.link, this.links.body)
    this.colliderOwners = new Owners(this.tables.link, this.links.collider)
    this.kit.onRebuild(() => this.reindex())
  }

  bodyOf(id: Entity): RapierBody {
    return this.simulation.world.getRigidBody(this.links.body[id])
  }

  colliderOf(id: Entity): RapierCollider {
    return this.simulation.world.getCollider(this.links.collider[id])
  }

  /** The handle of the body of an entity that may be gone or have none. */
  bodyHandleOf(id: Entity | undefined): number {
    return id !== undefined && this.tables.link.has(id) ? this.links.body[id] : NONE
  }

  /** The shape that Rapier has for a collider. */
  formOf(id: Entity): Form {
    return this.forms.of(this.kit.world.text(this.knownShapes[id]))
  }

  /** Whether each of two colliders is on a layer that the other meets. */
  canMeet(id: Entity, other: Entity): boolean {
    const { groups } = this.links
    return ((groups[id] >>> 16) & groups[other]) !== 0 && ((groups[other] >>> 16) & groups[id]) !== 0
  }

  /** Whether an entity is another, or is held by it through any number of parents. */
  belongsTo(id: Entity, owner: Entity): boolean {
    let at: Entity | undefined = id
    while (at !== undefined && at !== owner && this.tables.link.has(at)) {
      at = this.kit.entities.resolve(this.links.holder[at])
    }
    return at === owner
  }

  private reindex(): void {
    this.fresh.reload(this.kit.query(Fresh).idsInPlace())
    this.triggers = 0
    for (const id of this.kit.query(Link).idsInPlace()) {
      this.bodyOwners.note(id)
      this.colliderOwners.note(id)
      if (this.links.collider[id] === NONE) continue
      this.triggers += this.links.isTrigger[id]
      // A loaded world has yet to learn whether it has a vast one.
      this.formOf(id)
    }
  }
}
