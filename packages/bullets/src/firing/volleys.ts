import { type Entity, math, type Query, type Random, type Step, type Store } from '@murmura/ecs-core'
import { compareText } from '@murmura/ecs-core/base'
import type { Vector2 } from '@murmura/trajectory'
import { despawnAfterTick } from '@murmura/trajectory/internal'
import type { Hostiles } from '../hostiles.ts'
import type { Playfield } from '../playfield.ts'
import { type Emitter, patterns } from './emitter.ts'
import type { Launcher, Launchers } from './launcher.ts'
import { type Pattern, volleyTime } from './pattern.ts'
import { degreesOf, Shot } from './shot.ts'

/** A volley that is due this close to the end of a tick belongs to the next, however the clock was rounded. */
const CLOCK_SLACK = 1e-7

/** Fires the volleys of all entities that hold one emitter. */
class Battery {
  readonly name: string
  private readonly pattern: Pattern
  private readonly holders: Query
  private readonly store: Store<Emitter['fields']>
  private readonly random: Random
  private readonly playfield: Playfield
  private readonly launchers: Launchers
  private readonly hostiles: Hostiles
  private readonly shot = new Shot()
  private readonly muzzle: Vector2 = [0.5, 0.5]
  private readonly direction: Vector2 = [0.5, 0.5]

  constructor(emitter: Emitter, playfield: Playfield, launchers: Launchers, hostiles: Hostiles) {
    this.name = emitter.name
    this.pattern = patterns.get(emitter) as Pattern
    this.holders = playfield.world.query(emitter)
    this.store = playfield.world.store(emitter)
    this.random = playfield.world.random(`emitter ${emitter.name}`)
    this.playfield = playfield
    this.launchers = launchers
    this.hostiles = hostiles
  }

