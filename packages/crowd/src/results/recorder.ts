import type { Entity } from '@murmura/ecs-core'
import { compareText, ticksIn } from '@murmura/ecs-core/base'
import { Walker } from '../components.ts'
import { atHeight, rectangle } from '../geometry/polygon.ts'
import { boundsOfCrowd, type DensityMap, recordDensity } from '../measure/density.ts'
import { DEFAULT_MODEL, type WalkingModel } from '../models.ts'
import { PreMovement } from '../people/traits.ts'
import { WalkerExited } from '../stations/exit.ts'
import { Stations } from '../stations/station.ts'
import type { Walking } from '../walking.ts'
import { type Crush, CrushFinder, patchesOf } from './congestion.ts'
import type { CountOverTime, CrowdResults, ExitResult, PeopleResult, ResultsRecorder, Spread } from './results.ts'

/** Seconds between looks for congestion. */
const CRUSH_INTERVAL = 0.5
/** A heat map has cells of half a metre, or at most this many a side. */
const MOST_CELLS = 200

interface Timed {
  readonly tick: number
}

interface Person extends Timed {
  readonly ref: number
  readonly storey: number
  readonly model: WalkingModel
  readonly speed: number
  readonly radius: number
  readonly preMovement: number
}

interface Departure extends Timed {
  readonly name: string
  readonly place: NonNullable<ExitResult['place']>
  readonly person: Person | undefined
}

/** A count on each storey, and then of everyone. */
interface HeadCount extends Timed {
  readonly counts: readonly number[]
}

function spreadOf(values: readonly number[]): Spread {
  return {
    min: values.reduce((least, each) => Math.min(least, each)),
    mean: values.reduce((sum, each) => sum + each) / values.length,
    max: values.reduce((most, each) => Math.max(most, each)),
  }
}

function byModel(people: readonly Person[]): PeopleResult[] {
  const models = [...new Set(people.map(({ model }) => model))].sort((a, b) => compareText(a.name, b.name))
  return models.map((model) => {
    const own = people.filter((person) => person.model === model)
    const [speed, radius, preMovement] = (['speed', 'radius', 'preMovement'] as const).map((trait) =>
      spreadOf(own.map((person) => person[trait])),
    )
    return { model, count: own.length, speed, radius, preMovement }
  })
}

export class Recorder implements ResultsRecorder {
  private readonly walking: Walking
  private readonly evacuationTime: () => number | undefined
  private readonly storeys: readonly { readonly name: string; readonly y: number; readonly map: DensityMap }[]
  private readonly finder: CrushFinder
  private readonly crushTicks: number
  private readonly stops: (() => void)[]
  private people: Person[] = []
  private departures: Departure[] = []
  private headCounts: HeadCount[] = []
  private crushes: (Crush & Timed)[] = []
  /** By id, the latest person to have held it, and the one before. */
  private readonly holders: (Person | undefined)[] = []
  private readonly formerHolders: (Person | undefined)[] = []

  constructor(walking: Walking, evacuationTime: () => number | undefined) {
    const { walkers, site } = walking
    const { world } = walkers
    this.walking = walking
    this.evacuationTime = evacuationTime
    this.finder = new CrushFinder(walkers)
    this.crushTicks = Math.max(1, ticksIn(CRUSH_INTERVAL, world.dt))
    const { minX, minZ, maxX, maxZ } = boundsOfCrowd(walkers, site)
    const cellSize = Math.max(0.5, (maxX - minX) / MOST_CELLS, (maxZ - minZ) / MOST_CELLS)
    const floors = site.building?.levels.floors.filter(({ isStorey }) => isStorey) ?? [{ name: 'floor', y: 0 }]
    this.storeys = floors.map(({ name, y }) => {
      const area = site.building && atHeight(y, rectangle([minX, minZ], [maxX, maxZ]))
      return { name, y, map: recordDensity(walkers, site, { cellSize, area }) }
    })
    this.look()
    this.stops = [
      ...this.storeys.map(({ map }) => map.stop),
      world.events(WalkerExited).listen(({ name, walker, x, y, z }) => {
        const place = { x, z, storey: this.storeys[this.storeyUnder(x, y, z)].name }
        this.departures.push({ tick: world.tick, name, place, person: this.leaver(walker) })
      }),
      world.onTick(() => {
        this.look()
        if (world.tick % this.crushTicks !== 0) return
        for (const crush of this.finder.find(site.terrain())) this.crushes.push({ ...crush, tick: world.tick })
      }),
      world.onRestore(() => this.forgetAfter(world.tick)),
    ]
  }

  stop(): void {
    for (const stop of this.stops) stop()
  }

