import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { study } from 'murmura/cli'

const RUNS = 10_000
/** A study holds a row for each run, and nothing else may add up. */
const ALLOWED_BYTES_PER_RUN = 2000
const ALLOWED_SHARE = 0.15

/** Each world fills a megabyte, and its counters tell of the process that ran it. */
const SCENARIO = `import { motion, Position, scenario, Velocity } from 'murmura'
export default scenario('brief', {
  ticks: 2,
  world: { capacity: 40_000, plugins: [motion()] },
  setup: (world) => void world.spawnMany(40_000, Position, Velocity({ x: 1 })),
  counters: () => ({ resident: process.memoryUsage.rss(), pid: process.pid }),
})`

/** Whether memory stays flat over a long study, both in the study and in the one process that does its runs. */
export async function soakStudy(collectGarbage: () => void): Promise<boolean> {
  const store = mkdtempSync(join(tmpdir(), 'murmura-soak-'))
  const file = join(store, 'brief.ts')
  writeFileSync(file, SCENARIO)
  const heaps: number[] = []
  const onProgress = (done: number): void => {
    if (done !== RUNS / 2 && done !== RUNS) return
    collectGarbage()
    heaps.push(process.memoryUsage().heapUsed)
  }
  const options = { seed: { min: 1, max: RUNS }, jobs: 1, store, onProgress }
  const { runs } = await study(file, options).finally(() => rmSync(store, { recursive: true }))
  const [early, late] = [runs.slice(0, RUNS / 4), runs.slice(-RUNS / 4)].map((part) =>
    Math.max(...part.map(({ counters }) => counters.resident / 1e6)),
  )
  const perRun = (heaps[1] - heaps[0]) / (RUNS / 2)
  const isOneProcess = runs.every(({ counters }) => counters.pid === runs[0].counters.pid)
  const isFlat = isOneProcess && late <= early * (1 + ALLOWED_SHARE) && perRun <= ALLOWED_BYTES_PER_RUN
  const figures = `peaks of ${early.toFixed(0)} MB in the first quarter and ${late.toFixed(0)} MB in the last, ${perRun.toFixed(0)} B kept per run`
  console.log(`${isFlat ? 'ok' : 'FAIL (grows)'} study: ${RUNS} runs, ${figures}`)
  return isFlat
}
