import { type Entity, math, type Store } from '@murmura/ecs-core'
import type { Job, Members } from '@murmura/ecs-core/kit'
import type { Vector2 } from '@murmura/trajectory'
import flightKernel, { FlightTable, SCRATCH_BYTES } from '../generated/flight.generated.ts'
import type { Mover, Playfield } from '../playfield.ts'
import { Drift, Flight, Steering } from './components.ts'
import { Motion } from './thread.ts'

/** BulletML counts time in frames of this many a second, whatever the world's tick rate. */
export const FRAME_RATE = 60
const WORDS_WORTH_A_THREAD = 256

/** How BulletML bullets move: straight on, or steered by changes that are linear in time. */
export class Flights implements Mover {
  readonly component = Flight
  readonly members: Members
  readonly store: Store<typeof Flight.fields>
  private readonly steered: Members
  private readonly drifting: Members
  private readonly steering: Store<typeof Steering.fields>
  private readonly drift: Store<typeof Drift.fields>
  private readonly table: FlightTable
  private readonly fly: Job
  private readonly playfield: Playfield
  private readonly up: number

  constructor(playfield: Playfield, up: number) {
    const { world, kit } = playfield
    const { memory } = kit
    this.playfield = playfield
    this.up = up
    this.members = kit.members(Flight)
    this.steered = kit.members(Steering)
    this.drifting = kit.members(Drift)
    this.store = world.store(Flight)
    this.steering = world.store(Steering)
    this.drift = world.store(Drift)
    const { x: driftX, y: driftY, gainX, gainY } = this.drift
    this.table = new FlightTable(memory).write({
      ...this.store,
      ...this.steering,
      ...{ x: playfield.x, y: playfield.y, driftX, driftY, gainX, gainY, up },
      flying: this.members.bits,
      steered: this.steered.bits,
      drifting: this.drifting.bits,
      scratch: memory.reserve(SCRATCH_BYTES * memory.threads, 'the BulletML kernel'),
    })
    this.fly = memory.job(flightKernel, 'fly', WORDS_WORTH_A_THREAD)
  }

  /** Moves every bullet by a part of a frame. */
  move(frame: number, part: number): void {
    this.table.frame = frame
    this.table.part = part
    this.fly(0, this.playfield.kit.words, this.table.address)
  }

  /** Makes a bullet fly straight. */
  straighten(id: Entity, motion: Float64Array, scale: number): void {
    const { kit } = this.playfield
    kit.remove(id, this.steered)
    kit.remove(id, this.drifting)
    const direction = motion[Motion.direction]
    this.store.stepX[id] = (math.sinDegrees(direction) * motion[Motion.speed] + motion[Motion.extraX]) * scale
    this.store.stepY[id] = (math.cosDegrees(direction) * motion[Motion.speed] - motion[Motion.extraY]) * scale * this.up
  }

  /** Makes a bullet fly straight on at its present velocity. */
  coast(id: Entity): void {
    const velocity: Vector2 = [0, 0]
    this.velocity(id, velocity)
    this.playfield.world.remove(id, Steering, Drift)
    this.store.stepX[id] = velocity[0] / FRAME_RATE
    this.store.stepY[id] = velocity[1] / FRAME_RATE
  }

  /** Makes each of a bullet's numbers go on from `motion` in this frame, by `slopes` per frame. */
  steer(id: Entity, motion: Float64Array, slopes: Float64Array, frame: number, scale: number): void {
    const { kit } = this.playfield
    const { steering, drift } = this
    kit.add(id, this.steered)
    steering.turn[id] = slopes[Motion.direction]
    steering.gain[id] = slopes[Motion.speed] * scale
    steering.direction[id] = motion[Motion.direction] - steering.turn[id] * frame
    steering.speed[id] = motion[Motion.speed] * scale - steering.gain[id] * frame
    if (
      motion[Motion.extraX] === 0 &&
      motion[Motion.extraY] === 0 &&
      slopes[Motion.extraX] === 0 &&
      slopes[Motion.extraY] === 0
    ) {
      kit.remove(id, this.drifting)
      return
    }
    kit.add(id, this.drifting)
    drift.gainX[id] = slopes[Motion.extraX] * scale
    drift.gainY[id] = slopes[Motion.extraY] * scale * -this.up
    drift.x[id] = motion[Motion.extraX] * scale - drift.gainX[id] * frame
    drift.y[id] = motion[Motion.extraY] * scale * -this.up - drift.gainY[id] * frame
  }

  velocity(id: Entity, out: Vector2): void {
    const { steering, drift } = this
    const { tick, tickRate } = this.playfield.kit.clock
    const frame = Math.floor((tick * FRAME_RATE) / tickRate)
    out[0] = this.store.stepX[id]
    out[1] = this.store.stepY[id]
    if (this.steered.has(id)) {
      const direction = steering.direction[id] + steering.turn[id] * frame
      const speed = steering.speed[id] + steering.gain[id] * frame
      const drifts = this.drifting.has(id)
      out[0] = math.sinDegrees(direction) * speed + (drifts ? drift.x[id] + drift.gainX[id] * frame : 0)
      out[1] = math.cosDegrees(direction) * speed * this.up + (drifts ? drift.y[id] + drift.gainY[id] * frame : 0)
    }
    out[0] *= FRAME_RATE
    out[1] *= FRAME_RATE
  }
}
