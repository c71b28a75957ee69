import {
  type AnyComponent,
  type Entity,
  GroundHeight,
  MurmuraError,
  type Part,
  type Plugin,
  plugin,
  service,
  system,
  type Vector,
  type World,
} from '@murmura/ecs-core'
import { checkBoolean, checkNumber, compareText, show, suggest } from '@murmura/ecs-core/base'
import { debugLayers } from './debug-layers.ts'
import { DOZES_AFTER } from './generated/walk.generated.ts'
import type { Polygon } from './geometry/polygon.ts'
import { isHeightMap } from './ground/height-map.ts'
import { isNavMesh } from './ground/nav-mesh.ts'
import { Sight } from './ground/sight.ts'
import { Site } from './ground/site.ts'
import type { Journey } from './journeys/journey.ts'
import { Journeys, type Travellers } from './journeys/travellers.ts'
import { type DensityMap, type DensityOptions, recordDensity } from './measure/density.ts'
import { type ProgressWatch, watchProgress } from './measure/progress.ts'
import { type CrowdReport, reportOn } from './measure/report.ts'
import { recordTracks, type Tracks, type TracksOptions } from './measure/tracks.ts'
import { Detours, navigation } from './navigation.ts'
import { type CrowdOptions, settleOptions } from './options.ts'
import { scatter } from './placing/scatter.ts'
import { type BlastOptions, Pushes } from './pushes.ts'
import { Quarries } from './quarries.ts'
import { Recorder } from './results/recorder.ts'
import type { ResultsRecorder } from './results/results.ts'
import { destinationsOf, type FlowField } from './routes/flow-field.ts'
import { Departures } from './stations/exit.ts'
import { Roster, Stations } from './stations/station.ts'
import { Walkers } from './walkers.ts'
import { Walking, Workings } from './walking.ts'

/** A world's crowd. */
export interface Crowd {
  /** When the last walker left by an exit, in seconds; `undefined` while any are left, or a source owes any. */
  readonly evacuationTime: number | undefined
  /** Spawns walkers spread evenly over an area, clear of walls and of all other walkers, and returns their ids. */
  scatter(area: Polygon, count: number, ...parts: Part[]): Uint32Array
  /** Opens a door of the floor plan. Routes follow at the next tick, and walkers that were cut off try again. */
  openDoor(name: string): void
  closeDoor(name: string): void
  isDoorOpen(name: string): boolean
  /**
   * What it costs to get from a point to a field's nearest goal: metres, plus wall and density costs. Infinite if a
   * body of `radius` is cut off there. Default: 0.2, or the field's `clearance` if that is less. In a building, `y` picks the storey.
   */
  travelCost(field: FlowField, x: number, z: number, radius?: number, y?: number): number
  /**
   * Whether no hill, wall, closed door or obstacle is between two places. An entity looks from 1.5 m above its `Position`.
   * Walkers hide nothing, and nor does an obstacle with either place inside it.
   */
  canSee(from: Entity | Readonly<Vector>, to: Entity | Readonly<Vector>): boolean
  /** The entity that a walker is after: its `target`, or the one that a field with `toward` leads it to from where it is. */
  goalOf(walker: Entity): Entity | undefined
  /** The distance from a walker's edge to that of another walker or of an obstacle, or else to a `Position`, seen from above. */
  gapBetween(walker: Entity, other: Entity): number
  /** The obstacle that is nearest to a walker, if the gap between their edges is at most `gap` (0.5): what it is up against. */
  obstacleNear(walker: Entity, gap?: number): Entity | undefined
  /** Throws a walker at a velocity that fades. Pushes add up, stop at walls, and are passed on to those in the way. */
  push(walker: Entity, velocity: Readonly<Partial<Vector>>): void
  /** Pushes away from a point all walkers near it whom no wall shields, and returns them. Without a `y`, height is ignored. */
  blast(centre: Readonly<Partial<Vector>>, options: BlastOptions): Entity[]
  /** Whether a push is still carrying a walker. */
  isPushed(walker: Entity): boolean
  /** Whether a walker has come to rest, and costs next to nothing until it is disturbed. */
  isAsleep(walker: Entity): boolean
  /** Lets some (1) go on from the head of a journey's queue: those who are there, and then those who come. */
  release<Name extends string>(journey: Journey<Name>, queue: NoInfer<Name>, count?: number): void
  /** Opens or shuts a journey's waiting area. An open one holds nobody. */
  setOpen<Name extends string>(journey: Journey<Name>, waitingArea: NoInfer<Name>, open: boolean): void
  /** Starts recording where every walker is. */
  recordTracks(options?: TracksOptions): Tracks
  /** Starts recording a heat map of density. */
  recordDensity(options?: DensityOptions): DensityMap
  /** Starts recording when each storey and exit clears, how many are left, and where it is congested. */
  recordResults(): ResultsRecorder
  /** Who is left, where and why. */
  report(): CrowdReport
  /** Starts timing how long the crowd has been getting nowhere. */
  watchProgress(): ProgressWatch
}

/** The service that `crowd()` provides. */
export const Crowd = service<Crowd>('Crowd', 'crowd()')

