import {
  type AnyComponent,
  type Entity,
  entity,
  Hidden,
  Lifetime,
  Look,
  type Part,
  type Pool,
  type Vector,
  type World,
} from '@murmura/ecs-core'
import { checkChoice, MurmuraError, newVector, option, readOptions } from '@murmura/ecs-core/base'
import { flatten, kitOf, transformsOf } from '@murmura/ecs-core/kit'
import { Body, Collider, Frozen, type Shape, Suspended } from '@murmura/physics'
import { vec3 } from 'gl-matrix'
import { type Actuator, customActuator } from '../brick.ts'
import { detailOf, nonZeroVector, someOf } from '../built-in.ts'
import { type Duration, readDuration } from '../duration.ts'
import { dynamicsOf } from '../operations/dynamics.ts'
import { posesOf } from '../operations/poses.ts'

const VELOCITIES = ['linearVelocity', 'angularVelocity'] as const

/** Adds or removes a tag, on an entity alone or with its descendants. Physics tags go only on what is in physics. */
export function mark(world: World, root: Entity, tag: AnyComponent, on: boolean, children: boolean): void {
  const change = (id: Entity): void => {
    if (!on) world.remove(id, tag)
    else if (tag.options.plugin !== 'physics' || world.has(id, Body) || world.has(id, Collider)) world.add(id, tag)
  }
  if (children) forFamily(world, root, change)
  else change(root)
}

/** Visits an entity and its descendants as they are now, whatever listeners do to the family meanwhile. */
function forFamily(world: World, root: Entity, visit: (id: Entity) => void): void {
  const { hierarchy, entities } = kitOf(world)
  const refs: number[] = []
  for (let id = root; id !== 0; id = hierarchy.nextDescendant(id, root)) refs.push(entities.ref(id))
  for (const ref of refs) {
    const id = entities.resolve(ref)
    if (id !== undefined) visit(id)
  }
}

/** Options of `actuator.addObject`. */
export interface AddObjectOptions {
  /** Default: unlimited. */
  readonly lifetime?: Duration
  readonly linearVelocity?: Partial<Vector>
  readonly angularVelocity?: Partial<Vector>
  /** Which velocities are in the new entity's axes: both, neither, or those listed. Default: neither. */
  readonly local?: boolean | readonly (typeof VELOCITIES)[number][]
}

/** Spawns a prefab, or from a pool, where the owner is. It reads as the last entity that it made. */
export function addObject(template: Part | Pool, options: AddObjectOptions = {}): Actuator<never, Entity | undefined> {
  const { linearVelocity, angularVelocity, local, ...read } = readOptions('actuator.addObject', options, {
    lifetime: readDuration,
    linearVelocity: nonZeroVector,
    angularVelocity: nonZeroVector,
    local: someOf(VELOCITIES),
  })
  const pool = (template as Pool)?.kind === 'pool' ? (template as Pool) : undefined
  return customActuator({
    type: 'Add Object',
    detail: [(template as Pool)?.name, detailOf(options)].filter(Boolean).join(', '),
    fields: { made: entity() },
    uses: pool ? [pool] : flatten('actuator.addObject', [template as Part]).uses,
    setup({ world, store: { made } }) {
      const [poses, dynamics] = [posesOf(world), dynamicsOf(world)]
      const { hierarchy, entities } = kitOf(world)
      const [vector, scale] = [newVector(), newVector()]
      const ticks = read.lifetime(world.dt)
      // Lifetimes count down at the end of a tick, so this one would otherwise be among those that it lives for.
      const lifetime = ticks === 0 ? [] : Lifetime({ seconds: (ticks + 1) * world.dt })
      return {
        run(owner) {
          // Spawning may recycle the owner, so everything of its own is read first.
          const generation = entities.generations[owner]
          let root = owner
          while (hierarchy.parent(root) !== 0) root = hierarchy.parent(root)
          const isScaled = poses.scale.members.has(root)
          poses.scale.read(scale, root)
          const parts = [...poses.partsOf(owner), lifetime]
          const id = pool ? world.pool(pool).spawn(parts) : world.spawn(template as Part, parts)
          if (id === undefined || !world.alive(id)) return
          if (entities.generations[owner] === generation) made[owner] = world.ref(id)
          if (isScaled) {
            poses.scale.write(id, vec3.multiply(scale, scale, poses.scale.read(vector, id)))
            transformsOf(world).placeDescendants(id)
          }
          if (linearVelocity) dynamics.setVelocity(id, linearVelocity, local.linearVelocity)
          if (angularVelocity) dynamics.setSpin(id, angularVelocity, local.angularVelocity)
        },
        read: (owner) => world.resolve(made[owner]),
      }
    },
  })
}

