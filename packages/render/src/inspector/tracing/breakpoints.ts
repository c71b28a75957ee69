import type { AnyComponent, Entity, EntityRef, World } from '@murmura/ecs-core'
import { ID_SPAN, kitOf } from '@murmura/ecs-core/kit'
import { codeOf, type Happening } from './event-log.ts'
import type { Trap } from './trace.ts'

/** An event at which the world is to pause. */
export interface Breakpoint extends Happening {
  readonly behaviour: AnyComponent
  /** The entity that it is for, or 0 for any. */
  readonly ref: EntityRef
}

/** A breakpoint that was reached. */
export interface Hit {
  readonly breakpoint: Breakpoint
  /** The first entity to reach it, or 0 if that was despawned in doing so. */
  readonly ref: EntityRef
  readonly label: string
  /** All who reached it in that tick. */
  readonly entities: Set<Entity>
}

/** The breakpoints of one world. */
export class Breakpoints {
  all: readonly Breakpoint[] = []
  private hit: Hit | undefined = undefined
  private readonly world: World

  constructor(world: World) {
    this.world = world
  }

  has(wanted: Breakpoint): boolean {
    return this.all.some((each) => isSame(each, wanted))
  }

  set(breakpoint: Breakpoint, on: boolean): void {
    // A held behaviour that nobody has had yet must be traced from its very first tick.
    kitOf(this.world).members(breakpoint.behaviour)
    this.all = [...this.all.filter((each) => !isSame(each, breakpoint)), ...(on ? [breakpoint] : [])]
  }

  of(behaviour: AnyComponent): Breakpoint[] {
    return this.all.filter((each) => each.behaviour === behaviour)
  }

  /** Between ticks: the traps of a behaviour for the next one, by the codes of their events. */
  trapsOf(behaviour: AnyComponent): Trap[] {
    const traps: Trap[] = []
    for (const breakpoint of this.of(behaviour)) {
      const { index, event, ref } = breakpoint
      if (ref !== 0 && this.world.resolve(ref) === undefined) continue
      const earlier = traps[codeOf(index, event)]
      traps[codeOf(index, event)] = (entity) =>
        earlier?.(entity) || ((ref === 0 || ref % ID_SPAN === entity) && this.reach(breakpoint, entity))
    }
    return traps
  }

  /** The first hit since the last call. */
  take(): Hit | undefined {
    const { hit } = this
    this.hit = undefined
    return hit
  }

  private reach(breakpoint: Breakpoint, entity: Entity): boolean {
    if (this.hit !== undefined) {
      if (this.hit.breakpoint === breakpoint) this.hit.entities.add(entity)
      return false
    }
    const kit = kitOf(this.world)
    const ref = kit.entities.isAlive(entity) ? kit.entities.ref(entity) : breakpoint.ref
    this.hit = { breakpoint, ref, label: kit.label(entity), entities: new Set([entity]) }
    return true
  }
}

function isSame(left: Breakpoint, right: Breakpoint): boolean {
  return (['behaviour', 'index', 'event', 'ref'] as const).every((key) => left[key] === right[key])
}
