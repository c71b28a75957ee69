// The bullet-hell scenario written directly on bitecs: typed-array components, one query, one fused loop that moves,
// sweeps and culls, sines of headings cached at spawn, and a grid of targets.
import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs'
import { LIFETIME, rateOf, STREAMS, shareOf, TURNOVER_SECONDS } from '../../../demos/scenarios/bullet-hell/scene.ts'
import { Displacement, KINDS, PETAL_END, RADIANS } from './paths.ts'
import { RIGHT, Targets, TOP } from './targets.ts'

const DT = 1 / 60

/** The ids of one kind of bullet from oldest to newest, each with the serial number that it had when it was fired. */
class Births {
  readonly ids: Uint32Array
  readonly serials: Uint32Array
  head = 0
  tail = 0
  live = 0

  constructor(size: number) {
    this.ids = new Uint32Array(size * 2)
    this.serials = new Uint32Array(size * 2)
  }
}

export class BitecsBulletHell {
  hits = 0
  grazes = 0
  fired = 0
  private readonly world = createWorld()
  private readonly Position: Record<'x' | 'y', Float32Array>
  private readonly Flight: Record<'timeScale' | 'originX' | 'originY' | 'cos' | 'sin', Float32Array> & {
    age: Float64Array
    kind: Uint8Array
  }
  private readonly Bullet: { damage: Float32Array; serial: Uint32Array }
  private readonly Look: { color: Uint32Array; size: Float32Array }
  private readonly count: number
  private readonly births: Births[]
  private readonly volleys = STREAMS.map(() => 0)
  private readonly targets = new Targets()
  private readonly path = new Displacement()
  /** The bullet in hand: where it was and where it is. */
  private readonly move = { fromX: 0.5, fromY: 0.5, x: 0.5, y: 0.5 }
  private readonly doomed: number[] = []
  private tick = 0
  private seed = 1

  constructor(count: number) {
    const floats = (): Float32Array => new Float32Array(count + 2)
    this.count = count
    this.Position = { x: floats(), y: floats() }
    const placement = { timeScale: floats(), originX: floats(), originY: floats(), cos: floats(), sin: floats() }
    this.Flight = { ...placement, age: new Float64Array(count + 2), kind: new Uint8Array(count + 2) }
    this.Bullet = { damage: floats(), serial: new Uint32Array(count + 2) }
    this.Look = { color: new Uint32Array(count + 2), size: floats() }
    this.births = STREAMS.map((stream) => new Births(shareOf(count, stream)))
  }

  step(): void {
    this.tick++
    this.targets.moveTo(this.tick * DT, this.tick === 1)
    this.flyAll()
    this.removeDoomed()
    for (let stream = 0; stream < STREAMS.length; stream++) this.emit(stream)
    this.removeDoomed()
  }

  /** The positions of the bullets in flight. */
  positions(): { ids: ArrayLike<number>; x: Float32Array; y: Float32Array } {
    return { ids: query(this.world, [this.Position, this.Flight, this.Bullet]), ...this.Position }
  }

  private flyAll(): void {
    const { age } = this.Flight
    const ids = query(this.world, [this.Position, this.Flight, this.Bullet])
    for (let index = 0; index < ids.length; index++) {
      age[ids[index]] += DT
      this.fly(ids[index], false)
    }
  }

