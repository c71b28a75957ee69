import { type AnyComponent, type Entity, MurmuraError, Position, Rotation, Velocity } from '@murmura/ecs-core'
import type { NumberArray } from '@murmura/ecs-core/base'
import { checkNumber, newPoint } from '@murmura/ecs-core/base'
import type { Kit } from '@murmura/ecs-core/kit'
import { AngularVelocity, Body, Character, Collider } from '../components.ts'
import { isSurface } from '../shapes/geometry.ts'
import { LARGEST, lengthOf, quaternion } from '../vectors.ts'
import type { Bridge } from './bridge.ts'

/** Rapier slows anything faster down to this many metres a second. */
const TOP_SPEED = 400
/** Room for the rounding of a top speed that was read back and is written again, turned. */
const ROUNDING = 1.00001
const DYNAMIC_TYPE = Body.fields.type.code('dynamic')

type Range = readonly [min: number, max: number]
export const ANY: Range = [-LARGEST, LARGEST]
export const NOT_NEGATIVE: Range = [0, LARGEST]
const AXES = { x: ANY, y: ANY, z: ANY }

/** The ranges that some fields of a component must keep to. */
export class Ranges {
  private readonly rules: readonly { field: string; data: NumberArray; items: number; min: number; max: number }[]
  private readonly kit: Kit

  constructor(kit: Kit, owner: AnyComponent, ranges: Record<string, Range>) {
    const { byName } = kit.members(owner).columns
    this.kit = kit
    this.rules = Object.entries(ranges).map(([name, [min, max]]) => {
      return { field: `${owner.name}.${name}`, data: byName[name].data, items: byName[name].field.length, min, max }
    })
  }

  check(id: Entity): void {
    for (const { field, data, items, min, max } of this.rules) {
      for (let at = id * items; at < (id + 1) * items; at++) {
        if (data[at] >= min && data[at] <= max) continue
        const place = `${field} of ${this.kit.label(id)}`
        checkNumber(place, data[at])
        checkNumber(place, data[at], data[at] < min ? { min } : { max })
      }
    }
  }
}

/** Refuses, in the entity's name, the values that Rapier would choke on or silently misread. */
export class Checks {
  readonly character: Ranges
  private readonly poseRanges: readonly Ranges[]
  private readonly motionRanges: readonly Ranges[]
  private readonly bodyRanges: Ranges
  private readonly colliderRanges: Ranges
  private readonly turn = quaternion()
  private readonly vector = newPoint()
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    const { kit } = bridge
    this.bridge = bridge
    this.poseRanges = [new Ranges(kit, Position, AXES), new Ranges(kit, Rotation, { ...AXES, w: ANY })]
    this.motionRanges = [new Ranges(kit, Velocity, AXES), new Ranges(kit, AngularVelocity, AXES)]
    this.bodyRanges = new Ranges(kit, Body, {
      type: [0, 2],
      mass: NOT_NEGATIVE,
      gravityScale: ANY,
      linearDamping: NOT_NEGATIVE,
      angularDamping: NOT_NEGATIVE,
    })
    this.colliderRanges = new Ranges(kit, Collider, {
      density: [1e-6, LARGEST],
      friction: NOT_NEGATIVE,
      restitution: NOT_NEGATIVE,
    })
    this.character = new Ranges(kit, Character, {
      jumpSpeed: NOT_NEGATIVE,
      maxSlope: [0, 1.571],
      stepHeight: NOT_NEGATIVE,
    })
  }

  pose(id: Entity): void {
    for (const ranges of this.poseRanges) ranges.check(id)
    if (!Number.isNaN(this.bridge.rotation.readRotation(id, this.turn).w)) return
    throw new MurmuraError(`Rotation of ${this.bridge.kit.label(id)} is all zeros. Unturned, its w is 1.`)
  }

  motion(id: Entity): void {
    for (const ranges of this.motionRanges) ranges.check(id)
    const { tables, velocity, kit } = this.bridge
    const speed = lengthOf(velocity.read(id, this.vector))
    if (speed <= TOP_SPEED * ROUNDING || !this.isDynamic(id)) return
    // An impulse can leave a body too fast until the next step, which is not the fault of this write.
    if (tables.link.has(id) && speed <= lengthOf(velocity.readKnown(id, this.vector))) return
    throw new MurmuraError(
      `Velocity of ${kit.label(id)} is above the ${TOP_SPEED} m/s that a body can reach. Use a ray or a bullet.`,
    )
  }

  settings(id: Entity): void {
    const { tables, colliders, kit, forms, layers } = this.bridge
    if (tables.body.has(id)) this.bodyRanges.check(id)
    if (tables.character.has(id)) this.character.check(id)
    if (!tables.collider.has(id)) return
    const place = `Collider of ${kit.label(id)}`
    this.colliderRanges.check(id)
    layers.maskOf(kit.world.text(colliders.layers[id]), place)
    layers.maskOf(kit.world.text(colliders.collidesWith[id]), place)
    const { geometry } = forms.of(kit.world.text(colliders.shape[id]), place)
    if (isSurface(geometry) && (this.isDynamic(id) || tables.character.has(id))) {
      throw new MurmuraError(
        `${place}: a ${geometry.kind} has no inside, so physics cannot move it. Use a hull, or a compound of hulls.`,
      )
    }
  }

  /** Everything about an entity that is being spawned or added to. */
  newcomer(id: Entity): void {
    this.pose(id)
    this.settings(id)
    if (this.bridge.tables.body.has(id)) this.motion(id)
  }

  private isDynamic(id: Entity): boolean {
    const { tables, bodies } = this.bridge
    return tables.body.has(id) && bodies.type[id] === DYNAMIC_TYPE && !tables.character.has(id)
  }
}
