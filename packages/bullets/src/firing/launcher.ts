import { type Entity, Velocity } from '@murmura/ecs-core'
import { grown } from '@murmura/ecs-core/base'
import { Ballistic, Homing } from '../components.ts'
import { Shot as SHOT } from '../generated/launch.generated.ts'
import type { Playfield } from '../playfield.ts'
import { type Emitter, patterns } from './emitter.ts'
import { Gunner, type Load } from './gunner.ts'
import { type Muzzle, muzzleOf } from './muzzle.ts'
import type { BulletKind } from './pattern.ts'
import type { Shot } from './shot.ts'

function copyOut(shots: Float64Array, number: number, ids: Uint32Array, column: Float64Array): void {
  for (let index = 0; index < ids.length; index++) column[ids[index]] = shots[index * SHOT.numbers + number]
}

function loadOf({ entries }: BulletKind): Load | undefined {
  const ballistic = entries.find(({ component }) => component === Ballistic)?.values as Partial<Load> | undefined
  const speed = Number(entries.find(({ component }) => component === Velocity)?.values.x ?? 0)
  return (
    ballistic && { speed, gravity: ballistic.gravity ?? Ballistic.fields.gravity.initial, lob: ballistic.lob ?? false }
  )
}

const ONE_ID = new Uint32Array(1)
const FIRST_ROOM = 64 * SHOT.numbers
/** A queue that one great volley made longer than this is not kept. */
const MOST_ROOM_KEPT = 32_768 * SHOT.numbers

/** Fires one kind of bullet in one world. Shots are queued and then spawned together, which is far cheaper. */
export class Launcher {
  readonly kind: BulletKind
  /** Only a ballistic kind has one. */
  readonly load: Load | undefined
  private readonly gunner: Gunner
  private readonly playfield: Playfield
  private readonly targets: Float64Array | undefined
  /** The clocks of the emitters that each bullet carries. */
  private readonly clocks: Float64Array[]
  private queued = new Float64Array(FIRST_ROOM)
  private length = 0
  private readonly muzzle: Muzzle
  private readonly single = new Float64Array(SHOT.numbers)

  constructor(playfield: Playfield, muzzle: Muzzle, gunner: Gunner, kind: BulletKind) {
    const { world } = playfield
    const components = kind.entries.map((entry) => entry.component)
    this.playfield = playfield
    this.muzzle = muzzle
    this.gunner = gunner
    this.kind = kind
    this.load = loadOf(kind)
    this.targets = components.includes(Homing) ? world.store(Homing).target : undefined
    this.clocks = components.filter((each) => patterns.has(each)).map((each) => world.store(each as Emitter).time)
  }

  get isEmpty(): boolean {
    return this.length === 0
  }

  queue(shot: Shot): void {
    if (this.length === this.queued.length) this.queued = grown(this.queued)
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
    this.muzzle(ids, shots, grace)
    if (this.load !== undefined) this.gunner.raise(ids, shots)
    if (this.targets !== undefined) copyOut(shots, SHOT.target, ids, this.targets)
    for (const clock of this.clocks) copyOut(shots, SHOT.age, ids, clock)
  }
}

/** A world's launchers, and which of them have shots waiting. */
export class Launchers {
  readonly gunner: Gunner
  private readonly playfield: Playfield
  private readonly muzzle: Muzzle
  private readonly byKind = new Map<BulletKind, Launcher>()
  private readonly waiting: Launcher[] = []

  constructor(playfield: Playfield) {
    this.playfield = playfield
    this.muzzle = muzzleOf(playfield)
    this.gunner = new Gunner(playfield)
  }

  of(kind: BulletKind): Launcher {
    let launcher = this.byKind.get(kind)
    if (launcher === undefined) {
      launcher = new Launcher(this.playfield, this.muzzle, this.gunner, kind)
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
