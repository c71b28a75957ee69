import type { Entity } from '@murmura/ecs-core'
import { Homing } from '../components.ts'
import { Shot as SHOT } from '../generated/launch.generated.ts'
import type { Playfield } from '../playfield.ts'
import { type Emitter, patterns } from './emitter.ts'
import { Muzzle } from './muzzle.ts'
import type { BulletKind } from './pattern.ts'

/** One bullet to be fired. The object is reused, so that its numbers are not boxed. */
export class Shot {
  /** The muzzle. */
  x = 0.5
  y = 0.5
  depth = 0.5
  /** Degrees. */
  heading = 0.5
  /** Multiplies the kind's speed. */
  speed = 1.5
  /** The seconds that it has flown by the end of this tick's movement. */
  age = 0.5
  /** A string code; 0 keeps the kind's own team. */
  team = 0
  /** Refs; 0 is none. */
  owner = 0.5
  target = 0.5

  writeTo(queue: Float64Array, at: number): void {
    queue[at + SHOT.x] = this.x
    queue[at + SHOT.y] = this.y
    queue[at + SHOT.depth] = this.depth
    queue[at + SHOT.heading] = this.heading
    queue[at + SHOT.speed] = this.speed
    queue[at + SHOT.age] = this.age
    queue[at + SHOT.team] = this.team
    queue[at + SHOT.owner] = this.owner
    queue[at + SHOT.target] = this.target
  }
}

function copyOut(shots: Float64Array, number: number, ids: Uint32Array, column: Float64Array): void {
  for (let index = 0; index < ids.length; index++) column[ids[index]] = shots[index * SHOT.numbers + number]
}

const ONE_ID = new Uint32Array(1)
const FIRST_ROOM = 64 * SHOT.numbers
/** A queue that one great volley made longer than this is not kept. */
const MOST_ROOM_KEPT = 32_768 * SHOT.numbers

/** Fires one kind of bullet in one world. Shots are queued and then spawned together, which is far cheaper. */
export class Launcher {
  readonly kind: BulletKind
  private readonly playfield: Playfield
  private readonly targets: Float64Array | undefined
  /** The clocks of the emitters that each bullet carries. */
  private readonly clocks: Float64Array[]
  private queued = new Float64Array(FIRST_ROOM)
  private length = 0
  private readonly muzzle: Muzzle
  private readonly single = new Float64Array(SHOT.numbers)

  constructor(playfield: Playfield, muzzle: Muzzle, kind: BulletKind) {
    const { world } = playfield
    const components = kind.entries.map((entry) => entry.component)
    this.playfield = playfield
    this.muzzle = muzzle
    this.kind = kind
    this.targets = components.includes(Homing) ? world.store(Homing).target : undefined
    this.clocks = components.filter((each) => patterns.has(each)).map((each) => world.store(each as Emitter).time)
  }

  get isEmpty(): boolean {
    return this.length === 0
  }

  queue(shot: Shot): void {
    if (this.length === this.queued.length) {
      const larger = new Float64Array(this.length * 2)
      larger.set(this.queued)
      this.queued = larger
    }
    shot.writeTo(this.queued, this.length)
    this.length += SHOT.numbers
  }

  /** Forgets the queued shots. */
  clear(): void {
    this.length = 0
    if (this.queued.length > MOST_ROOM_KEPT) this.queued = new Float64Array(FIRST_ROOM)
  }

  /** Spawns the queued shots, between this tick's movement and its sweep. Returns their ids, less any dropped last. */
  flush(): Uint32Array {
    const { kind, queued } = this
    const { world, kit } = this.playfield
    const count = this.length / SHOT.numbers
    this.clear()
    // The sweep counts a whole tick off each lifetime.
    return kit.spawnMany(count, kind, kind.pool, (ids) => this.launch(ids, queued, world.dt))
  }

  /** Spawns one shot at once, or nothing if the pool drops it. */
  fire(shot: Shot): Entity | undefined {
    return this.playfield.kit.spawn(this.kind, this.kind.pool, (id) => {
      shot.writeTo(this.single, 0)
      ONE_ID[0] = id
      this.launch(ONE_ID, this.single, 0)
    })
  }

  private launch(ids: Uint32Array, shots: Float64Array, grace: number): void {
    this.muzzle.launch(ids, shots, grace)
    if (this.targets !== undefined) copyOut(shots, SHOT.target, ids, this.targets)
    for (const clock of this.clocks) copyOut(shots, SHOT.age, ids, clock)
  }
}

/** A world's launchers, and which of them have shots waiting. */
export class Launchers {
  private readonly playfield: Playfield
  private readonly muzzle: Muzzle
  private readonly byKind = new Map<BulletKind, Launcher>()
  private readonly waiting: Launcher[] = []

  constructor(playfield: Playfield) {
    this.playfield = playfield
    this.muzzle = new Muzzle(playfield)
  }

  of(kind: BulletKind): Launcher {
    let launcher = this.byKind.get(kind)
    if (launcher === undefined) {
      launcher = new Launcher(this.playfield, this.muzzle, kind)
      this.byKind.set(kind, launcher)
    }
    return launcher
  }

  /** A kind's launcher, for shots that `flush` will spawn. */
  loading(kind: BulletKind): Launcher {
    const launcher = this.of(kind)
    if (launcher.isEmpty) this.waiting.push(launcher)
    return launcher
  }

  /** Spawns all queued shots, kind by kind in the order of their first. A pool that refuses costs only its own. */
  flush(): void {
    for (const launcher of this.waiting) {
      try {
        launcher.flush()
      } catch (error) {
        this.playfield.kit.fail(error)
      }
    }
    this.waiting.length = 0
  }
}
