import { type AnyComponent, type Entity, type Query, type Random, service } from '@murmura/ecs-core'
import { checkChoice } from '@murmura/ecs-core/base'
import { WalkTo } from '../components.ts'
import { Status } from '../generated/walk.generated.ts'
import { boundsOf } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { destinationsOf } from '../routes/flow-field.ts'
import { Outflow, takeTurn } from '../stations/exit.ts'
import type { Walking } from '../walking.ts'
import type { Choice, Stop } from './stages.ts'

/** What a walker is doing about its stage. */
export const PHASES = ['going', 'waiting', 'done', 'failed'] as const
const [GOING, WAITING, DONE, FAILED] = PHASES.keys()

/** People join a line from this far off, since those already in it may be in the way. */
const JOINING_DISTANCE = 1.5
/** The head of a queue is served once it is this near to its place. */
const AT_THE_HEAD = 0.5
/** The ticks between looks for another stage, for one who is cut off. */
const SECOND_THOUGHTS = 16

/** What a stage remembers. */
interface Ledger {
  /** How many have been sent on, and how many have joined. */
  sent: number
  tickets: number
  /** How many a queue may let go. */
  releases: number
  isOpen: boolean
  /** Who is being served, by ticket, and when they or an exit will be free. */
  serving: number
  freeAt: number
}

type Columns = Readonly<Record<'stage' | 'phase' | 'heading', Uint8Array> & { ticket: Float64Array }>

/** Each journey's workings in one world. */
export const Journeys = service<Map<AnyComponent, Travellers>>('CrowdJourneys', 'crowd()')

/** Those on one journey in one world. Columns count stages from 1, and 0 is the start. */
export class Travellers {
  private readonly walking: Walking
  private readonly stops: readonly Stop[]
  private readonly start: Choice
  private readonly query: Query
  private readonly columns: Columns
  private readonly ledgers: Record<string, Ledger>
  private readonly random: Random
  private readonly outflow: Outflow
  /** For this tick: how many are at or heading for each stage, and who waits at it. */
  private readonly counts: Uint32Array
  private readonly lines: Entity[][]

  constructor(walking: Walking, name: string, stops: readonly Stop[], start: Choice, query: Query, columns: Columns) {
    const { world } = walking.walkers
    this.walking = walking
    this.stops = stops
    this.start = start
    this.query = query
    this.columns = columns
    const ledger = (isOpen: boolean): Ledger => ({ sent: 0, tickets: 0, releases: 0, isOpen, serving: 0, freeAt: 0 })
    this.ledgers = world.local(
      Object.fromEntries([['start', ledger(false)], ...stops.map((stop) => [stop.name, ledger(stop.open)])]),
    )
    this.random = world.random(`journey ${name}`)
    this.outflow = new Outflow(walking.walkers)
    this.counts = new Uint32Array(stops.length + 1)
    this.lines = stops.map(() => [])
  }

  /** What a stage of some kind remembers. `place` starts the error for any other name. */
  ledgerOf(place: string, name: string, kind: Stop['kind']): Ledger {
    const names = this.stops.filter((stop) => stop.kind === kind).map((stop) => stop.name)
    return this.ledgers[checkChoice(place, name, names)]
  }

  /** Stops a walker that gives up the journey. */
  drop(e: Entity): void {
    if (this.columns.heading[e] !== 0) this.walking.walkers.world.remove(e, WalkTo)
  }

  step(): void {
    const { stops, counts, lines } = this
    const { stage, heading, phase, ticket } = this.columns
    const { world } = this.walking.walkers
    const ids = this.query.ids()
    counts.fill(0)
    for (const line of lines) line.length = 0
    for (let index = 0; index < ids.length; index++) if (phase[ids[index]] < DONE) counts[stage[ids[index]]]++
    for (let index = 0; index < ids.length; index++) {
      const e = ids[index]
      if (!world.alive(e)) continue
      if (stage[e] === 0) this.sendOn(e, this.start, this.ledgers.start)
      else if (stage[e] !== heading[e]) {
        ticket[e] = Math.max(0, ticket[e])
        this.setOut(e)
      } else if (phase[e] !== DONE) this.tend(e, stops[stage[e] - 1])
    }
    for (let index = 0; index < stops.length; index++)
      if (lines[index].length > 0) this.serve(stops[index], lines[index])
  }

