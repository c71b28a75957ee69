import type { Entity } from '@murmura/ecs-core'
import { Walker } from '../components.ts'
import { State } from '../generated/walk.generated.ts'
import type { Point } from '../geometry/polygon.ts'
import { lengthOf } from '../geometry/segment.ts'
import { type Debt, Stations } from '../stations/station.ts'
import type { Walking } from '../walking.ts'
import { CLOSE, fewer, gatherings, LOOSE } from './gatherings.ts'

type WalkerState = keyof typeof State

const GRAVEST_FIRST = [
  'unreachable',
  'stuck',
  'no room',
  'no exit',
  'no order',
  'no rate',
  'jam',
  'walking',
  'waiting',
  'to come',
] as const

type Cause = (typeof GRAVEST_FIRST)[number]

/** People who are still in one place for one reason, or a source that still owes some. */
export interface CrowdPlace {
  /** Only `jam`, `walking`, `waiting` and `to come` pass by themselves. `to come`, `no room` and `no rate` are of sources. */
  readonly cause: Cause
  /** How many people. For a source without a limit, those that are due. */
  readonly count: number
  /** A circle round them, in the world's coordinates. */
  readonly x: number
  readonly y: number
  readonly z: number
  readonly radius: number
  /** How many are in each `Walker.state`. */
  readonly states: Readonly<Partial<Record<WalkerState, number>>>
  readonly walkers: readonly Entity[]
  /** The name of the source, if it is one. */
  readonly source?: string
  /** All that as a sentence, in the floor plan's own coordinates. */
  readonly text: string
}

/** Who is left in a crowd, where, and why. */
export interface CrowdReport {
  /** How many walkers there are. */
  readonly left: number
  /** How many exits are open. */
  readonly exits: number
  /** The gravest cause first, then the most people. */
  readonly places: readonly CrowdPlace[]
  /** A numbered line for each place. */
  readonly text: string
}

function people(count: number): string {
  return count === 1 ? '1 person' : `${count} people`
}

function whereabouts({ site }: Walking, x: number, y: number, z: number, radius: number): string {
  const [originX, originZ]: Point = site.origin
  const figure = (value: number): number => Math.round(value * 10) / 10
  const height = Math.abs(y) >= 1 ? `, at a height of ${figure(y)} m` : ''
  return `${radius < 1 ? 'at' : `within ${Math.ceil(radius)} m of`} (${figure(x + originX)}, ${figure(z + originZ)})${height}`
}

function explain({ site, walkers }: Walking, cause: Cause, ids: readonly Entity[]): string {
  const { closed } = site.doors
  const doors = closed.length > 0 ? ` Closed doors: ${closed.join(', ')}.` : ''
  if (ids.length > 0 && ids.every((e) => walkers.walker.speed[e] === 0)) return 'their speed is 0.'
  switch (cause) {
    case 'unreachable':
      return `their goal is unreachable, as it is gone or no way to it is wide enough.${doors}`
    case 'stuck':
      return `stuck, against each other or something that their route does not lead round.${doors}`
    case 'no exit':
      return walkers.world.use(Stations).exitCount() > 0
        ? 'they have arrived, but no exit covers the place. Put their goal inside an exit.'
        : `they have arrived, but the world has no exit. Spawn ${site.building ? "the building's allExits" : 'a walkerExit'}.`
    case 'no order':
      return 'they have no order. Give them a WalkTo.'
    case 'jam':
      return `held up in a jam.${doors}`
    case 'waiting':
      return 'waiting to set off.'
    default:
      return 'still walking.'
  }
}

