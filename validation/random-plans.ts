// Seeded offices that must empty with no option set: turned, off the grid, with narrow doors and with counterflow.
import { createWorld, math, type Part, Position, type Random, type World } from 'murmura'
import {
  type Building,
  building,
  Crowd,
  crowd,
  type FlightOptions,
  type FloorPlan,
  floorPlan,
  flowField,
  navMesh,
  type Point,
  type Polygon,
  pedestrian,
  rectangle,
  speedModel,
  steering,
  Walker,
  WalkTo,
  walkerExit,
} from 'murmura/crowd'

/** The walkers that every office is tried with. */
export const WALKERS = {
  orca: Walker,
  speedModel: Walker({ model: speedModel('random plans') }),
  steering: Walker({ model: steering('random plans apart', { separation: 1 }) }),
  pedestrian: pedestrian(),
} satisfies Record<string, Part>

/** How they find their way. */
export const ROUTES = ['field', 'mesh'] as const

/** One office, and who tries it. */
export interface OfficeTrial {
  readonly seed: number
  readonly walker: keyof typeof WALKERS
  readonly route: (typeof ROUTES)[number]
  /** Whether the office is repeated on two to four storeys. */
  readonly hasStoreys?: boolean
}

/** What became of the people in it. */
export interface OfficeResult {
  readonly people: number
  readonly seconds: number
  /** The state and place of each one who did not get out. */
  readonly left: readonly string[]
}

interface Office {
  readonly plan: FloorPlan
  readonly rooms: readonly Polygon[]
  /** One at each end of the corridor, and one in the far corner of a room, which draws people in through its door. */
  readonly exits: readonly Polygon[]
  /** Where stairs can go: one that turns, outside the west wall, and a straight one in the east lobby. */
  readonly stairs: Readonly<Record<string, Omit<FlightOptions, 'between'>>>
}

/** The time allowed, with plenty to spare: a single file passes a door in under two seconds a person. */
const SECONDS_FOR_ANY = 120
const SECONDS_PER_PERSON = 5

/** A corridor along X with rooms on both sides, and a door across it. */
function office(random: Random): Office {
  const [angle, shiftX, shiftZ] = [random.range(0, 2 * Math.PI), random.range(-50, 50), random.range(-50, 50)]
  const [cos, sin] = [math.cos(angle), math.sin(angle)]
  const turned = (points: readonly Point[]): Point[] =>
    points.map(([x, z]) => [shiftX + x * cos - z * sin, shiftZ + x * sin + z * cos])
  const [half, depth, width] = [random.range(0.45, 1.2), random.range(3, 6), random.range(3, 6)]
  const length = width * Math.floor(random.range(2, 5))
  const thickness = random.chance(0.4) ? 0 : random.range(0.08, 0.4)
  const holes: Polygon[] = []
  const walls: Point[][] = []
  const wall = (from: Point, to: Point): void => {
    if (thickness === 0) walls.push(turned([from, to]))
    else if (from[1] === to[1]) holes.push(turned(rectangle(from, [to[0], to[1] + Math.sign(to[1]) * thickness])))
    else holes.push(turned(rectangle([from[0] - thickness / 2, from[1]], [to[0] + thickness / 2, to[1]])))
  }
  const rooms: Polygon[] = []
  for (const side of [-1, 1]) {
    const [near, far] = [side * half, side * (half + depth)]
    for (let x = 0; x < length - 1; x += width) {
      const door = random.range(0.8, 1.2)
      const jamb = x + random.range(0.3, width - door - 0.3)
      wall([x, near], [jamb, near])
      wall([jamb + door, near], [x + width, near])
      wall([x, near], [x, far])
      rooms.push(turned(rectangle([x, near + side * thickness], [x + width, far])))
    }
    wall([length, near], [length, far])
    const door = random.range(0.4, 0.6)
    if (door < half) wall([length - 0.01, side * door], [length - 0.01, near])
  }
  const outline = turned(rectangle([-3, -half - depth], [length + 3, half + depth]))
  const exits = [
    rectangle([-3, -1], [-2, 1]),
    rectangle([length + 2, -1], [length + 3, 1]),
    rectangle([0.3, half + depth - 1], [1.3, half + depth]),
  ]
  const [turning, straight] = [random.range(0.8, 1.4), random.range(0.8, 1.4)]
  const [westBottom, westTop, eastBottom, eastTop] = turned([
    [-3, 0],
    [-3 - random.range(2, 4), 0],
    [length + 3 - straight / 2, -2.3],
    [length + 3 - straight / 2, 2.3],
  ])
  const stairs = {
    west: { bottom: westBottom, top: westTop, width: turning, turn: random.pick(['left', 'right'] as const) },
    east: { bottom: eastBottom, top: eastTop, width: straight },
  }
  return { plan: floorPlan('Office', { outline, holes, walls }), rooms, exits: exits.map(turned), stairs }
}