  private setOut(e: Entity): void {
    const { stage, heading, phase } = this.columns
    const { route } = this.stops[stage[e] - 1]
    const { site, walkers } = this.walking
    heading[e] = stage[e]
    phase[e] = GOING
    if (site.ground !== undefined) walkers.world.add(e, WalkTo({ route, status: 'running' }))
    else {
      const { minX, minZ, maxX, maxZ } = boundsOf(route.goals[0])
      this.walkTo(e, (minX + maxX) / 2, 0, (minZ + maxZ) / 2, Math.min(maxX - minX, maxZ - minZ) / 2)
    }
  }

  private walkTo(e: Entity, x: number, y: number, z: number, within: number): void {
    this.walking.walkers.world.add(e, WalkTo({ x, y, z, within, route: undefined, status: 'running' }))
  }

  private tend(e: Entity, stop: Stop): void {
    const { phase, ticket, stage } = this.columns
    const { order, ordered, world } = this.walking.walkers
    const ledger = this.ledgers[stop.name]
    if (phase[e] !== WAITING) {
      if (!ordered.has(e)) this.setOut(e)
      // A walker that is cut off tries again when a door opens.
      phase[e] = order.status[e] === Status.failed ? FAILED : GOING
      if (phase[e] === FAILED && world.tick % SECOND_THOUGHTS === 0 && this.chooseAgain(e)) return
      if (order.status[e] !== Status.done && !this.isNearLine(e, stop)) return
      phase[e] = WAITING
      ticket[e] = stop.kind === 'waypoint' ? world.time + (stop.seconds?.draw(this.random) ?? 0) : ++ledger.tickets
    }
    if (stop.kind === 'waypoint' ? world.time + world.dt / 2 >= ticket[e] : ledger.isOpen)
      this.sendOn(e, stop.next, ledger)
    else if (stop.kind !== 'waypoint') this.lines[stage[e] - 1].push(e)
  }

  /** Sends one who is cut off from a least crowded stage to another of that choice, if any can be reached. */
  private chooseAgain(e: Entity): boolean {
    const { stage, ticket } = this.columns
    if (ticket[e] >= 0) return false
    const from = -1 - ticket[e]
    const choice = from === 0 ? this.start : this.stops[from - 1]?.next
    const other =
      choice && this.leastCrowded(choice.stages.filter((each) => each + 1 !== stage[e] && this.canReach(e, each)))
    if (other === undefined) return false
    stage[e] = other + 1
    this.counts[stage[e]]++
    this.setOut(e)
    return true
  }

  private canReach(e: Entity, stop: number): boolean {
    const { site, walkers, fields, guides } = this.walking
    if (site.ground === undefined) return true
    const { route } = this.stops[stop]
    const { x, y, z } = walkers.position
    const radius = walkers.walker.radius[e]
    site.look()
    const cost = guides.serves(route)
      ? guides.travelCost(route, x[e], z[e], radius)
      : fields.travelCost(route, x[e], z[e], radius, y[e])
    return cost < Infinity
  }

  private leastCrowded(stops: readonly number[]): number | undefined {
    const { counts } = this
    return stops.reduce((best, each) => (counts[each + 1] < counts[best + 1] ? each : best), stops[0])
  }

  /** The height of a stage's points. In a building it is that of the one storey that they lie on, unless it was given. */
  private heightOf({ y, route }: Stop): number {
    const { building } = this.walking.site
    if (y !== undefined || building === undefined) return y ?? 0
    const { place, polygon } = destinationsOf(route)[0].region
    return building.levels.floors[building.floorOf(place, polygon)].y
  }

