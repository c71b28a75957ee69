import type { Entity } from '@murmura/ecs-core'
import { newPoint } from '@murmura/ecs-core/base'
import type { KitEvents, Members } from '@murmura/ecs-core/kit'
import { ID_SPAN } from '@murmura/ecs-core/kit'
import { ContactEnter, ContactExit, TriggerEnter, TriggerExit } from '../events.ts'
import type { RapierManifold } from '../rapier.ts'
import { advance, copy, ORIGIN } from '../vectors.ts'
import type { Bridge } from './bridge.ts'
import { Link, Reshaped } from './link.ts'

type TriggerChannel = KitEvents<typeof TriggerEnter.fields>

const FEW_CONTACTS = 32

const pairOf = (a: Entity, b: Entity): number => Math.min(a, b) * ID_SPAN + Math.max(a, b)

/** Keeps who touches whom, and turns changes of that into events in the order of the entities' ids. */
export class Contacts {
  private readonly entered: KitEvents<typeof ContactEnter.fields>
  private readonly exited: KitEvents<typeof ContactExit.fields>
  private readonly triggerEntered: TriggerChannel
  private readonly triggerExited: TriggerChannel
  /** What Rapier reported, as pairs of ids packed in one number: 1 for each start and -1 for each stop. */
  private readonly reports = new Map<number, number>()
  private readonly reshaped: Members
  private readonly doubted: Entity[] = []
  private readonly point = newPoint()
  private readonly normal = newPoint()
  private readonly scratch = newPoint()
  private pointCount = 0
  private impulse = 0
  private strongest = 0
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    this.bridge = bridge
    this.reshaped = bridge.kit.members(Reshaped)
    bridge.world.onRemove(Link, (id) => this.reshaped.unmark(id))
    bridge.kit.onRebuild(() => {
      this.doubted.length = 0
      for (const id of bridge.kit.query(Reshaped).idsInPlace()) this.doubted.push(id)
    })
    this.entered = bridge.kit.events(ContactEnter)
    this.exited = bridge.kit.events(ContactExit)
    this.triggerEntered = bridge.kit.events(TriggerEnter)
    this.triggerExited = bridge.kit.events(TriggerExit)
  }

  /** Takes the step's reports. */
  collect(): void {
    const { reports, bridge } = this
    if (this.doubted.length > 0) this.endDoubted()
    bridge.simulation.events.drainCollisionEvents(this.note)
    if (reports.size === 0) return
    try {
      for (const pair of Float64Array.from(reports.keys()).sort()) {
        const a = Math.floor(pair / ID_SPAN)
        const b = pair - a * ID_SPAN
        const change = reports.get(pair) as number
        const wasTouching = this.touches(a, b)
        // A start and a stop in one step are a brief touch, or for those who were touching, a brief gap.
        if (!wasTouching && change >= 0) this.enter(a, b)
        if (change < 0 ? wasTouching : change === 0 && !wasTouching) this.exit(a, b)
      }
    } finally {
      reports.clear()
    }
  }

  /** Notes that two colliders met at some time in this step. It counts only if Rapier knows nothing of that. */
  brush(a: Entity, b: Entity): void {
    const pair = pairOf(a, b)
    if (!this.reports.has(pair)) this.reports.set(pair, 0)
  }

  /** Has the contacts of a collider that is being replaced end at the next step, unless they start again in it. */
  doubt(id: Entity): void {
    this.reshaped.mark(id)
    this.doubted.push(id)
  }

  /** Ends all the contacts of a collider that is about to go. */
  release(id: Entity): void {
    if (this.bridge.links.touching.length(id) === 0) return
    for (const other of this.touching(id)) this.exit(Math.min(id, other), Math.max(id, other))
  }

  /** Who touches an entity, in ascending order. */
  touching(id: Entity): Entity[] {
    return Array.from(this.bridge.links.touching.view(id), (ref) => ref % ID_SPAN).sort((left, right) => left - right)
  }

  /** Writes the same to the start of an array, and returns how many there are. */
  list(id: Entity, found: Entity[]): number {
    const { touching } = this.bridge.links
    const count = touching.length(id)
    // Sorting by insertion allocates nothing, but is slow for the many contacts of a floor.
    const sorted = count > FEW_CONTACTS ? this.touching(id) : undefined
    for (let index = 0; index < count; index++) {
      const other = sorted?.[index] ?? touching.at(id, index) % ID_SPAN
      let at = index
      for (; at > 0 && found[at - 1] > other; at--) found[at] = found[at - 1]
      found[at] = other
    }
    return count
  }

  private readonly note = (first: number, second: number, started: boolean): void => {
    const a = this.bridge.colliderOwners.of(first)
    const b = this.bridge.colliderOwners.of(second)
    if (a === 0 || b === 0) return
    const pair = pairOf(a, b)
    this.reports.set(pair, (this.reports.get(pair) ?? 0) + (started ? 1 : -1))
  }

  private endDoubted(): void {
    for (const id of this.doubted) {
      if (!this.reshaped.has(id)) continue
      this.reshaped.unmark(id)
      for (const other of this.touching(id)) this.reports.set(pairOf(id, other), -1)
    }
    this.doubted.length = 0
  }

  private touches(a: Entity, b: Entity): boolean {
    const { touching } = this.bridge.links
    return (touching.length(a) < touching.length(b) ? this.indexIn(a, b) : this.indexIn(b, a)) >= 0
  }

  private indexIn(id: Entity, other: Entity): number {
    const { touching } = this.bridge.links
    const ref = this.bridge.kit.entities.ref(other)
    let index = touching.length(id) - 1
    if (index > FEW_CONTACTS) return touching.view(id).indexOf(ref)
    while (index >= 0 && touching.at(id, index) !== ref) index--
    return index
  }

  private forget(id: Entity, other: Entity): void {
    const { touching } = this.bridge.links
    touching.put(id, this.indexIn(id, other), touching.at(id, touching.length(id) - 1))
    touching.pop(id)
  }

  private enter(a: Entity, b: Entity): void {
    const { bridge, point, normal } = this
    const { links, kit } = bridge
    if (bridge.belongsTo(a, b) || bridge.belongsTo(b, a)) return
    links.touching.push(a, kit.entities.ref(b))
    links.touching.push(b, kit.entities.ref(a))
    if (this.reportTriggers(this.triggerEntered, a, b)) return
    this.measure(a, b)
    const { columns } = this.entered
    const row = this.entered.extend(1)
    columns.a[row] = kit.entities.ref(a)
    columns.b[row] = kit.entities.ref(b)
    columns.x[row] = point.x
    columns.y[row] = point.y
    columns.z[row] = point.z
    columns.normalX[row] = normal.x
    columns.normalY[row] = normal.y
    columns.normalZ[row] = normal.z
    columns.impulse[row] = this.impulse
  }

  private exit(a: Entity, b: Entity): void {
    if (!this.touches(a, b)) return
    this.forget(a, b)
    this.forget(b, a)
    if (this.reportTriggers(this.triggerExited, a, b)) return
    const row = this.exited.extend(1)
    this.exited.columns.a[row] = this.bridge.kit.entities.ref(a)
    this.exited.columns.b[row] = this.bridge.kit.entities.ref(b)
  }

  /** Returns whether either is a trigger. */
  private reportTriggers(channel: TriggerChannel, a: Entity, b: Entity): boolean {
    const { isTrigger } = this.bridge.links
    if (isTrigger[a]) this.reportTrigger(channel, a, b)
    if (isTrigger[b]) this.reportTrigger(channel, b, a)
    return isTrigger[a] + isTrigger[b] > 0
  }

  private reportTrigger(channel: TriggerChannel, trigger: Entity, other: Entity): void {
    const row = channel.extend(1)
    channel.columns.trigger[row] = this.bridge.kit.entities.ref(trigger)
    channel.columns.other[row] = this.bridge.kit.entities.ref(other)
  }

  /** Finds the middle of a contact's points, its total impulse, and the normal where it is strongest. */
  private measure(a: Entity, b: Entity): void {
    const { links, simulation, position } = this.bridge
    const { narrowPhase, bodies } = simulation.world
    copy(this.point, ORIGIN)
    copy(this.normal, ORIGIN)
    this.pointCount = 0
    this.impulse = 0
    this.strongest = -1
    narrowPhase.contactPair(links.collider[a], links.collider[b], bodies, this.addManifold)
    if (this.pointCount > 0) advance(this.point, ORIGIN, this.point, 1 / this.pointCount)
    else position.read(b, this.point)
  }

  private readonly addManifold = (manifold: RapierManifold, flipped: boolean): void => {
    const { point, normal, scratch } = this
    const points = manifold.numSolverContacts()
    if (points === 0) return
    for (let index = 0; index < points; index++) {
      manifold.solverContactPoint(index, scratch)
      advance(point, point, scratch, 1)
    }
    let impulse = 0
    for (let index = manifold.numContacts() - 1; index >= 0; index--) impulse += manifold.contactImpulse(index)
    this.pointCount += points
    this.impulse += impulse
    if (impulse <= this.strongest) return
    this.strongest = impulse
    advance(normal, ORIGIN, manifold.normal(scratch), flipped ? -1 : 1)
  }
}
