import { MurmuraError, show } from '@murmura/ecs-core/base'
import type { Actuator, Sensor } from './brick.ts'
import { readTarget, type Target } from './operations/targets.ts'

/** A sensor or an actuator. */
export type Brick = Sensor | Actuator<string>

/** A brick of another entity. See `linked`. */
export interface Linked<Kind extends Brick = Brick> {
  readonly kind: 'link'
  readonly target: Target
  readonly brick: Kind
}

/** One of a controller's links, checked. Without a target, the brick is the owner's. */
export interface Wire<Kind extends Brick = Brick> {
  /** Its key among the controller's sensors or actuators. */
  readonly name: string
  readonly brick: Kind
  readonly target: Target | undefined
}

/** Links a controller to a brick in one of another entity's sets. While that entity is missing, the link is cut. */
export function linked<Reading>(target: Target, brick: Sensor<Reading>): Linked<Sensor<Reading>>
export function linked<Reading>(target: Target, brick: Actuator<string, Reading>): Linked<Actuator<string, Reading>>
export function linked(target: Target, brick: Brick): Linked {
  readTarget('linked: the target', target)
  if (brick?.kind !== 'sensor' && brick?.kind !== 'actuator')
    throw new MurmuraError(`linked takes a sensor or an actuator, but got ${show(brick)}.`)
  return { kind: 'link', target, brick }
}

/** Reads one brick, an array of them, or an object of them by name. */
export function readWires<Kind extends Brick>(place: string, kind: Kind['kind'], given: unknown): Wire<Kind>[] {
  const isSingle = typeof given !== 'object' || given === null || typeof (given as Brick).kind === 'string'
  return Object.entries((isSingle ? [given] : given) as Record<string, Kind | Linked<Kind>>).map(([name, each]) => {
    const { brick, target } = each?.kind === 'link' ? each : { brick: each, target: undefined }
    if (brick?.kind === kind) return { name, brick: brick as Kind, target }
    const found = typeof brick?.kind === 'string' ? `one of its ${brick.kind}s` : show(brick)
    throw new MurmuraError(
      `${place}: ${found} stands among the ${kind}s. A controller takes its sensors, then its actuators.`,
    )
  })
}
