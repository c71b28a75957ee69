import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createWorld, Position } from 'murmura'
import { Bullet, bullet, bulletPattern, bulletPatterns, bullets, parseBulletML } from 'murmura/bullets'
import { conformanceSet, readJson } from '../set.ts'

interface Sample {
  readonly frame: number
  readonly live: number
  readonly fired: number
  readonly sumX: number
  readonly sumY: number
  readonly sumR2: number
  readonly emitter: readonly [number, number] | null
  readonly fragile?: string
}

interface Trace {
  readonly file: string
  readonly emitterSpeed: number
  readonly samples: readonly Sample[]
}

// The traces have y down, and the world has it up.
const BOUNDS = { min: [-240.317, -480.317], max: [240.317, 160.317] } as const
const TARGET = Position({ x: 37, y: -301 })
const Endless = bullet('endless', { lifetime: Infinity })

function assertNear(what: string, actual: number, expected: number, tolerance: number): void {
  assert(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, but should be ${expected}`)
}

async function check(folder: string, { file, emitterSpeed, samples }: Trace): Promise<void> {
  const source = parseBulletML(readFileSync(join(folder, file)), { file })
  const Pattern = bulletPattern(file, source, { bullet: Endless, rank: 0.5, rand: 0.5, emitterSpeed })
  const world = await createWorld({ capacity: 1_000_000, plugins: [bullets({ bounds: BOUNDS }), bulletPatterns()] })
  const { x, y } = world.store(Position)
  const emitter = world.spawn(Pattern({ target: world.spawn(TARGET) }))
  let fired = 0
  world.onAdd(Bullet, () => fired++)
  try {
    for (const expected of samples) {
      world.step(expected.frame - world.tick)
      if (expected.fragile !== undefined) continue
      const at = `at frame ${expected.frame},`
      const live = [...world.query(Bullet).ids()]
      const sum = (term: (id: number) => number): number => live.reduce((total, id) => total + term(id), 0)
      assertNear(`${at} live`, live.length, expected.live, 0)
      assertNear(`${at} fired`, fired, expected.fired, 0)
      assertNear(
        `${at} sumX`,
        sum((id) => x[id]),
        expected.sumX,
        0.001 * Math.max(1, live.length),
      )
      assertNear(
        `${at} sumY`,
        sum((id) => -y[id]),
        expected.sumY,
        0.001 * Math.max(1, live.length),
      )
      assertNear(
        `${at} sumR2`,
        sum((id) => x[id] * x[id] + y[id] * y[id]),
        expected.sumR2,
        0.001 + 0.00001 * expected.sumR2,
      )
      assert.equal(
        world.get(emitter, Pattern).vanished,
        expected.emitter === null,
        `${at} whether the emitter has vanished`,
      )
      if (expected.emitter === null) continue
      assertNear(`${at} the emitter's x`, x[emitter], expected.emitter[0], 0.001)
      assertNear(`${at} the emitter's y`, -y[emitter], expected.emitter[1], 0.001)
    }
  } finally {
    world.dispose()
  }
}

export default conformanceSet({
  source: 'bulletml',
  cases: (folder) =>
    readJson<{ cases: Trace[] }>(join(folder, 'traces.json')).cases.map((trace) => ({
      name: trace.file,
      run: () => check(folder, trace),
    })),
})
