// Density is taken in a disc round each point of a lattice, over the floor that can be seen from there, so that
// neither the lattice's alignment nor a narrow passage hides a crush.
import type { Entity } from '@murmura/ecs-core'
import { getOrMake } from '@murmura/ecs-core/base'
import { SAME_STOREY } from '../buildings/levels.ts'
import { OPEN_GROUND, type Terrain } from '../ground/terrain.ts'
import type { Walkers } from '../walkers.ts'
import type { Congestion } from './results.ts'

/** IMO MSC.1/Circ.1533: people to the square metre, and the share of the whole time. */
const CONGESTED = 4
const SIGNIFICANT = 0.1
/** Between the lattice's points, and the radius of their discs. */
const SPACING = 0.5
const REACH = 0.8
/** A disc with less floor than this says little. */
const LEAST_FLOOR = 1
const FLOOR_SAMPLE = REACH / 8
/** More than the lattice has columns within the limits of the ground. */
const ROW = 2 ** 20

/** A point at which the limit was passed at one time. */
export interface Crush {
  readonly point: Probe
  readonly density: number
}

interface Probe {
  readonly key: number
  readonly x: number
  readonly y: number
  readonly z: number
  readonly floorArea: number
}

const keyOf = (column: number, row: number): number => (row + ROW / 2) * ROW + column + ROW / 2

function heightAt({ surface }: Terrain, x: number, y: number, z: number): number {
  return surface?.heightAt(x, y, z) ?? 0
}

function floorAreaAround(terrain: Terrain, x: number, y: number, z: number): number {
  let samples = 0
  for (let across = FLOOR_SAMPLE / 2 - REACH; across < REACH; across += FLOOR_SAMPLE) {
    for (let along = FLOOR_SAMPLE / 2 - REACH; along < REACH; along += FLOOR_SAMPLE) {
      if (along * along + across * across > REACH * REACH) continue
      const [toX, toZ] = [x + along, z + across]
      if (terrain.walls.isClear(x, y, z, toX, heightAt(terrain, toX, y, toZ), toZ, 0)) samples++
    }
  }
  return samples * FLOOR_SAMPLE * FLOOR_SAMPLE
}

/** Finds where one world's crowd is congested. */
export class CrushFinder {
  private readonly walkers: Walkers
  /** By key, one for each storey that has been asked about. */
  private readonly probes = new Map<number, Probe[]>()

  constructor(walkers: Walkers) {
    this.walkers = walkers
  }

  find(terrain: Terrain = OPEN_GROUND): Crush[] {
    const { x, y, z } = this.walkers.position
    const crushes: Crush[] = []
    for (const [key, near] of this.nearEachPoint()) {
      if (near.length <= CONGESTED * LEAST_FLOOR) continue
      if (terrain.surface !== undefined) near.sort((left, right) => y[left] - y[right])
      for (let from = 0, to = 1; to <= near.length; to++) {
        if (to < near.length && (terrain.surface === undefined || y[near[to]] - y[near[to - 1]] < SAME_STOREY)) continue
        const group = near.slice(from, to)
        from = to
        if (group.length <= CONGESTED * LEAST_FLOOR) continue
        const point = this.probeAt(terrain, key, y[group[group.length >> 1]])
        if (point.floorArea < LEAST_FLOOR || group.length <= CONGESTED * point.floorArea) continue
        const seen = group.filter((e) => terrain.walls.isClear(point.x, point.y, point.z, x[e], y[e], z[e], 0))
        if (seen.length > CONGESTED * point.floorArea) crushes.push({ point, density: seen.length / point.floorArea })
      }
    }
    return crushes
  }

  private nearEachPoint(): Map<number, Entity[]> {
    const { query, position } = this.walkers
    const near = new Map<number, Entity[]>()
    for (const e of query.idsInPlace()) {
      const [x, z, reach] = [position.x[e] / SPACING, position.z[e] / SPACING, REACH / SPACING]
      for (let row = Math.ceil(z - reach); row <= z + reach; row++) {
        const half = Math.sqrt(reach * reach - (row - z) * (row - z))
        for (let column = Math.ceil(x - half); column <= x + half; column++) {
          if (near.get(keyOf(column, row))?.push(e) === undefined) near.set(keyOf(column, row), [e])
        }
      }
    }
    return near
  }

  private probeAt(terrain: Terrain, key: number, nearY: number): Probe {
    const [x, z] = [key % ROW, Math.floor(key / ROW)].map((index) => (index - ROW / 2) * SPACING)
    const y = heightAt(terrain, x, nearY, z)
    const storeys = getOrMake(this.probes, key, () => [])
    const known = storeys.find((probe) => Math.abs(probe.y - y) < SAME_STOREY)
    if (known !== undefined) return known
    const probe = { key, x, y, z, floorArea: terrain.contains(x, z, y) ? floorAreaAround(terrain, x, y, z) : 0 }
    storeys.push(probe)
    return probe
  }
}

/** Joins the points that touch into patches. Each crush stands for `interval` seconds of the `whole` time. */
export function patchesOf(crushes: readonly Crush[], interval: number, whole: number): Omit<Congestion, 'storey'>[] {
  const tallies = new Map<Probe, { seconds: number; peak: number }>()
  for (const { point, density } of crushes) {
    const { seconds = 0, peak = 0 } = tallies.get(point) ?? {}
    tallies.set(point, { seconds: seconds + interval, peak: Math.max(peak, density) })
  }
  const loose = new Map<number, Probe[]>()
  for (const point of tallies.keys()) getOrMake(loose, point.key, () => []).push(point)
  const takeNear = (key: number, y: number): Probe[] => {
    const points = loose.get(key) ?? []
    const index = points.findIndex((point) => Math.abs(point.y - y) < SAME_STOREY)
    return index < 0 ? [] : points.splice(index, 1)
  }
  const longestFirst = [...tallies].sort(([, left], [, right]) => right.seconds - left.seconds)
  return longestFirst.flatMap(([{ key, x, y, z }, { seconds }]) => {
    const patch = takeNear(key, y)
    if (patch.length === 0) return []
    for (const point of patch)
      for (let side = 0; side < 9; side++)
        patch.push(...takeNear(point.key + (side % 3) - 1 + (Math.floor(side / 3) - 1) * ROW, point.y))
    const peakDensity = patch.reduce((most, point) => Math.max(most, tallies.get(point)?.peak ?? 0), 0)
    const area = patch.length * SPACING * SPACING
    return { x, y, z, area, seconds, peakDensity, isSignificant: seconds > SIGNIFICANT * whole }
  })
}
