import assert from 'node:assert/strict'
import { pedestrian } from 'murmura/crowd'
import { type Experiment, repeat } from '../crowd-experiment.ts'
import { type ConformanceCase, conformanceSet, readJson } from '../set.ts'

const TICK_RATES = [20, 60, 100]
const FLOW_TOLERANCE = 0.1
const MEAN_DENSITY_TOLERANCE = 0.15

function casesAt(experiments: readonly Experiment[], tickRate: number): ConformanceCase[] {
  const runs = new Map<Experiment, ReturnType<typeof repeat>>()
  const runOf = (experiment: Experiment): ReturnType<typeof repeat> => {
    const run = runs.get(experiment) ?? repeat(experiment, pedestrian(), tickRate)
    runs.set(experiment, run)
    return run
  }
  const checkFlow = async (experiment: Experiment): Promise<void> => {
    const { left, flow, density } = await runOf(experiment)
    const { name, measured } = experiment
    const flows = `flow ${flow.toFixed(2)} against ${measured.flow}`
    console.log(`  ${name} at ${tickRate} Hz: ${flows}, density ${density.toFixed(2)} against ${measured.density}`)
    assert.equal(left, 0, `${left} people did not get out`)
    assert.ok(Math.abs(flow / measured.flow - 1) <= FLOW_TOLERANCE, flows)
  }
  const checkDensities = async (): Promise<void> => {
    let error = 0
    for (const each of experiments) error += Math.abs((await runOf(each)).density / each.measured.density - 1)
    const mean = error / experiments.length
    const text = `the mean error of density is ${(mean * 100).toFixed(1)}%`
    console.log(`  at ${tickRate} Hz ${text}`)
    assert.ok(mean <= MEAN_DENSITY_TOLERANCE, text)
  }
  return [
    ...experiments.map((each) => ({ name: `${each.name} at ${tickRate} Hz`, run: () => checkFlow(each) })),
    { name: `densities at ${tickRate} Hz`, run: checkDensities },
  ]
}

export default conformanceSet({
  source: 'crowd-experiments.json',
  cases: (path) => TICK_RATES.flatMap((rate) => casesAt(readJson<{ cases: Experiment[] }>(path).cases, rate)),
})