/** The office on several storeys, with one or both stairs. The exit in a room is on the top storey, so some climb. */
function stacked({ plan, rooms, exits, stairs }: Office, random: Random): Omit<Office, 'plan'> & { ground: Building } {
  const between = Array.from({ length: random.int(2, 4) }, (_, index) => `storey ${index}`)
  const [lowest, rise] = [random.range(-5, 20), random.range(2.5, 4)]
  const chosen = random.pick([['west'], ['east'], ['west', 'east']])
  const ground = building('Offices', {
    storeys: Object.fromEntries(between.map((name, index) => [name, { plan, height: lowest + index * rise }])),
    stairs: Object.fromEntries(chosen.map((name) => [name, { ...stairs[name], between }])),
  })
  return {
    ground,
    stairs,
    rooms: rooms.map((room, index) => ground.on(between[index % between.length], room)),
    exits: [
      ground.on(between[0], exits[0]),
      ground.on(between[0], exits[2]),
      ground.on(between[between.length - 1], exits[2]),
    ],
  }
}

function middleOf(area: Polygon): { x: number; y: number; z: number } {
  return { x: (area[0][0] + area[2][0]) / 2, y: area.y ?? 0, z: (area[0][1] + area[2][1]) / 2 }
}

/** Fills an office with people, each bound for any of its exits. */
export async function startOffice({ seed, walker, route, hasStoreys }: OfficeTrial): Promise<World> {
  const dice = await createWorld({ seed, capacity: 1 })
  const flat = office(dice.random())
  const { plan } = flat
  const { ground, rooms, exits } = hasStoreys
    ? stacked(flat, dice.random())
    : { ...flat, ground: route === 'mesh' ? navMesh('Office', { from: plan }) : plan }
  const tickRate = [20, 30, 60][seed % 3]
  dice.dispose()
  const world = await createWorld({ seed, tickRate, capacity: 200, plugins: [crowd({ ground })] })
  const random = world.random('people')
  const orders = exits.map((area, index) => {
    world.spawn(walkerExit(`Exit ${index}`, { area }))
    return WalkTo(route === 'mesh' ? middleOf(area) : { route: flowField(`To ${index}`, { goals: [area] }) })
  })
  for (const room of rooms) {
    for (const e of world.use(Crowd).scatter(room, Math.floor(random.range(3, 15)), WALKERS[walker])) {
      world.add(e, orders[Math.floor(random.range(0, 2.5))])
    }
  }
  return world
}

/** Runs an office until it is empty, or for longer than that should take. */
export async function emptyOffice(trial: OfficeTrial, watch?: (world: World) => void): Promise<OfficeResult> {
  const world = await startOffice(trial)
  const inside = world.query(Walker)
  const people = inside.count
  const allowed = (SECONDS_FOR_ANY + SECONDS_PER_PERSON * people) * (trial.hasStoreys ? 2 : 1)
  while (inside.count > 0 && world.time < allowed) {
    world.step()
    watch?.(world)
  }
  const left = Array.from(inside.ids(), (e) => {
    const place = Object.values(world.get(e, Position)).map((value) => value.toFixed(2))
    return `${world.get(e, Walker).state} at ${place.join(', ')}`
  })
  const seconds = world.time
  world.dispose()
  return { people, seconds, left }
}