function crowdOf(world: World, walking: Walking): Crowd {
  const { walkers, site, fields, guides } = walking
  const sight = new Sight(world, site)
  const quarries = new Quarries(walkers, site, guides)
  const pushes = new Pushes(walkers, site)
  const departures = world.resource(Departures)
  const isDoorOpen = (name: string): boolean => {
    const doors = site.building ? [...site.building.doors.keys()] : Object.keys(site.plan?.doors ?? {})
    if (doors.includes(name)) return !site.doors.closed.includes(name)
    throw new MurmuraError(`The crowd's ground has no door ${show(name)}. ${suggest(String(name), doors)}`)
  }
  const travellersOf = (place: string, journey: AnyComponent): Travellers => {
    if (journey?.kind !== 'journey') throw new MurmuraError(`${place} takes a journey, but got ${show(journey)}.`)
    // Its first use in a world sets it up.
    world.store(journey)
    return world.use(Journeys).get(journey) as Travellers
  }
  const setDoor = (name: string, open: boolean): void => {
    if (isDoorOpen(name) === open) return
    const others = site.doors.closed.filter((each) => each !== name)
    site.doors.closed = open ? others : [...others, name].sort(compareText)
    site.doors.moved = true
  }
  const evacuationTime = (): number | undefined => {
    const isEmpty = departures.count > 0 && walkers.query.count === 0
    return isEmpty && world.use(Stations).debts().length === 0 ? departures.lastTime : undefined
  }
  return {
    get evacuationTime(): number | undefined {
      return evacuationTime()
    },
    scatter: (area, count, ...parts) => scatter(walking, area, count, parts),
    openDoor: (name) => setDoor(name, true),
    closeDoor: (name) => setDoor(name, false),
    isDoorOpen,
    travelCost(field, x, z, radius, y = 0): number {
      if (field?.type !== 'flowField') throw new MurmuraError(`travelCost: ${show(field)} is not a flow field.`)
      const body =
        radius === undefined
          ? Math.min(0.2, field.clearance)
          : checkNumber('travelCost: radius', radius, { above: 0, max: 1000 })
      checkNumber('travelCost: x', x)
      checkNumber('travelCost: z', z)
      checkNumber('travelCost: y', y)
      site.look()
      const cost = guides.serves(field)
        ? guides.travelCost(field, x, z, radius)
        : fields.travelCost(field, x, z, body, y)
      if (site.building !== undefined) return cost
      return cost < Infinity && destinationsOf(field).some(({ region }) => region.contains(x, z)) ? 0 : cost
    },
    canSee: (from, to) => sight.isClear(from, to),
    goalOf: (walker) => quarries.goalOf(walker),
    gapBetween: (walker, other) => quarries.gapBetween(walker, other),
    obstacleNear: (walker, gap = 0.5) => quarries.obstacleNear(walker, gap),
    push: (walker, velocity) => pushes.push(walker, velocity),
    blast: (centre, options) => pushes.blast(centre, options),
    isPushed(walker): boolean {
      walkers.check('Crowd.isPushed', walker)
      return walkers.course.pushX[walker] !== 0 || walkers.course.pushZ[walker] !== 0
    },
    isAsleep(walker): boolean {
      walkers.check('Crowd.isAsleep', walker)
      return walkers.course.calm[walker] >= DOZES_AFTER
    },
    release(journey, queue, count = 1): void {
      checkNumber('Crowd.release: the count', count, { integer: true, min: 0 })
      travellersOf('Crowd.release', journey).ledgerOf('Crowd.release: the queue', queue, 'queue').releases += count
    },
    setOpen(journey, area, open): void {
      const ledger = travellersOf('Crowd.setOpen', journey).ledgerOf(
        'Crowd.setOpen: the waiting area',
        area,
        'waitingArea',
      )
      ledger.isOpen = checkBoolean('Crowd.setOpen: "open"', open)
    },
    recordTracks: (options = {}) => recordTracks(walkers, site, options),
    recordDensity: (options = {}) => recordDensity(walkers, site, options),
    recordResults: () => new Recorder(walking, evacuationTime),
    report: () => reportOn(walking),
    watchProgress: () => watchProgress(walkers),
  }
}

const letWalkersIn = system(
  'crowd sources',
  (world) => {
    const stations = world.use(Stations)
    return ({ dt }) => {
      stations.run('source', dt)
      stations.runRounds()
    }
  },
  { phase: 'move' },
)

const moveWalkers = system(
  'crowd',
  (world) => {
    const walking = world.use(Workings)
    const stations = world.use(Stations)
    return ({ dt }) => {
      walking.tick(dt)
      stations.run('meter', dt)
      stations.run('exit', dt)
    }
  },
  { phase: 'move', after: letWalkersIn },
)

/** Moves every `Walker`, in the `move` phase, and provides `Crowd`. */
export function crowd(options: CrowdOptions = {}): Plugin {
  const settings = settleOptions(options)
  return plugin('crowd', {
    requires: isNavMesh(settings.ground) ? [navigation()] : [],
    systems: [letWalkersIn, moveWalkers],
    setup(world): void {
      const walking = new Walking(new Walkers(world), new Site(world, settings.ground), settings)
      world.provide(Workings, walking)
      world.provide(Stations, new Roster(world))
      world.provide(Journeys, new Map())
      world.provide(Crowd, crowdOf(world, walking))
      const { ground } = settings
      if (isNavMesh(ground))
        world.provide(Detours, (mesh) => (mesh === ground ? walking.site.look().pathfinder() : undefined))
      if (isHeightMap(ground)) world.provide(GroundHeight, { at: ground.heightAt })
      world.debugLayers.push(...debugLayers(walking))
    },
  })
}
