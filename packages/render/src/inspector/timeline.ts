import type { Snapshot, World } from '@murmura/ecs-core'

const MAX_SNAPSHOTS = 1200
const BUDGET_BYTES = 256_000_000
/** A rough size of one entity in a snapshot. */
const ENTITY_BYTES = 120
/** Snapshots are spaced so that they cost a tick about this much. */
const MILLISECONDS_PER_TICK = 0.3
const MAX_SPACING = 120

/** Recent snapshots of a world, to go back to. Small worlds get one per tick; large ones get fewer. */
export class Timeline {
  private snapshots: Snapshot[] = []
  private spare: Snapshot | undefined = undefined
  private spacing = 1
  private seeking = false
  private resting = false
  private readonly world: World
  private readonly stops: (() => void)[]

  constructor(world: World) {
    this.world = world
    this.stops = [world.onTick(() => this.afterTick()), world.onRestore(() => this.seeking || this.restart())]
    this.keep()
  }

  get firstTick(): number {
    return this.snapshots[0]?.tick ?? this.world.tick
  }

  get lastTick(): number {
    return Math.max(this.world.tick, this.snapshots.at(-1)?.tick ?? 0)
  }

  /** Whether this very tick is kept. */
  has(tick: number): boolean {
    return this.snapshots.findLast((snapshot) => snapshot.tick <= tick)?.tick === tick
  }

  /** Pauses the world at the latest kept moment up to `tick`. What came after is kept until the world steps. */
  seek(tick: number): void {
    const { world } = this
    if (world.tick > (this.snapshots.at(-1)?.tick ?? -1)) this.keep()
    world.paused = true
    this.seeking = true
    try {
      world.restore(this.snapshots.findLast((snapshot) => snapshot.tick <= tick) ?? this.snapshots[0])
    } finally {
      this.seeking = false
    }
  }

  /** The tick of the kept moment that is so many after the present, or before it, or else of the furthest. */
  neighbour(steps: number): number {
    const { tick } = this.world
    const onThatSide = this.snapshots.filter((snapshot) => (snapshot.tick - tick) * steps > 0)
    return (steps > 0 ? onThatSide.slice(0, steps).at(-1) : onThatSide.slice(steps)[0])?.tick ?? tick
  }

  /** While it rests, it takes no snapshots, and keeps those that it has. */
  rest(resting: boolean): void {
    this.resting = resting
    if (!resting && this.snapshots.length === 0) this.keep()
  }

  /** Keeps the present, in place of any future. */
  keep(): void {
    const { world } = this
    this.dropFrom(world.tick)
    const began = performance.now()
    this.snapshots.push(world.snapshot(this.spare))
    this.spacing = Math.min(MAX_SPACING, Math.ceil((performance.now() - began) / MILLISECONDS_PER_TICK))
    const room = Math.max(2, Math.min(MAX_SNAPSHOTS, BUDGET_BYTES / (ENTITY_BYTES * world.entityCount)))
    this.spare = this.snapshots.splice(0, Math.ceil(this.snapshots.length - room))[0]
  }

  dispose(): void {
    for (const stop of this.stops) stop()
  }

  private restart(): void {
    this.snapshots = []
    if (!this.resting) this.keep()
  }

  private dropFrom(tick: number): void {
    while ((this.snapshots.at(-1)?.tick ?? -1) >= tick) this.snapshots.pop()
  }

  private afterTick(): void {
    const { tick } = this.world
    this.dropFrom(tick)
    if (!this.resting && tick - (this.snapshots.at(-1)?.tick ?? -Infinity) >= this.spacing) this.keep()
  }
}