function placeOfWalkers(walking: Walking, cause: Cause, ids: Entity[]): CrowdPlace {
  const { position, walker } = walking.walkers
  const mean = (column: Float32Array): number => ids.reduce((sum, e) => sum + column[e], 0) / ids.length
  const [x, y, z] = [position.x, position.y, position.z].map(mean)
  const states: Partial<Record<WalkerState, number>> = {}
  let radius = 0
  for (const e of ids) {
    const state = Walker.fields.state.choices[walker.state[e]]
    states[state] = (states[state] ?? 0) + 1
    radius = Math.max(radius, lengthOf(position.x[e] - x, position.z[e] - z) + walker.radius[e])
  }
  const tally = Object.entries(states).map(([state, count]) => `${count} ${state}`)
  const who = `${people(ids.length)}${tally.length > 1 ? ` (${tally.join(', ')})` : ''}`
  const text = `${who} ${whereabouts(walking, x, y, z, radius)}: ${explain(walking, cause, ids)}`
  return { cause, count: ids.length, x, y, z, radius, states, walkers: ids.sort((left, right) => left - right), text }
}

function placeOfSource(walking: Walking, { name, cause, count, isEndless, region, hasFloor }: Debt): CrowdPlace {
  const { minX, minZ, maxX, maxZ } = region.bounds
  const [x, z, radius] = [(minX + maxX) / 2, (minZ + maxZ) / 2, lengthOf(maxX - minX, maxZ - minZ) / 2]
  const why = {
    'to come': (): string => (isEndless ? 'it never stops. Give it a limit.' : 'they are still to come.'),
    'no rate': (): string => 'its rate is 0.',
    'no room': (): string =>
      hasFloor()
        ? 'it cannot place them, as others stand in its area.'
        : 'it cannot place them, as no body of their size fits on the ground in its area.',
  }[cause]()
  const owes = isEndless ? 'has no limit' : `owes ${people(count)}`
  const text = `Source "${name}" ${whereabouts(walking, x, 0, z, radius)} ${owes}: ${why}`
  return { cause, count, x, y: 0, z, radius, states: {}, walkers: [], source: name, text }
}

export function reportOn(walking: Walking): CrowdReport {
  const { walkers } = walking
  const { velocity, walker, ordered } = walkers
  const ids = Array.from(walkers.query.idsInPlace())
  // An order that was given since the last tick has not been taken up yet.
  const stateOf = (e: Entity): number =>
    walker.state[e] === State.idle && ordered.has(e) ? State.waiting : walker.state[e]
  const gathered = (cellSize: number, ...states: number[]): Entity[][] =>
    gatherings(
      walkers,
      ids.filter((e) => states.includes(stateOf(e))),
      cellSize,
    )
  // Where some are stuck, others shuffle, so the cause is that of the whole gathering.
  const causeOf = (members: Entity[]): Cause => {
    const share = (test: (e: Entity) => boolean): number => members.filter(test).length / members.length
    if (share((e) => stateOf(e) === State.stuck) >= 0.1) return 'stuck'
    const isSlow = (e: Entity): boolean => lengthOf(velocity.x[e], velocity.z[e]) < walker.speed[e] / 3
    return members.length > 2 && share(isSlow) >= 0.5 ? 'jam' : 'walking'
  }
  const underWay = gathered(CLOSE, State.stuck, State.moving)
  const byCause: [Cause, Entity[][]][] = [
    ['unreachable', gathered(LOOSE, State.unreachable)],
    ['no exit', gathered(CLOSE, State.arrived)],
    ['no order', gathered(LOOSE, State.idle)],
    ['waiting', gathered(LOOSE, State.waiting)],
    ...(['stuck', 'jam', 'walking'] as const).map((cause): [Cause, Entity[][]] => [
      cause,
      underWay.filter((members) => causeOf(members) === cause),
    ]),
  ]
  const places = [
    ...byCause.flatMap(([cause, all]) => fewer(walkers, all).map((each) => placeOfWalkers(walking, cause, each))),
    ...walkers.world
      .use(Stations)
      .debts()
      .map((debt) => placeOfSource(walking, debt)),
  ].sort((a, b) => GRAVEST_FIRST.indexOf(a.cause) - GRAVEST_FIRST.indexOf(b.cause) || b.count - a.count)
  const heading =
    ids.length === 0 ? 'Nobody is left.' : `${people(ids.length)} ${ids.length === 1 ? 'is' : 'are'} left.`
  const text = [heading, ...places.map((place, index) => `  ${index + 1}. ${place.text}`)].join('\n')
  return { left: ids.length, exits: walkers.world.use(Stations).exitCount(), places, text }
}
