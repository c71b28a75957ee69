import type { DebugLayer, Pen } from '@murmura/ecs-core'
import type { BuildingTerrain } from './buildings/building-terrain.ts'
import { pointAt } from './buildings/levels.ts'
import { KEPT_MARKS } from './generated/walk.generated.ts'
import { outlineOf } from './geometry/footprint.ts'
import { Lattice } from './geometry/lattice.ts'
import { lengthOf } from './geometry/segment.ts'
import type { Terrain } from './ground/terrain.ts'
import { type Wall, wallsRound } from './ground/walls.ts'
import { boundsOfCrowd, countWalkers } from './measure/density.ts'
import type { FieldGrid } from './routes/field-grid.ts'
import type { Walking } from './walking.ts'

const WALL_COLOR = 0x8a93a6
const OPEN_DOOR_COLOR = 0x2f7d4f
const CLOSED_DOOR_COLOR = 0xff5544
const MOVING_COLOR = 0xffb74d
const FIELD_COLORS = [0x4fc3f7, 0xffb74d, 0x81c784, 0xf06292, 0xba9bf0, 0xfff176]
/** From one walker per square metre to five. */
const DENSITY_COLORS = [0x2b6cb0, 0x38a169, 0xecc94b, 0xed8936, 0xe53e3e]
/** The most arrows or patches along a side of the ground. */
const MOST_MARKS = 100
/** Keeps marks from flickering against the floor. */
const LIFT = 0.02
const RISER = 0.18

function markHeight(terrain: Terrain | undefined, x: number, y: number, z: number): number {
  return (terrain?.surface?.heightAt(x, y, z) ?? y) + LIFT
}

function drawWall(
  pen: Pen,
  terrain: Terrain | undefined,
  { fromX, fromZ, toX, toZ, minY, maxY }: Wall,
  color: number,
): void {
  const y = (minY + maxY) / 2 || 0
  pen.line(fromX, markHeight(terrain, fromX, y, fromZ), fromZ, toX, markHeight(terrain, toX, y, toZ), toZ, color)
}

/** The walls that bound each floor, and each flight with its steps. */
function drawLevels(pen: Pen, { levels, wallsByLevel, floors }: BuildingTerrain): void {
  for (const [floor, { y }] of levels.floors.entries()) {
    for (const { fromX, fromZ, toX, toZ } of wallsByLevel[floor].walls) {
      // The hole that a flight makes may lie outside the outline.
      const [x, z, scale] = [(fromX + toX) / 2, (fromZ + toZ) / 2, LIFT / lengthOf(toX - fromX, toZ - fromZ)]
      const sides = [scale, -scale].map((side) =>
        floors[floor].contains(x + side * (toZ - fromZ), z - side * (toX - fromX)),
      )
      if (sides.includes(true)) pen.line(fromX, y + LIFT, fromZ, toX, y + LIFT, toZ, WALL_COLOR)
    }
  }
  for (const { mouth, length, lowY, highY, kind } of levels.flights) {
    const lower = levels.mouths[mouth]
    const at = (share: number, side: number): [number, number, number] => {
      const [x, z] = pointAt(lower, share * length, side * lower.halfWidth)
      return [x, lowY + share * (highY - lowY) + LIFT, z]
    }
    for (const side of [-1, 1]) pen.line(...at(0, side), ...at(1, side), WALL_COLOR)
    const steps = kind === 'ramp' ? 0 : Math.ceil((highY - lowY) / RISER)
    for (let step = 1; step < steps; step++) pen.line(...at(step / steps, -1), ...at(step / steps, 1), WALL_COLOR, 0.5)
  }
}

function drawWalls(pen: Pen, { site }: Walking): void {
  if (site.awaitsColliders) return
  const terrain = site.look().terrain()
  if (site.building !== undefined) drawLevels(pen, site.building)
  else for (const wall of terrain?.walls.walls ?? []) drawWall(pen, terrain, wall, WALL_COLOR)
  for (const [name, door] of terrain?.doors ?? []) {
    drawWall(pen, terrain, door, site.doors.closed.includes(name) ? CLOSED_DOOR_COLOR : OPEN_DOOR_COLOR)
  }
  for (const solid of site.obstacles.table?.solids ?? []) {
    if (solid === undefined) continue
    for (const side of wallsRound(outlineOf(solid))) {
      drawWall(pen, terrain, { ...side, minY: solid.y, maxY: solid.y }, solid.stands ? WALL_COLOR : MOVING_COLOR)
    }
  }
}