  step(dt: number): void {
    const { pattern, playfield } = this
    const { time, fired, firing, fromX, fromY } = this.store
    const ids = this.holders.ids()
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index]
      if (fired[id] >= pattern.volleys) continue
      time[id] += dt
      const due = volleyTime(pattern, fired[id])
      if (firing[id] === 0) time[id] = Math.min(time[id], due)
      else if (due < time[id] - CLOCK_SLACK) this.fireWhatIsDue(id)
      fromX[id] = playfield.x[id]
      fromY[id] = playfield.y[id]
    }
  }

  private fireWhatIsDue(id: Entity): void {
    const { pattern, playfield, shot } = this
    const { time, fired, team, target } = this.store
    shot.team = team[id] || playfield.teamOf(id)
    shot.owner = playfield.ownerOf(id)
    let prey = playfield.placed(target[id])
    if (pattern.aim === 'target') prey ??= this.hostiles.nearest(id, shot.team, Infinity)
    shot.target = prey === undefined ? 0 : playfield.kit.entities.ref(prey)
    for (; fired[id] < pattern.volleys; fired[id]++) {
      const due = volleyTime(pattern, fired[id])
      if (due >= time[id] - CLOCK_SLACK) return
      shot.age = time[id] - due
      this.findMuzzle(id)
      const launcher = this.launchers.loading(pattern.kinds[fired[id] % pattern.kinds.length])
      this.fireVolley(
        launcher,
        pattern.direction + this.store.direction[id] + pattern.spin * due + this.lay(id, launcher, prey),
      )
    }
    if (pattern.atEnd !== 'despawn') return
    // No listener may run while the holders are walked.
    const ref = playfield.kit.entities.ref(id)
    playfield.kit.afterSystem(() => playfield.world.resolve(ref) && despawnAfterTick(playfield.world, id))
  }

  private fireVolley(launcher: Launcher, middle: number): void {
    const { shot, muzzle, random } = this
    const { count, arc, scatter, slowest, fastest, offset } = this.pattern
    const isFan = arc < 360 && count > 1
    const gap = isFan ? arc / (count - 1) : 360 / count
    const first = isFan ? middle - arc / 2 : middle
    for (let index = 0; index < count; index++) {
      shot.heading = first + index * gap + (scatter > 0 ? (random.next() - 0.5) * scatter : 0)
      shot.speed = fastest > slowest ? random.range(slowest, fastest) : slowest
      shot.x = muzzle[0] + (offset === 0 ? 0 : offset * math.cosDegrees(shot.heading))
      shot.y = muzzle[1] + (offset === 0 ? 0 : offset * math.sinDegrees(shot.heading))
      launcher.queue(shot)
    }
  }

  /** The holder's time on its trajectory when the shot was fired, or NaN if it was not moving along one. */
  private timeOnPath(id: Entity): number {
    const { followers, tables, plane } = this.playfield
    if (!tables.trajectory.has(id) || followers.planeOf(id) !== plane || followers.isChild(id)) return NaN
    const now = followers.store.time[id]
    const then = now - this.shot.age * followers.store.timeScale[id]
    return now < (followers.definitionOf(id)?.path.endTime ?? 0) && then > -CLOCK_SLACK ? then : NaN
  }

  /** Where the holder was when the shot was fired: exactly if it follows a trajectory, else on a straight line. */
  private findMuzzle(id: Entity): void {
    const { playfield, muzzle, shot } = this
    const pathTime = this.timeOnPath(id)
    if (!Number.isNaN(pathTime)) playfield.followers.pointAt(id, pathTime, muzzle)
    else {
      this.recentVelocity(id, muzzle)
      muzzle[0] = playfield.x[id] - muzzle[0] * shot.age
      muzzle[1] = playfield.y[id] - muzzle[1] * shot.age
    }
  }

  private recentVelocity(id: Entity, out: Vector2): void {
    const { playfield } = this
    const { fromX, fromY } = this.store
    if (playfield.tables.teleported.has(id)) out.fill(0)
    else if (Number.isNaN(fromX[id])) playfield.velocityOf(id, out)
    else {
      out[0] = (playfield.x[id] - fromX[id]) / playfield.world.dt
      out[1] = (playfield.y[id] - fromY[id]) / playfield.world.dt
    }
  }

  /** Sets the depth and elevation of a volley's shots, and returns the heading that they are counted from. */
  private lay(id: Entity, { load }: Launcher, prey: Entity | undefined): number {
    const { playfield, pattern, shot, muzzle } = this
    shot.depth = load !== undefined && playfield.plane === 'xz' ? playfield.middleOf(id) : playfield.depth[id]
    shot.elevation = pattern.elevation
    if (load === undefined || pattern.aim !== 'target' || prey === undefined) return this.aim(id, prey)
    shot.x = muzzle[0]
    shot.y = muzzle[1]
    shot.speed = (pattern.slowest + pattern.fastest) / 2
    this.launchers.gunner.aim(shot, load, prey, pattern.offset)
    shot.elevation += pattern.elevation
    return shot.heading
  }

  private aim(id: Entity, prey: Entity | undefined): number {
    const { playfield, muzzle, direction } = this
    switch (this.pattern.aim) {
      case 'target':
        return prey === undefined ? 0 : degreesOf(playfield.x[prey] - muzzle[0], playfield.y[prey] - muzzle[1])
      case 'facing':
        // On the ground, forward is -Z, a quarter turn back from the x axis.
        return degreesOf(...playfield.xAxisOf(id, direction)) - (playfield.plane === 'xz' ? 90 : 0)
      case 'travel': {
        const pathTime = this.timeOnPath(id)
        if (Number.isNaN(pathTime)) playfield.velocityOf(id, direction)
        else playfield.followers.velocityAt(id, pathTime, direction)
        if (direction[0] === 0 && direction[1] === 0) this.recentVelocity(id, direction)
        return degreesOf(direction[0], direction[1])
      }
      default:
        return 0
    }
  }
}

/** Makes the step that fires every emitter, in the order of their names. */
export function volleys(playfield: Playfield, launchers: Launchers, hostiles: Hostiles): Step {
  const tables = playfield.kit.components
  const flush = (): void => launchers.flush()
  const batteries: Battery[] = []
  let tablesSeen = 0
  return ({ dt }) => {
    while (tablesSeen < tables.length) {
      const { component } = tables[tablesSeen++]
      if (!patterns.has(component)) continue
      batteries.push(new Battery(component as Emitter, playfield, launchers, hostiles))
      batteries.sort((left, right) => compareText(left.name, right.name))
    }
    playfield.kit.afterSystem(flush)
    for (const battery of batteries) battery.step(dt)
  }
}
