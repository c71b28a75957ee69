import type { AnyComponent, World } from '@murmura/ecs-core'
import { kitOf } from '@murmura/ecs-core/kit'
import type { Choice } from '../choice.ts'
import type { Timeline } from '../timeline.ts'
import { Breakpoints, type Hit } from './breakpoints.ts'
import { isDrawable } from './drawable.ts'
import { Trace } from './trace.ts'

/** A line of a history needs a snapshot of its very tick. Those may cost a tick this much on average, and at once. */
const MILLISECONDS_PER_TICK = 1
const MAX_CREDIT = 100
/** A world of up to this many entities can always afford one. */
const SMALL_WORLD = 2000

/** Follows the behaviours of a world from tick to tick, and tells when one reaches a breakpoint. It changes nothing. */
export class Tracing {
  readonly traces = new Map<AnyComponent, Trace>()
  readonly breakpoints: Breakpoints
  /** The behaviour whose whole crowd is being looked at. */
  surveyed: AnyComponent | undefined = undefined
  private credit = MAX_CREDIT
  private componentsSeen = 0
  private stoppedAt = 0
  private stops: (() => void)[] = []
  private readonly world: World
  private readonly timeline: Timeline
  private readonly choice: Choice
  private readonly onHit: (hit: Hit) => void

  constructor(world: World, timeline: Timeline, choice: Choice, onHit: (hit: Hit) => void) {
    this.world = world
    this.timeline = timeline
    this.choice = choice
    this.onHit = onHit
    this.breakpoints = new Breakpoints(world)
  }

  start(): void {
    const { world } = this
    if (this.stops.length > 0) return
    if (world.tick !== this.stoppedAt) for (const trace of this.traces.values()) trace.dropFrom(this.stoppedAt + 1)
    this.stops = [
      kitOf(world).beforeTick(() => this.prepare()),
      world.onTick(() => this.afterTick()),
      world.onRestore(() => this.afterRestore()),
    ]
    this.afterRestore()
  }

  /** Leaves no hook in the world. Breakpoints and histories stay for the next `start`. */
  stop(): void {
    if (this.stops.length > 0) this.stoppedAt = this.world.tick
    for (const stop of this.stops.splice(0)) stop()
    for (const trace of this.traces.values()) trace.rest()
  }

  /** Between ticks: takes in what has happened there, and what the user now wants. */
  update(): void {
    this.close()
    this.stopIfHit()
    this.prepare()
  }

  /** It is too late to keep the coming tick from running, so a hit since the last one waits for its end. */
  private prepare(): void {
    const { world, traces, breakpoints } = this
    this.close()
    const { components } = kitOf(world)
    while (this.componentsSeen < components.length) {
      const { component } = components[this.componentsSeen++]
      if (isDrawable(component)) traces.set(component, new Trace(world, component))
    }
    const { ref } = this.choice
    for (const [behaviour, trace] of traces) {
      trace.aim(ref, behaviour === this.surveyed || breakpoints.of(behaviour).some((each) => each.ref !== ref))
      trace.traps = breakpoints.trapsOf(behaviour)
    }
  }

  private afterTick(): void {
    for (const trace of this.traces.values()) trace.dropFrom(this.world.tick)
    this.credit = Math.min(MAX_CREDIT, this.credit + MILLISECONDS_PER_TICK)
    const news = this.close()
    this.stopIfHit()
    const isSmall = this.world.entityCount <= SMALL_WORLD
    if (news.has('subject') ? isSmall || this.credit > 0 : news.has('others') && isSmall && this.credit > 0) this.keep()
  }

  private close(): Set<ReturnType<Trace['close']>> {
    return new Set([...this.traces.values()].map((trace) => trace.close()))
  }

  private stopIfHit(): void {
    const hit = this.breakpoints.take()
    if (hit === undefined) return
    this.keep()
    if (hit.ref !== 0) this.choice.ref = hit.ref
    this.onHit(hit)
  }

  private keep(): void {
    if (this.timeline.has(this.world.tick)) return
    const began = performance.now()
    this.timeline.keep()
    this.credit -= performance.now() - began
  }

  /** A scrub keeps the histories. After a load, the timeline has begun anew, and so do they. */
  private afterRestore(): void {
    const isNew = this.timeline.firstTick === this.timeline.lastTick
    this.breakpoints.take()
    for (const trace of this.traces.values()) {
      trace.log.discard()
      if (!isNew) continue
      trace.dropFrom(0)
      trace.retell(this.choice.ref)
    }
  }
}