/** Despawns the owner with its children, once this tick's actuators have run. */
export function endObject(): Actuator<never, undefined> {
  return customActuator({ type: 'End Object', setup: ({ end }) => ({ run: end }) })
}

/** Swaps the shape of the owner's `Look`, of its `Collider`, or both. */
export function replaceMesh(options: {
  readonly look?: string
  readonly collider?: Shape
}): Actuator<never, undefined> {
  const { look, collider } = readOptions('actuator.replaceMesh', options, { look: option.text, collider: option.text })
  const parts = [look ? Look({ shape: look }) : [], collider ? Collider({ shape: options.collider }) : []].flat()
  if (parts.length === 0) throw new MurmuraError('actuator.replaceMesh needs "look", "collider" or both.')
  return customActuator({
    type: 'Replace Mesh',
    detail: options.look,
    setup: ({ world }) => ({ run: (owner) => world.add(owner, parts) }),
  })
}

const DYNAMICS = [
  'restoreDynamics',
  'suspendDynamics',
  'enableRigidBody',
  'disableRigidBody',
  'setMass',
  'suspendPhysics',
  'restorePhysics',
] as const

/** Freezes or frees a body, locks or frees its rotation, sets its `mass`, or takes it and its `children` out of physics. */
export function dynamics(
  operation: (typeof DYNAMICS)[number] = 'restoreDynamics',
  options: { readonly mass?: number; readonly children?: boolean } = {},
): Actuator<never, undefined> {
  const { mass, children } = readOptions('actuator.dynamics', options, {
    mass: option.number(0),
    children: option.flag(),
  })
  checkChoice('actuator.dynamics: the operation', operation, DYNAMICS)
  if ((operation === 'setMass') !== (options.mass !== undefined))
    throw new MurmuraError(`actuator.dynamics: the operation 'setMass' and a "mass" go together. Give both or neither.`)
  const locked = operation === 'disableRigidBody'
  const changes =
    operation === 'setMass' ? { mass } : { lockRotationX: locked, lockRotationY: locked, lockRotationZ: locked }
  return customActuator({
    type: 'Dynamics',
    detail: `${operation} ${detailOf(options)}`.trim(),
    setup: ({ world }) => ({
      run(owner) {
        if (operation.endsWith('Physics')) mark(world, owner, Suspended, operation === 'suspendPhysics', children)
        else if (operation === 'suspendDynamics') mark(world, owner, Frozen, true, false)
        else if (operation === 'restoreDynamics')
          mark(world, owner, Frozen, world.has(owner, Frozen) && world.parent(owner) !== undefined, false)
        else if (world.has(owner, Body)) world.set(owner, Body, changes)
      },
    }),
  })
}

/** Shows or hides the owner, and with `children` its descendants. Logic and physics go on. */
export function visibility(
  visible: boolean,
  options: { readonly children?: boolean } = {},
): Actuator<never, undefined> {
  const given = { visible, ...options }
  const read = readOptions('actuator.visibility', given, { visible: option.flag(true), children: option.flag() })
  return customActuator({
    type: 'Visibility',
    detail: detailOf(given),
    setup: ({ world }) => ({ run: (owner) => mark(world, owner, Hidden, !read.visible, read.children) }),
  })
}
