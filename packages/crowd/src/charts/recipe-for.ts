import { sameFootprint } from '../geometry/footprint.ts'
import { Lattice } from '../geometry/lattice.ts'
import type { Bounds } from '../geometry/polygon.ts'
import type { Site } from '../ground/site.ts'
import { type FlowField, givenOptions } from '../routes/flow-field.ts'
import type { Walkers } from '../walkers.ts'
import type { Goals } from './goals.ts'
import { blankSource, countOf, pack, type Recipe, recipeOf, unpack } from './recipe.ts'
import { cellSizeFor, Extent } from './scale.ts'

/** On open ground a chart takes in the walkers that are within this of all else on it, to tell them which goal is nearest. */
const MOST_OUTREACH = 96
/** The least cell on ground with nothing to go round. */
const BARE_CELL = 1
/** Walkers are counted in squares of at least this side. */
const COUNTING_SIDE = 1.5
const USUAL_WALL_COST = 0.05

const unpacked = blankSource()

function boundsOnOpenGround({ query, position }: Walkers, site: Site, goals: Goals): Bounds {
  const extent = Extent.of(site.obstacles.standing)
  for (let index = 0; index < goals.count; index++) {
    const goal = goals.at(index)
    if (goal !== undefined) extent.add(goal.x, goal.z, goal.halfWidth + goal.halfDepth + goal.radius)
  }
  const { minX, minZ, maxX, maxZ } = extent
  const ids = goals.count > 1 ? query.idsInPlace() : []
  for (let index = 0; index < ids.length; index++) {
    const x = Math.min(maxX + MOST_OUTREACH, Math.max(minX - MOST_OUTREACH, position.x[ids[index]]))
    const z = Math.min(maxZ + MOST_OUTREACH, Math.max(minZ - MOST_OUTREACH, position.z[ids[index]]))
    if (!Number.isNaN(x + z)) extent.add(x, z, 0)
  }
  return extent.rounded()
}

function countWalkers({ query, position }: Walkers, lattice: Lattice, shift: number): Uint8Array {
  const across = (lattice.columns >> shift) + 1
  const counts = new Uint8Array(across * ((lattice.rows >> shift) + 1))
  for (const e of query.idsInPlace()) {
    const square = (lattice.row(position.z[e]) >> shift) * across + (lattice.column(position.x[e]) >> shift)
    counts[square] = Math.min(255, counts[square] + 1)
  }
  return counts
}

/** The recipe for a search to some goals over the ground as it is now. At least one of them must be somewhere. */
export function recipeFor(
  walkers: Walkers,
  site: Site,
  goals: Goals,
  radius: number,
  field: FlowField | undefined,
): Recipe {
  const terrain = site.terrain()
  const { standing } = site.obstacles
  const bounds = { ...(terrain?.bounds ?? boundsOnOpenGround(walkers, site, goals)) }
  const usual = Math.max(
    cellSizeFor(bounds, terrain?.inset ?? 0),
    terrain === undefined && standing.length === 0 ? BARE_CELL : 0,
  )
  const cellSize = (field && givenOptions(field).cellSize) ?? usual
  const densityCost = field?.densityCost ?? 0
  let countShift = 0
  while (cellSize * (1 << countShift) < COUNTING_SIDE) countShift++
  return recipeOf({
    ...{ bounds, cellSize, radius, densityCost, countShift },
    sources: pack(goals.count, (index) => goals.at(index)),
    obstacles: pack(standing.length, (index) => standing[index]),
    closedDoors: [...site.doors.closed],
    wallCost: field?.wallCost ?? USUAL_WALL_COST,
    counts: densityCost > 0 ? countWalkers(walkers, new Lattice(bounds, cellSize), countShift) : new Uint8Array(0),
  })
}

/** Whether a recipe has the obstacles and the closed doors that there are now. */
export function isOverGround({ obstacles, closedDoors }: Recipe, site: Site): boolean {
  const { standing } = site.obstacles
  const { closed } = site.doors
  return (
    closed.length === closedDoors.length &&
    closed.every((name, index) => name === closedDoors[index]) &&
    standing.length === countOf(obstacles) &&
    standing.every((solid, index) => sameFootprint(solid, unpack(obstacles, index, unpacked)))
  )
}
