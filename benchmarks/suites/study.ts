// Whole studies, from the call to the result, with the start of their processes. Both sides must give the same hashes.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startScenario } from 'murmura'
import { study } from 'murmura/cli'
import scatter from '../peers/scatter-run.ts'
import { type Contender, suite } from '../suite.ts'

const RUNS = 1000
const FILE = new URL('../peers/scatter-run.ts', import.meta.url)

function tally(run: () => Promise<(string | undefined)[]>): Contender {
  let hashes: (string | undefined)[] = []
  return {
    async step() {
      hashes = await run()
    },
    work: () => ({
      runs: hashes.length,
      hashes: hashes.reduce((sum, hash = '') => sum + Number.parseInt(hash.slice(0, 8), 16), 0),
    }),
  }
}

function studyOn(jobs: number): Contender {
  const store = mkdtempSync(join(tmpdir(), 'murmura-study-'))
  const options = { seed: { min: 1, max: RUNS }, jobs, store, fresh: true, csv: join(store, 'runs.csv') }
  return {
    ...tally(async () => (await study(FILE, options)).runs.map(({ hash }) => hash)),
    dispose: () => rmSync(store, { recursive: true }),
  }
}

async function bareLoop(): Promise<string[]> {
  const hashes: string[] = []
  for (let seed = 1; seed <= RUNS; seed++) {
    const world = await startScenario(scatter, { seed })
    world.step(scatter.ticks)
    scatter.counters?.(world, {})
    hashes.push(world.hash())
    world.dispose()
  }
  return hashes
}

const once = { warmUp: 0, rounds: 1 }

export default suite(
  { name: 'cores', peer: 'one core', target: 1.7, ...once, ours: () => studyOn(2), theirs: () => studyOn(1) },
  {
    name: 'overhead',
    peer: 'a bare loop',
    target: 0.8,
    ...once,
    ours: () => studyOn(1),
    theirs: () => tally(bareLoop),
  },
)