  private fly(id: number, fromAfar: boolean): void {
    const { path, targets, Position, Flight } = this
    const kind = Flight.kind[id]
    path.time = Flight.age[id] * Flight.timeScale[id]
    path.evaluate(kind)
    const fromX = Position.x[id]
    const fromY = Position.y[id]
    const x = Flight.originX[id] + path.x * Flight.cos[id] - path.y * Flight.sin[id]
    const y = Flight.originY[id] + path.x * Flight.sin[id] + path.y * Flight.cos[id]
    Position.x[id] = x
    Position.y[id] = y
    const inside = x >= -RIGHT && x <= RIGHT && y >= -TOP && y <= TOP
    let gone = !inside || Flight.age[id] >= LIFETIME || (kind === 0 && path.time >= PETAL_END)
    const cell = targets.cellAt(x, y)
    const near = fromAfar ? targets.count : inside ? targets.occupancy[cell] : 0
    if (near > 0) {
      const { move } = this
      move.fromX = fromX
      move.fromY = fromY
      move.x = x
      move.y = y
      for (let index = 0; index < near; index++) {
        if (!this.strikes(fromAfar ? index : targets.occupant(cell, index))) continue
        gone = true
        break
      }
    }
    if (gone) this.doomed.push(id)
  }

  /** Sweeps the bullet in hand against a target, counts a hit or a graze, and says whether it was a hit. */
  private strikes(target: number): boolean {
    const { move, targets } = this
    const x = move.fromX - targets.oldX[target]
    const y = move.fromY - targets.oldY[target]
    const stepX = move.x - targets.x[target] - x
    const stepY = move.y - targets.y[target] - y
    const share = Math.min(1, Math.max(0, -(x * stepX + y * stepY) / (stepX * stepX + stepY * stepY || 1)))
    const closest = (x + stepX * share) ** 2 + (y + stepY * share) ** 2
    const graze = targets.grazeRadius[target] ** 2
    const isHit = closest <= targets.hitRadius[target] ** 2
    if (isHit) this.hits++
    else if (closest <= graze && x * x + y * y > graze) this.grazes++
    return isHit
  }

  private removeDoomed(): void {
    for (const id of this.doomed) if (this.Bullet.serial[id] !== 0) this.remove(id)
    this.doomed.length = 0
  }

  private remove(id: number): void {
    this.births[this.Flight.kind[id]].live--
    this.Bullet.serial[id] = 0
    removeEntity(this.world, id)
  }

  private emit(index: number): void {
    const stream = STREAMS[index]
    const rate = rateOf(this.count, stream)
    const kind = KINDS.indexOf(stream.name)
    const now = TURNOVER_SECONDS + (this.tick - 2) * DT
    const { Position, Flight, Bullet, Look } = this
    for (; this.volleys[index] / rate < now - 1e-7; this.volleys[index]++) {
      const due = this.volleys[index] / rate
      for (const [x, y] of stream.guns) {
        for (let arm = 0; arm < stream.arms; arm++) {
          const id = this.spawn(kind)
          const heading = (stream.spin * due + (360 * arm) / stream.arms) * RADIANS
          this.seed = (this.seed * 48_271) % 2_147_483_647
          Position.x[id] = Flight.originX[id] = x
          Position.y[id] = Flight.originY[id] = y
          Flight.cos[id] = Math.cos(heading)
          Flight.sin[id] = Math.sin(heading)
          Flight.timeScale[id] = 1 + stream.feather * ((2 * this.seed) / 2_147_483_647 - 1)
          Flight.age[id] = now - due
          Flight.kind[id] = kind
          Bullet.damage[id] = 1
          Look.color[id] = stream.color
          Look.size[id] = 1
          this.fly(id, this.tick === 1)
        }
      }
    }
  }

  /** A new entity, for which the oldest of its kind makes room if need be. */
  private spawn(kind: number): number {
    const { world } = this
    const { serial } = this.Bullet
    const births = this.births[kind]
    const { ids, serials } = births
    for (; births.live >= ids.length / 2; births.head = (births.head + 1) % ids.length) {
      if (serial[ids[births.head]] === serials[births.head]) this.remove(ids[births.head])
    }
    const id = addEntity(world)
    addComponent(world, id, this.Position)
    addComponent(world, id, this.Flight)
    addComponent(world, id, this.Bullet)
    addComponent(world, id, this.Look)
    births.live++
    ids[births.tail] = id
    serials[births.tail] = serial[id] = ++this.fired
    births.tail = (births.tail + 1) % ids.length
    return id
  }
}
