import type { AnyComponent, Entity, Vector, World } from '@murmura/ecs-core'
import { type Quaternion, set, setRotation } from '../vectors.ts'
import { copyName, Link } from './link.ts'

/** The columns of a vector or rotation, with the link's copy of them. */
export class Track {
  readonly x: Float32Array
  readonly y: Float32Array
  readonly z: Float32Array
  private readonly w: Float32Array
  readonly knownX: Float32Array
  readonly knownY: Float32Array
  readonly knownZ: Float32Array
  private readonly knownW: Float32Array

  constructor(world: World, owner: AnyComponent) {
    const live = world.store(owner) as Record<string, Float32Array>
    const known = world.store(Link as AnyComponent) as Record<string, Float32Array>
    this.x = live.x
    this.y = live.y
    this.z = live.z
    this.w = live.w
    this.knownX = known[copyName(owner, 'x')]
    this.knownY = known[copyName(owner, 'y')]
    this.knownZ = known[copyName(owner, 'z')]
    this.knownW = known[copyName(owner, 'w')]
  }

  read(id: Entity, out: Vector): Vector {
    return set(out, this.x[id], this.y[id], this.z[id])
  }

  /** What Rapier has, whatever has been written since. */
  readKnown(id: Entity, out: Vector): Vector {
    return set(out, this.knownX[id], this.knownY[id], this.knownZ[id])
  }

  readRotation(id: Entity, out: Quaternion): Quaternion {
    return setRotation(out, this.x[id], this.y[id], this.z[id], this.w[id])
  }

  write(id: Entity, { x, y, z }: Vector): void {
    this.x[id] = x
    this.y[id] = y
    this.z[id] = z
  }

  writeRotation(id: Entity, rotation: Quaternion): void {
    this.write(id, rotation)
    this.w[id] = rotation.w
  }

  /** Stores a vector that came from Rapier, so that it does not count as a write. */
  receive(id: Entity, values: Float32Array): void {
    this.x[id] = this.knownX[id] = values[0]
    this.y[id] = this.knownY[id] = values[1]
    this.z[id] = this.knownZ[id] = values[2]
  }

  receiveRotation(id: Entity, values: Float32Array): void {
    this.receive(id, values)
    this.w[id] = this.knownW[id] = values[3]
  }
}
