import { expect, test } from 'vitest'
import { report } from '../benchmarks/harness/report.ts'
import { runCase } from '../benchmarks/harness/run-case.ts'
import { starts, walkingWork } from '../benchmarks/peers/crowd/scene.ts'

function race({ theirWork = 1, ourWork = 1, tolerance = 0 }) {
  let now = 0
  const turns: string[] = []
  const side = (name, cost, amount) => () => {
    let done = 0
    const step = () => {
      now += cost
      done += amount
      turns.push(name)
    }
    return { step, work: () => ({ done }), figures: () => ({ bytes: cost }) }
  }
  const sides = { ours: side('o', 2, ourWork), theirs: side('t', 6, theirWork) }
  const subject = {
    name: 'walk',
    peer: 'other',
    target: 4,
    warmUp: 1,
    rounds: 2,
    stepsPerRound: 2,
    tolerance,
    ...sides,
  }
  return { turns, result: runCase(subject, () => now) }
}

test('the sides alternate, and the ratio is the peer over us', async () => {
  const { turns, result } = race({})
  expect(await result).toMatchObject({ oursMs: 2, peerMs: 6, ratio: 3, figures: { bytes: 2, 'bytes (other)': 6 } })
  expect(turns.join('')).toBe('oottoottoott')
  expect(report([await result])).toContain('4 MISSED')
})

test('a case fails unless both sides did the same work', async () => {
  await expect(race({ theirWork: 2 }).result).rejects.toThrow('done is 6 for us and 12 for other')
  await expect(race({ theirWork: Number.NaN, tolerance: 1 }).result).rejects.toThrow('different work')
  await expect(race({ theirWork: 0, ourWork: 0 }).result).rejects.toThrow('no work')
  await expect(race({ theirWork: 1.001, tolerance: 0.01 }).result).resolves.toMatchObject({ ratio: 3 })
})

test("a crowd's work counts the walkers that overlap no other", () => {
  const points = [
    [0, 0],
    [0.1, 5],
    [0.3, 0.3],
    [0.4, 0],
    [0.1, 5.48],
  ]
  const places = points.map(([x, z]) => ({ x, z }))
  expect(walkingWork(starts(5), places)).toMatchObject({ walkers: 5, walkersClear: 2 })
})
