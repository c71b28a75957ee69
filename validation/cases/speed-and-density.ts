import { type Part, Position, type World } from 'murmura'
import type { Plot } from 'murmura/cli'
import { areaMeter, floorPlan, rectangle, WalkTo } from 'murmura/crowd'
import { atMost, between, type Case, figure, near } from '../case.ts'
import { CORRIDOR, type ParameterSet, PEOPLE, SINGLE_FILE } from '../parameter-sets.ts'
import { runTrial } from '../trial.ts'

const LENGTH = 50
const SETTLING_SECONDS = 10

/** The mean speed along a wrapped corridor of walkers that start on a lattice, once they have settled. */
function meanSpeed(set: ParameterSet, width: number, columns: number, rows: number, seconds: number): Promise<number> {
  const fill = (world: World, walker: Part): void => {
    for (let index = 0; index < columns * rows; index++) {
      const x = (((index % columns) + 0.5) * LENGTH) / columns
      const z = ((Math.floor(index / columns) + 0.5) * width) / rows
      world.spawn(walker, Position({ x, z }), WalkTo({ x: 100_000, z }))
    }
  }
  return runTrial({
    set,
    seed: 1,
    plan: floorPlan('Ring', { outline: rectangle([-5, 0], [LENGTH + 5, width]) }),
    wrap: { x: [0, LENGTH] },
    seconds: SETTLING_SECONDS + seconds + 1,
    setup(world, walker) {
      fill(world, walker)
      const Everywhere = areaMeter('Everywhere', { area: rectangle([-1, 0], [LENGTH + 1, width]) })
      const meter = world.spawn()
      return () => {
        if (world.tick === SETTLING_SECONDS * set.tickRate) world.add(meter, Everywhere)
        return world.time < SETTLING_SECONDS + seconds ? undefined : world.get(meter, Everywhere).meanSpeed
      }
    },
  })
}

export const singleFile: Case = {
  number: 6,
  name: 'Single file',
  set: SINGLE_FILE,
  async run() {
    const checks = []
    for (const [density, expected] of [
      [0.5, 1.2],
      [1, 0.6],
      [1.5, 0.2667],
      [2, 0.1],
    ]) {
      const speed = await meanSpeed(SINGLE_FILE, 2, density * LENGTH, 1, 10)
      checks.push(near(`speed at ${density} per metre`, speed, expected, 0.01))
    }
    return { checks }
  },
}

/** People per metre, and the 10th and 90th percentiles of measured speed there (RiMEA, doi 10.5281/zenodo.8378592). */
const BAND = [
  [0.5, 0.71, 1.38],
  [0.9, 0.45, 1.1],
  [1.3, 0.19, 0.6],
  [1.7, 0.08, 0.38],
  [2.1, 0.04, 0.27],
  [2.5, 0.03, 0.22],
  [2.9, 0.02, 0.19],
]

export const singleFileBand: Case = {
  number: 20,
  name: 'RiMEA 16: single file, against measured people',
  set: PEOPLE,
  async run() {
    const checks = []
    for (const [density, low, high] of BAND) {
      const speed = await meanSpeed(PEOPLE, 0.5, density * LENGTH, 1, 60)
      checks.push(between(`speed at ${density} per metre`, speed, low, high))
    }
    return { checks }
  },
}

/** Weidmann's speed at a density. */
function weidmann(density: number): number {
  return density >= 5.4 ? 0 : 1.34 * (1 - Math.exp(-1.913 * (1 / density - 1 / 5.4)))
}

function diagram(densities: number[], speeds: number[]): Plot {
  const fine = Array.from({ length: 120 }, (_, index) => (index + 1) / 20)
  return {
    title: 'Speed against density in a corridor',
    x: { label: 'persons per square metre', min: 0 },
    y: { label: 'metres per second', min: 0 },
    series: [
      { name: 'Weidmann', x: fine, y: fine.map(weidmann) },
      { name: 'measured', x: densities, y: speeds, style: 'both' },
    ],
  }
}

export const fundamentalDiagram: Case = {
  number: 8,
  name: "RiMEA 4: Weidmann's curve",
  set: CORRIDOR,
  async run() {
    const width = 10
    const densities = [0.5, 1, 2, 3, 4, 5, 6]
    const speeds: number[] = []
    for (const density of densities) {
      const rows = Math.round(width * Math.sqrt(density))
      speeds.push(await meanSpeed(CORRIDOR, width, Math.round((density * LENGTH * width) / rows), rows, 60))
    }
    const squares = speeds.map((speed, index) => (speed - weidmann(densities[index])) ** 2)
    const checks = [
      {
        what: `speed at ${densities.join(', ')} per m²`,
        measured: speeds.map((speed) => figure(Number(speed.toFixed(2)))).join(', '),
        accepted: 'never rising',
        passed: speeds.every((speed, index) => index === 0 || speed <= speeds[index - 1]),
      },
      atMost(
        'root mean square error (m/s)',
        Math.sqrt(squares.reduce((sum, each) => sum + each) / squares.length),
        0.2,
      ),
    ]
    return { checks, plot: diagram(densities, speeds) }
  },
}
