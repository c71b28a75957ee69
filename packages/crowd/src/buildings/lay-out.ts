// Turns a building's options into its levels.
import { MurmuraError } from '@murmura/ecs-core'
import { checkArray, checkChoice, checkNumber, checkOptions, isPlainObject, show } from '@murmura/ecs-core/base'
import { COORDINATE, checkLine, checkPoint, type Point, type Polygon, Region } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { checkDoors, type FloorPlanOptions, unlistedPlan } from '../ground/floor-plan.ts'
import { rounded } from '../plans/drawing.ts'
import { boxAt, type Flight, type Floor, type Levels, type Mouth, pointAt, WAITING_DEPTH } from './levels.ts'
import type { BuildingOptions, EscalatorOptions, FlightOptions, StoreyOptions } from './options.ts'
import { SitePlan } from './site-plan.ts'

const KINDS = { stairs: 'stair', ramps: 'ramp', escalators: 'escalator' } as const
const FLIGHT_KEYS = ['between', 'bottom', 'top', 'width', 'cost']
/** The space between the two flights of a stair that turns. */
const WELL = 0.1
const LEAST_RISE = 0.05
/** Rise over run. */
const STEEPEST = 2
/** The speed against which routes weigh stairs and escalators, and the usual one on stairs. */
const LEVEL_SPEED = 1.34
const STAIR_SPEED = 0.6
const MOST_LEVELS = 4000

interface Draft extends Omit<Floor, 'plan'> {
  readonly plan: Required<Omit<FloorPlanOptions, 'origin'>> & { holes: Polygon[]; walls: (readonly Point[])[] }
}

/** The entries of an option that holds things by name. */
export function entriesOf<Value>(place: string, given: Readonly<Record<string, Value>> = {}): [string, Value][] {
  if (isPlainObject(given as unknown)) return Object.entries(given)
  throw new MurmuraError(`${place} must be an object with a name for each, but got ${show(given)}.`)
}

class Layout {
  readonly drafts: Draft[] = []
  readonly flights: Flight[] = []
  readonly mouths: Mouth[] = []

  addStorey(place: string, name: string, options: StoreyOptions, site: SitePlan): void {
    const { plan, zones = [], oneWay = [] } = options
    const move = (points: readonly Point[]): Point[] => site.move(name, points)
    const doors = [
      ...Object.entries(plan.doors).map(([door, ends]) => [door, move(ends)] as const),
      ...Object.entries(checkDoors(place, options.doors ?? {})),
    ].map(([door, ends]) => [`${name}.${door}`, ends])
    const draft: Draft = {
      name,
      isStorey: true,
      y: Math.fround(checkNumber(`${place}: "height"`, options.height, COORDINATE)),
      plan: {
        outline: move(plan.outline),
        holes: plan.holes.map(move),
        walls: plan.walls.map(move),
        doors: Object.fromEntries(doors),
      },
      zones: (checkArray(`${place}: "zones"`, zones, 'zones') as typeof zones).map((zone, index) => {
        const at = `${place}, zone ${index}`
        checkOptions(at, zone, ['area', 'speed', 'cost'])
        return {
          region: new Region(`${at}: "area"`, site.place(name, zone.area)),
          speed: checkNumber(`${at}: "speed"`, zone.speed ?? 1, { min: 0.01, max: 10 }),
          cost: checkNumber(`${at}: "cost"`, zone.cost ?? 0, { min: 0, max: 1000 }),
        }
      }),
    }
    const floor = this.drafts.push(draft) - 1
    for (const [index, given] of checkArray(`${place}: "oneWay"`, oneWay, 'lines').entries()) {
      const name = `${place}, one-way line ${index}`
      const line = checkLine(name, given, 2)
      if (line.length > 2) throw new MurmuraError(`${name} has ${line.length} points. Give its two ends.`)
      const [[fromX, fromZ], [toX, toZ]] = line
      const width = lengthOf(toX - fromX, toZ - fromZ)
      const [inX, inZ] = [(toZ - fromZ) / width, (fromX - toX) / width]
      const mouth = { name, floor, x: (fromX + toX) / 2, z: (fromZ + toZ) / 2, halfWidth: width / 2, flight: undefined }
      this.mouths.push({ ...mouth, inX, inZ, cost: 0 }, { ...mouth, inX: -inX, inZ: -inZ, cost: Infinity })
      draft.plan.walls.push(line)
    }
  }

