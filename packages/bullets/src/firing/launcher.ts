import { type Entity, math } from '@murmura/ecs-core'
import type { Vector } from '@murmura/trajectory'
import { Homing } from '../components.ts'
import type { Field } from '../field.ts'
import type { BulletKind } from './bullet-kind.ts'
import { type Emitter, patterns } from './emitter.ts'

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
}

const SHOT_NUMBERS = 9
const FIRST_ROOM = 64 * SHOT_NUMBERS
/** A queue that one great volley made longer than this is not kept. */
const MOST_ROOM_KEPT = 32_768 * SHOT_NUMBERS

/** Fires one kind of bullet in one world. Shots are queued and then spawned together, which is far cheaper. */
export class Launcher {
  readonly kind: BulletKind
  private readonly field: Field
  private readonly targets: Float64Array | undefined
  /** The clocks of the emitters that each bullet carries. */
  private readonly clocks: Float64Array[]
  private queued = new Float64Array(FIRST_ROOM)
  private length = 0
  private readonly shot = new Shot()
  private readonly offset: Vector = [0.5, 0.5]
  /** A volley's bullets share an age, so one evaluation of the path serves them all. */
  private offsetTime = NaN

  constructor(field: Field, kind: BulletKind) {
    const { world } = field
    const components = kind.entries.map((entry) => entry.component)
    this.field = field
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
    const { queued, length: at } = this
    queued[at] = shot.x
    queued[at + 1] = shot.y
    queued[at + 2] = shot.depth
    queued[at + 3] = shot.heading
    queued[at + 4] = shot.speed
    queued[at + 5] = shot.age
    queued[at + 6] = shot.team
    queued[at + 7] = shot.owner
    queued[at + 8] = shot.target
    this.length += SHOT_NUMBERS
  }

  /** Forgets the queued shots. */
  clear(): void {
    this.length = 0
    if (this.queued.length > MOST_ROOM_KEPT) this.queued = new Float64Array(FIRST_ROOM)
  }

  /** Spawns the queued shots, between this tick's movement and its sweep. Returns their ids, less any dropped last. */
  flush(): Uint32Array {
    const { kind, queued, shot } = this
    const { world, bullets } = this.field
    const { dt } = world
    const count = this.length / SHOT_NUMBERS
    this.clear()
    const ids = kind.pool ? world.pool(kind.pool).spawnMany(count) : world.spawnMany(count, kind)
    for (let index = 0, at = 0; index < ids.length; index++, at += SHOT_NUMBERS) {
      shot.x = queued[at]
      shot.y = queued[at + 1]
      shot.depth = queued[at + 2]
      shot.heading = queued[at + 3]
      shot.speed = queued[at + 4]
      shot.age = queued[at + 5]
      shot.team = queued[at + 6]
      shot.owner = queued[at + 7]
      shot.target = queued[at + 8]
      this.launch(ids[index], shot)
      // The sweep counts a whole tick off.
      bullets.lifetime[ids[index]] += dt - shot.age
    }
    return ids
  }

  /** Spawns one shot at once, or nothing if the pool drops it. */
  fire(shot: Shot): Entity | undefined {
    const { kind } = this
    const { world } = this.field
    const id = kind.pool ? world.pool(kind.pool).spawn() : world.spawn(kind)
    if (id !== undefined) this.launch(id, shot)
    return id
  }

  private launch(id: Entity, shot: Shot): void {
    const { field, clocks } = this
    const { bullets, tables } = field
    // An add listener may have despawned it.
    if (!tables.bullet.has(id)) return
    tables.launched.mark(id)
    bullets.fromX[id] = field.x[id] = shot.x
    bullets.fromY[id] = field.y[id] = shot.y
    field.depth[id] = shot.depth
    bullets.owner[id] = shot.owner
    if (shot.team !== 0) bullets.team[id] = shot.team
    if (this.targets !== undefined) this.targets[id] = shot.target
    for (let index = 0; index < clocks.length; index++) clocks[index][id] = shot.age
    if (tables.trajectory.has(id)) this.sendAlongPath(id, shot)
    else if (tables.velocity.has(id)) this.sendStraight(id, shot)
  }

  private sendStraight(id: Entity, shot: Shot): void {
    const { x, y, velocityX, velocityY } = this.field
    const speed = velocityX[id] * shot.speed
    velocityX[id] = speed * math.cosDegrees(shot.heading)
    velocityY[id] = speed * math.sinDegrees(shot.heading)
    x[id] += velocityX[id] * shot.age
    y[id] += velocityY[id] * shot.age
  }

  private sendAlongPath(id: Entity, shot: Shot): void {
    const { x, y, followers } = this.field
    const { axisX, axisY, timeScale, time, originX, originY } = followers.store
    const { offset } = this
    const cos = math.cosDegrees(shot.heading)
    const sin = math.sinDegrees(shot.heading)
    const turnedX = axisX[id] * cos - axisY[id] * sin
    const turnedY = axisX[id] * sin + axisY[id] * cos
    axisX[id] = turnedX
    axisY[id] = turnedY
    timeScale[id] *= shot.speed
    time[id] += shot.age * timeScale[id]
    originX[id] = shot.x
    originY[id] = shot.y
    if (time[id] !== this.offsetTime) followers.definitionOf(id)?.path.at(time[id], offset)
    this.offsetTime = time[id]
    x[id] += offset[0] * turnedX - offset[1] * turnedY
    y[id] += offset[0] * turnedY + offset[1] * turnedX
  }
}

/** A world's launchers, and which of them have shots waiting. */
export class Launchers {
  private readonly field: Field
  private readonly byKind = new Map<BulletKind, Launcher>()
  private readonly waiting: Launcher[] = []

  constructor(field: Field) {
    this.field = field
  }

  of(kind: BulletKind): Launcher {
    let launcher = this.byKind.get(kind)
    if (launcher === undefined) {
      launcher = new Launcher(this.field, kind)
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

  /** Spawns all queued shots, kind by kind in the order of their first. If a pool refuses, none are left over. */
  flush(): void {
    try {
      for (const launcher of this.waiting) launcher.flush()
    } finally {
      for (const launcher of this.waiting) launcher.clear()
      this.waiting.length = 0
    }
  }
}
