import type { Terrain } from '../ground/terrain.ts'
import { type FlowField, givenOptions } from './flow-field.ts'

/** Bodies are sorted into bands of radius, each this many times the one before. One starts at `USUAL_BAND`. */
const BAND_RATIO = 1.5
const USUAL_BAND = 0.2
const LEAST_RADIUS = 0.027
/** Widths of bodies are rounded up to this, which bounds the number of grids. */
const WIDTH_STEP = 0.005
/** What 32 bits can lose of a radius, or of a gap's width. */
const ROUNDING = 1e-4
/** Cells are made finer than the usual while there are fewer than the first, and coarser to stay under the second. */
const FEW_CELLS = 30_000
const MANY_CELLS = 500_000
const MOST_ALONG_A_SIDE = 20_000

/** The measures of the grids that a field has for one band of bodies. */
export interface Gauge {
  /** The greatest radius in the band. */
  readonly radius: number
  /** How far nodes keep from walls. */
  readonly clearance: number
  readonly cellSize: number
}

function defaultCellSize({ bounds }: Terrain, clearance: number): number {
  const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ]
  const wanted = Math.min(1.25 * Math.max(clearance, USUAL_BAND), Math.sqrt((width * depth) / FEW_CELLS))
  const affordable = Math.max(Math.sqrt((width * depth) / MANY_CELLS), Math.max(width, depth) / MOST_ALONG_A_SIDE)
  return Math.max(0.1, clearance / 2, wanted, affordable)
}

/** The gauge for a body, and the width under which gaps are shut to it. Neither falls as the radius grows. */
export function gaugeFor(field: FlowField, terrain: Terrain, bodyRadius: number): Gauge & { shutUnder: number } {
  const given = givenOptions(field)
  const radius = Math.max(LEAST_RADIUS, bodyRadius - terrain.inset)
  let band = USUAL_BAND
  while (band > radius + ROUNDING) band /= BAND_RATIO
  while (band * BAND_RATIO <= radius + ROUNDING) band *= BAND_RATIO
  const asked = (given.clearance ?? 0) - terrain.inset
  const clearance = Math.max(band, asked)
  const width = (Math.floor((2 * radius + ROUNDING) / WIDTH_STEP) + 1) * WIDTH_STEP
  return {
    radius: band * BAND_RATIO,
    clearance,
    cellSize: given.cellSize ?? defaultCellSize(terrain, clearance),
    shutUnder: Math.max(width, 2 * asked) - ROUNDING,
  }
}

/** The width of the widest gap that can matter to a gauge's bodies by being shut. */
export function widestShut({ radius, clearance }: Gauge): number {
  return 2 * Math.max(radius + WIDTH_STEP, clearance)
}