  addFlights(
    place: string,
    name: string,
    kind: Flight['kind'],
    options: FlightOptions & Partial<EscalatorOptions>,
  ): void {
    const isEscalator = kind === 'escalator'
    checkOptions(place, options, [...FLIGHT_KEYS, ...(isEscalator ? ['runs', 'speed'] : ['turn', 'oneWay'])])
    const storeys = this.drafts.filter(({ isStorey }) => isStorey).map((draft) => draft.name)
    const floors = checkArray(`${place}: "between"`, options.between, 'names of storeys').map((storey) =>
      storeys.indexOf(checkChoice(`${place}: "between"`, storey, storeys)),
    )
    if (floors.length < 2) throw new MurmuraError(`${place}: "between" needs two or more storeys.`)
    const [x, z] = checkPoint(`${place}: "bottom"`, options.bottom)
    const [topX, topZ] = checkPoint(`${place}: "top"`, options.top)
    const length = checkNumber(`${place}: the distance from "bottom" to "top"`, lengthOf(topX - x, topZ - z), {
      min: 0.2,
    })
    const half = checkNumber(`${place}: "width"`, options.width ?? 1.2, { min: 0.3, max: 1000 }) / 2
    const way = isEscalator ? 'runs' : 'oneWay'
    const only =
      isEscalator || options.oneWay !== undefined
        ? checkChoice(`${place}: "${way}"`, options[way], ['up', 'down'])
        : undefined
    const speed = checkNumber(`${place}: "speed"`, options.speed ?? 0.5, { above: 0, max: 10 })
    const extra = checkNumber(`${place}: "cost"`, options.cost ?? 0, { min: 0, max: 1e5 })
    const side =
      options.turn === undefined
        ? 0
        : checkChoice(`${place}: "turn"`, options.turn, ['left', 'right']) === 'left'
          ? -1
          : 1
    const frame = { x, z, inX: (topX - x) / length, inZ: (topZ - z) / length }
    const offset = side * (2 * half + WELL)
    const [left, right] = [Math.min(0, offset) - half, Math.max(0, offset) + half]
    const depth = Math.max(2 * half, WAITING_DEPTH + WELL)
    const footprint = boxAt(frame, 0, side === 0 ? length : length + depth, left, right)

    const addRun = (lower: number, upper: number, across: number, isBack: boolean): void => {
      const [lowY, highY] = [lower, upper].map((floor) => this.drafts[floor].y)
      const slope = lengthOf(length, highY - lowY)
      const pace = LEVEL_SPEED / (isEscalator ? speed : kind === 'stair' ? STAIR_SPEED : LEVEL_SPEED)
      const flight = this.flights.push({ name, kind, mouth: this.mouths.length, length, lowY, highY, speed }) - 1
      for (const [floor, barred] of [
        [lower, 'down'],
        [upper, 'up'],
      ] as const) {
        const sense = (floor === lower) === isBack ? -1 : 1
        const [x, z] = pointAt(frame, sense < 0 ? length : 0, across)
        const cost = only === barred ? Infinity : slope * pace + (side === 0 ? extra : extra / 2)
        this.mouths.push({
          name: place,
          floor,
          x,
          z,
          inX: sense * frame.inX,
          inZ: sense * frame.inZ,
          halfWidth: half,
          cost,
          flight,
        })
      }
    }
    for (const [index, upper] of floors.slice(1).entries()) {
      const [below, above] = [floors[index], upper].map((floor) => this.drafts[floor])
      const rise = above.y - below.y
      if (rise < LEAST_RISE)
        throw new MurmuraError(
          `${place}: "${above.name}" is not above "${below.name}", at heights of ${rounded(above.y)} and ${rounded(below.y)} m. ` +
            'List "between" from the lowest up, and give each storey the height of its floor.',
        )
      if (rise > STEEPEST * length * (side === 0 ? 1 : 2))
        throw new MurmuraError(
          `${place} rises ${rounded(rise)} m in a run of ${rounded(side === 0 ? length : 2 * length)} m, which is a ladder. ` +
            `Move "top" further from "bottom", or check the heights of "${below.name}" and "${above.name}", which are in metres.`,
        )
      if (side === 0) addRun(floors[index], upper, 0, false)
      else {
        const plan = { outline: boxAt(frame, length, length + depth, left, right), holes: [], walls: [], doors: {} }
        const y = Math.fround(below.y + rise / 2)
        const landing =
          this.drafts.push({ name: `${name}, above ${below.name}`, isStorey: false, y, plan, zones: [] }) - 1
        addRun(floors[index], landing, 0, false)
        addRun(landing, upper, offset, true)
      }
    }
    for (const floor of floors) this.drafts[floor].plan.holes.push(footprint)
  }
}

export function layOut(name: string, options: BuildingOptions): Levels & { site: SitePlan } {
  const place = `Building "${name}"`
  const layout = new Layout()
  const storeys = entriesOf(`${place}: "storeys"`, options.storeys)
  if (storeys.length === 0) throw new MurmuraError(`${place} needs at least one storey.`)
  const site = new SitePlan(place, storeys)
  for (const [storey, given] of storeys) layout.addStorey(`${place}, storey "${storey}"`, storey, given, site)
  for (const [key, kind] of Object.entries(KINDS) as [keyof typeof KINDS, Flight['kind']][]) {
    for (const [flight, given] of entriesOf<FlightOptions>(`${place}: "${key}"`, options[key]))
      layout.addFlights(`${place}, ${kind} "${flight}"`, flight, kind, given)
  }
  const { drafts, flights, mouths } = layout
  checkNumber(`${place}: the number of floors and flights`, drafts.length + flights.length, { max: MOST_LEVELS })
  const floors = drafts.map((draft): Floor => ({ ...draft, plan: unlistedPlan(`${name}, ${draft.name}`, draft.plan) }))
  return { floors, flights, mouths, site }
}
