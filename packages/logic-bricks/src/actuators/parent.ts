import { bool, component, type Entity, entity, Rotation, string, type World } from '@murmura/ecs-core'
import { newQuaternion, newVector, option, pointOf, readOptions } from '@murmura/ecs-core/base'
import { Body, Collider, Frozen, Suspended } from '@murmura/physics'
import { piecesFor, withoutPieces, withPieces } from '@murmura/physics/internal'
import { quat } from 'gl-matrix'
import { type Actuator, customActuator } from '../brick.ts'
import { posesOf } from '../operations/poses.ts'
import { readTarget, type Target } from '../operations/targets.ts'

/** What parenting has done to a body, so that detaching undoes no more than that. */
const Carried = component('bricks.Carried', { frozen: bool(), ghost: bool() })

/** What a child has added to a compound shape. The pieces go when it is detached or despawned. */
const Merged = component(
  'bricks.Merged',
  { host: entity(), pieces: string() },
  { setup: (world): void => void world.onRemove(Merged, (child): void => unmerge(world, child)) },
)

function unmerge(world: World, child: Entity): void {
  const { host, pieces } = world.get(child, Merged)
  if (host !== undefined && world.has(host, Collider))
    world.set(host, Collider, { shape: withoutPieces(world.get(host, Collider).shape, pieces) })
}

/** Returns whether the host's collider has taken in the child's shape. */
function merge(world: World, child: Entity, host: Entity): boolean {
  if (!world.has(host, Collider)) return false
  const [own, theirs] = [world.get(child, Collider), world.get(host, Collider)]
  if (own.trigger !== theirs.trigger) return false
  const poses = posesOf(world)
  const [place, turn] = [newVector(), newQuaternion()]
  poses.toLocal(place, host, poses.offset(place, host, child))
  const { x, y, z, w } = world.get(host, Rotation)
  quat.multiply(turn, [-x, -y, -z, w], poses.rotation.read(turn, child))
  const rotation = { x: turn[0], y: turn[1], z: turn[2], w: turn[3] }
  const pieces = piecesFor(theirs.shape, own.shape, pointOf(place), rotation)
  if (pieces === '') return false
  world.set(host, Collider, { shape: withPieces(theirs.shape, pieces) })
  world.add(child, Merged({ host, pieces }))
  return true
}

function detach(world: World, owner: Entity): void {
  world.setParent(owner, undefined)
  if (!world.has(owner, Carried)) return
  const { frozen, ghost } = world.get(owner, Carried)
  world.remove(owner, Carried, Merged, ...(frozen ? [Frozen] : []), ...(ghost ? [Suspended] : []))
}

/** Options of `actuator.parent`. */
export interface ParentOptions {
  /** Makes the owner's shape part of the parent's, if that is a `compound(...)`. Default: true. */
  readonly compound?: boolean
  /** Stops a shape that is not merged from colliding. Default: true. */
  readonly ghost?: boolean
}

/** Makes the owner a child of a target, where it stands, or with `undefined`, of none. A body is frozen meanwhile. */
export function parent(target: Target | undefined, options: ParentOptions = {}): Actuator<never, undefined> {
  const read = readOptions('actuator.parent', options, { compound: option.flag(true), ghost: option.flag(true) })
  return customActuator({
    type: 'Parent',
    detail: target === undefined ? 'remove' : readTarget('actuator.parent: the target', target),
    targets: target === undefined ? [] : [target],
    uses: [Carried, Merged],
    setup({ world, finder }) {
      if (target === undefined) return { run: (owner) => detach(world, owner) }
      const find = finder(target)
      return {
        run(owner) {
          const other = find(owner)
          let above: Entity | undefined = other
          while (above !== undefined && above !== owner) above = world.parent(above)
          if (other === 0 || above === owner || world.parent(owner) === other) return
          detach(world, owner)
          const frozen = world.has(owner, Body) && !world.has(owner, Frozen)
          const collides = world.has(owner, Collider) && !world.has(owner, Suspended)
          const ghost = collides && ((read.compound && merge(world, owner, other)) || read.ghost)
          world.add(owner, Carried({ frozen, ghost }), frozen ? Frozen : [], ghost ? Suspended : [])
          world.setParent(owner, other)
        },
      }
    },
  })
}