/** The last of each cell's `words` in `nodes` is a direction, as x and z in 16 bits each. */
interface Arrows {
  readonly lattice: Lattice
  readonly nodes: Float32Array | Int32Array
  readonly words: number
  /** The height of its floor, in a building. */
  readonly y?: number
}

function arrowsOf({ floor, memory }: FieldGrid, y?: number): Arrows {
  return { lattice: floor.lattice, nodes: memory.nodes, words: 2, y }
}

function drawField(
  pen: Pen,
  terrain: Terrain | undefined,
  { lattice, nodes, words, y: floor = 0 }: Arrows,
  color: number,
): void {
  const directions = new Int16Array(nodes.buffer, nodes.byteOffset, nodes.length * 2)
  const stride = Math.ceil(Math.max(lattice.columns / MOST_MARKS, lattice.rows / MOST_MARKS, 0.75 / lattice.cellSize))
  const scale = (0.7 * stride * lattice.cellSize) / 32_000
  for (let row = 0; row < lattice.rows; row += stride) {
    for (let cell = row * lattice.columns; cell < (row + 1) * lattice.columns; cell += stride) {
      const at = 2 * (cell + 1) * words - 2
      const [x, z] = [(directions[at] & ~KEPT_MARKS) * scale, directions[at + 1] * scale]
      if (x === 0 && z === 0) continue
      const [tipX, tipZ] = [lattice.centreX(cell) + x / 2, lattice.centreZ(cell) + z / 2]
      const y = markHeight(terrain, tipX, floor, tipZ)
      pen.line(tipX - x, y, tipZ - z, tipX, y, tipZ, color)
      for (const side of [0.2, -0.2])
        pen.line(tipX, y, tipZ, tipX - 0.3 * x + side * z, y, tipZ - 0.3 * z - side * x, color)
    }
  }
}

function drawDensity(pen: Pen, { walkers, site }: Walking, floor: number): void {
  if (site.awaitsColliders) return
  const bounds = boundsOfCrowd(walkers, site)
  const size = Math.max(1.5, (bounds.maxX - bounds.minX) / MOST_MARKS, (bounds.maxZ - bounds.minZ) / MOST_MARKS)
  const lattice = new Lattice(bounds, size)
  const counts = new Float64Array(lattice.size)
  countWalkers(walkers, lattice, counts, site.building?.spanAt(floor))
  const y = floor + LIFT
  for (const [cell, count] of counts.entries()) {
    if (count === 0) continue
    const density = count / (size * size)
    const color = DENSITY_COLORS[Math.min(DENSITY_COLORS.length - 1, Math.floor(density))]
    const [x, z] = [lattice.centreX(cell) - size / 2, lattice.centreZ(cell) - size / 2]
    const opacity = Math.min(0.6, 0.15 + density * 0.3)
    pen.triangle([x, y, z, x, y, z + size, x + size, y, z + size], color, opacity)
    pen.triangle([x, y, z, x + size, y, z + size, x + size, y, z], color, opacity)
  }
}

/** The walls, the flow fields that have been used, and the density now. */
export function debugLayers(walking: Walking): DebugLayer[] {
  const drawFields = (pen: Pen): void => {
    const { fields, guides, site } = walking
    const floors = site.building?.levels.floors ?? []
    // Each field has one set of arrows, or in a building one for each floor.
    const byField: Arrows[][] = [
      ...Array.from(fields.stacked?.entries.values() ?? [], ([{ grid }]) =>
        grid.grids.map((each, floor) => arrowsOf(each, floors[floor].y)),
      ),
      ...Array.from(fields.grids.values(), (byFloor) => [arrowsOf([...byFloor.values()][0])]),
      ...Array.from(guides.shown.values(), ({ chart, ways }) => [
        { lattice: chart.lattice, nodes: ways, words: 1 << chart.shift },
      ]),
    ]
    for (const [index, sets] of byField.entries())
      for (const arrows of sets) drawField(pen, site.terrain(), arrows, FIELD_COLORS[index % FIELD_COLORS.length])
  }
  const storeys = walking.site.building?.levels.floors.filter(({ isStorey }) => isStorey) ?? [{ y: 0 }]
  const drawDensities = (pen: Pen): void => {
    for (const { y } of storeys) drawDensity(pen, walking, y)
  }
  return [
    { name: 'walls', shown: true, draw: (pen) => drawWalls(pen, walking) },
    { name: 'flow fields', draw: drawFields },
    { name: 'density', draw: drawDensities },
  ]
}