  read(): CrowdResults {
    const { world } = this.walking.walkers
    const names = new Set([...world.use(Stations).exitNames(), ...this.departures.map(({ name }) => name)])
    const evacuationTime = this.evacuationTime()
    const whole = (evacuationTime ?? world.time) - this.start
    const patches = patchesOf(this.crushes, this.crushTicks * world.dt, whole)
    return {
      evacuationTime,
      people: byModel(this.people),
      left: this.overTime(this.storeys.length),
      storeys: this.storeys.map(({ name, y, map }, storey) => {
        const left = this.overTime(storey)
        const people = this.people.filter((person) => person.storey === storey).length
        const out = this.departures.filter(({ person }) => person?.storey === storey)
        const clearedAt = left.counts.length > 1 && left.counts.at(-1) === 0 ? left.times.at(-1) : undefined
        const outAt = people > 0 && out.length === people ? out[people - 1].tick * world.dt : undefined
        return { name, height: y, people, clearedAt, outAt, left, density: map.toPlot() }
      }),
      exits: [...names].sort(compareText).map((name) => this.exitResult(name)),
      congestion: patches.map((patch) => ({
        storey: this.storeys[this.storeyUnder(patch.x, patch.y, patch.z)].name,
        ...patch,
      })),
    }
  }

  private get start(): number {
    return this.headCounts[0].tick * this.walking.walkers.world.dt
  }

  private exitResult(name: string): ExitResult {
    const { dt } = this.walking.walkers.world
    const own = this.departures.filter((departure) => departure.name === name)
    const times = own.map(({ tick }) => tick * dt)
    const out = { times: [this.start, ...times], counts: [...times.keys(), times.length] }
    return { name, people: own.length, firstAt: times[0], clearedAt: times.at(-1), place: own[0]?.place, out }
  }

  private overTime(column: number): CountOverTime {
    const changes = this.headCounts.filter(
      ({ counts }, index, all) => counts[column] !== all[index - 1]?.counts[column],
    )
    const { dt } = this.walking.walkers.world
    return { times: changes.map(({ tick }) => tick * dt), counts: changes.map(({ counts }) => counts[column]) }
  }

  /** The storey that a place is on, or from which its stair rises. */
  private storeyUnder(x: number, y: number, z: number): number {
    const { building } = this.walking.site
    if (building === undefined) return 0
    const level = building.levelAt([x, y, z])
    if (level < this.storeys.length) return level
    const [below] = building.spanAt(y)
    return Math.max(
      0,
      this.storeys.findIndex((storey) => storey.y === below),
    )
  }

  /** Who has just left with an id, which a newcomer may have taken since. */
  private leaver(e: Entity): Person | undefined {
    const { world } = this.walking.walkers
    const holder = this.holders[e]
    return holder && world.resolve(holder.ref) === undefined ? holder : this.formerHolders[e]
  }

  private look(): void {
    const { building } = this.walking.site
    const { world, query, position, course } = this.walking.walkers
    const counts = Array.from({ length: this.storeys.length + 1 }, () => 0)
    const ids = query.idsInPlace()
    for (let index = 0; index < ids.length; index++) {
      const e = ids[index]
      if (this.holders[e]?.ref !== world.ref(e)) this.meet(e)
      // A walker that has not moved since it was put somewhere does not know its level yet.
      const isKnown = building === undefined || building.spans(course.level[e], position.y[e])
      const level = isKnown ? course.level[e] : building.levelAt([position.x[e], position.y[e], position.z[e]])
      if (level < this.storeys.length) counts[level]++
    }
    counts[this.storeys.length] = ids.length
    const before = this.headCounts.at(-1)?.counts
    if (counts.some((count, index) => count !== before?.[index])) this.headCounts.push({ tick: world.tick, counts })
  }

  private meet(e: Entity): void {
    const { world, position, ordered, order } = this.walking.walkers
    const { model = DEFAULT_MODEL, speed, radius } = world.get(e, Walker)
    const waits = world.has(e, PreMovement) ? world.get(e, PreMovement).until - world.time : 0
    const person = {
      ...{ tick: world.tick, ref: world.ref(e), model, speed, radius },
      storey: this.storeyUnder(position.x[e], position.y[e], position.z[e]),
      preMovement: Math.max(0, waits, ordered.has(e) ? order.delay[e] : 0),
    }
    this.people.push(person)
    this.formerHolders[e] = this.holders[e]
    this.holders[e] = person
  }

  private forgetAfter(now: number): void {
    const { world } = this.walking.walkers
    const isPast = ({ tick }: Timed): boolean => tick <= now
    this.people = this.people.filter(isPast)
    this.departures = this.departures.filter(isPast)
    this.headCounts = this.headCounts.filter(isPast)
    this.crushes = this.crushes.filter(isPast)
    this.holders.length = this.formerHolders.length = 0
    for (const person of this.people) {
      const e = world.resolve(person.ref)
      if (e !== undefined) this.holders[e] = person
    }
    this.look()
  }
}