  private isNearLine(e: Entity, stop: Stop): boolean {
    const { kind, places } = stop
    const { walkers, site } = this.walking
    const { position, velocity, course } = walkers
    if (
      places.length === 0 ||
      course.heldUp[e] + course.stalled[e] < 0.5 ||
      lengthOf(velocity.x[e], velocity.z[e]) > 0.5
    )
      return false
    // The overflow of a line grows round its last place, and a newcomer gets no further than the edge of that.
    const waiting = this.counts[this.columns.stage[e]]
    const reach = JOINING_DISTANCE + 2 * walkers.walker.radius[e] * Math.sqrt(Math.max(0, waiting - places.length))
    for (let index = kind === 'queue' ? places.length - 1 : 0; index < places.length; index++) {
      const [x, z] = places[index]
      if (walkers.distanceTo(e, x, z) > reach) continue
      if (
        site.terrain()?.walls.isClear(position.x[e], position.y[e], position.z[e], x, this.heightOf(stop), z, 0) ??
        true
      )
        return true
    }
    return false
  }

  /** Lets go those of a line whose turn it is, and has the rest take their places. */
  private serve(stop: Stop, line: Entity[]): void {
    const { walkers } = this.walking
    const { world, order } = walkers
    const { ticket } = this.columns
    const ledger = this.ledgers[stop.name]
    line.sort((left, right) => ticket[left] - ticket[right])
    let first = 0
    if (stop.kind === 'exit') {
      for (const e of line)
        if (world.alive(e) && takeTurn(ledger, stop.throughput, world))
          this.outflow.leave(e, 0, stop.name, world.time + world.dt)
      return
    }
    if (stop.kind === 'queue') {
      if (stop.seconds !== undefined && this.isServed(line[0], stop, ledger)) ledger.releases++
      for (; first < line.length && ledger.releases > 0; ledger.releases--)
        this.sendOn(line[first++], stop.next, ledger)
    }
    for (let rank = 0; first + rank < line.length; rank++) {
      const e = line[first + rank]
      const [x, z] = stop.places[Math.min(rank, stop.places.length - 1)]
      const isSent = order.route[e] === 0 && order.x[e] === Math.fround(x) && order.z[e] === Math.fround(z)
      if (!isSent && world.alive(e)) this.walkTo(e, x, this.heightOf(stop), z, 0.1)
    }
  }

  private isServed(e: Entity, { places, seconds }: Stop, ledger: Ledger): boolean {
    const { walkers } = this.walking
    const { world, order } = walkers
    const ticket = this.columns.ticket[e]
    if (ledger.serving !== ticket) {
      const isThere = order.route[e] === 0 && walkers.distanceTo(e, places[0][0], places[0][1]) <= AT_THE_HEAD
      const isSent = order.x[e] === Math.fround(places[0][0]) && order.z[e] === Math.fround(places[0][1])
      if (!(isThere || (isSent && order.status[e] !== Status.running))) return false
      ledger.serving = ticket
      ledger.freeAt = world.time + (seconds?.draw(this.random) ?? 0)
    }
    return world.time + world.dt / 2 >= ledger.freeAt
  }

  private sendOn(e: Entity, next: Choice | undefined, ledger: Ledger): void {
    const { stage, phase, ticket } = this.columns
    if (phase[e] < DONE) this.counts[stage[e]]--
    if (next === undefined) {
      phase[e] = DONE
      return
    }
    if (next.rule === 'leastCrowded') {
      ticket[e] = -1 - stage[e]
      stage[e] = (this.leastCrowded(next.stages.filter((each) => this.canReach(e, each))) ?? next.stages[0]) + 1
    } else {
      ticket[e] = Math.max(0, ticket[e])
      stage[e] = next.stages[this.choose(next, ledger)] + 1
    }
    this.counts[stage[e]]++
    this.setOut(e)
  }

  private choose({ rule, weights }: Choice, ledger: Ledger): number {
    const total = weights.reduce((sum, weight) => sum + weight)
    let left = rule === 'random' ? this.random.next() * total : ledger.sent++ % total
    for (const [index, weight] of weights.entries()) {
      left -= weight
      if (left < 0) return index
    }
    return weights.findLastIndex((weight) => weight > 0)
  }
}
