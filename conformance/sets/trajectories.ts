import assert from 'node:assert/strict'
import { createWorld, Position } from 'murmura'
import {
  createPlayer,
  type PathData,
  TrajectoryEnded,
  trajectories,
  trajectory,
  type Vector2,
} from 'murmura/trajectory'
import { conformanceSet, readJson } from '../set.ts'

interface Sample {
  readonly t: number
  readonly displacement: Vector2
  readonly progress?: number
}

interface Trace {
  readonly name: string
  readonly tolerance: number
  readonly endTime: number | null
  readonly definition: PathData
  readonly samples: readonly Sample[]
}

/** Ways to cut time: each list of step lengths is repeated until the sample's time is reached. */
const CUTS: Record<string, readonly number[]> = {
  'in one step': [Infinity],
  'at 60 Hz': [1 / 60],
  'in uneven steps': [0.003, 0.71, 0, 0.0417, 1.3, 0.00001],
}

/** Entities have 32-bit positions. They may be off by this share of the largest coordinate that the trace reaches. */
const ENTITY_TOLERANCE = 1e-5
const TICK_RATE = 60
/** More than one block of four lanes, so that whole blocks and leftovers both run. */
const FOLLOWERS = 11

function checkNear(trace: Trace, what: string, actual: number, expected: number): void {
  const near = actual === expected || Math.abs(actual - expected) <= trace.tolerance
  assert.ok(near, `${what} is ${actual}, not ${expected}`)
}

function checkSample(trace: Trace, sample: Sample, how: string, [x, y]: Vector2, progress: number): void {
  const when = `at ${sample.t} s, ${how},`
  checkNear(trace, `${when} x`, x, sample.displacement[0])
  checkNear(trace, `${when} y`, y, sample.displacement[1])
  if (sample.progress !== undefined) checkNear(trace, `${when} progress`, progress, sample.progress)
}

function play(trace: Trace, sample: Sample, how: string): void {
  const player = createPlayer(trace.definition.type, trace.definition.param)
  const position: Vector2 = [0, 0]
  let endings = 0
  player.onEnded(() => endings++)
  for (let left = sample.t, step = 0; left > 0 || step === 0; step++) {
    const seconds = Math.min(left, CUTS[how][step % CUTS[how].length])
    player.update(seconds)
    const [x, y] = player.evaluate()
    position[0] += x
    position[1] += y
    left -= seconds
  }
  checkSample(trace, sample, how, position, player.progress)
  const pastEnd = sample.t - (trace.endTime ?? Infinity)
  if (Math.abs(pastEnd) <= trace.tolerance) return
  assert.equal(endings, pastEnd > 0 ? 1 : 0, `at ${sample.t} s, ${how}, it has ended ${endings} times`)
}

/** Spawns entities on the path for each sample, as far along as makes them reach its time on a tick. */
async function follow(trace: Trace): Promise<void> {
  const size = Math.max(...trace.samples.flatMap(({ displacement }) => displacement.map(Math.abs)))
  const loose = { ...trace, tolerance: trace.tolerance + ENTITY_TOLERANCE * size }
  const definition = trajectory(trace.name, trace.definition)
  const world = await createWorld({ capacity: 64, tickRate: TICK_RATE, plugins: [trajectories()] })
  let endings = 0
  world.events(TrajectoryEnded).listen(() => endings++)
  try {
    for (const { t, displacement } of trace.samples) {
      const ticks = Math.floor(t * TICK_RATE)
      const placement = ticks > 0 ? { time: Math.max(0, t - ticks / TICK_RATE) } : { time: t, timeScale: 0 }
      const followers = [...world.spawnMany(FOLLOWERS, definition(placement))]
      endings = 0
      world.step(Math.max(1, ticks))
      for (const entity of followers) {
        const { x, y } = world.get(entity, Position)
        checkSample(loose, { t, displacement }, `as entity ${entity}`, [x, y], 0)
        world.despawn(entity)
      }
      const pastEnd = t - (trace.endTime ?? Infinity)
      if (ticks === 0 || Math.abs(pastEnd) <= trace.tolerance) continue
      assert.equal(endings, pastEnd > 0 ? FOLLOWERS : 0, `at ${t} s, ${endings} of ${FOLLOWERS} entities have ended`)
    }
  } finally {
    world.dispose()
  }
}

async function run(trace: Trace): Promise<void> {
  const { path } = createPlayer(trace.definition.type, trace.definition.param)
  checkNear(trace, 'the end time', path.endTime, trace.endTime ?? Infinity)
  for (const sample of trace.samples) {
    checkSample(trace, sample, 'sampled directly', path.at(sample.t), path.progressAt(sample.t))
    for (const how in CUTS) play(trace, sample, how)
  }
  await follow(trace)
}

export default conformanceSet({
  source: 'trajectories.json',
  cases: (path) =>
    readJson<{ cases: Trace[] }>(path).cases.map((trace) => ({ name: trace.name, run: () => run(trace) })),
})
