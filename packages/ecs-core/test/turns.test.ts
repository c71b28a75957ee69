import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createWorld, system, tag } from '../src/index.ts'

const Unit = tag('TurnUnit')

test('each entity is served once in every so many runs, whoever else comes and goes', async () => {
  const cases = fc.tuple(
    fc.integer({ min: 1, max: 70 }),
    fc.integer({ min: 1, max: 3 }),
    fc.integer({ min: 1, max: 300 }),
  )
  await fc.assert(
    fc.asyncProperty(cases, async ([turns, every, count]) => {
      const served: number[][] = []
      const serve = system('serve', (world) => () => void served.push([...world.query(Unit).inTurns(turns)]), { every })
      const world = await createWorld({ capacity: 400, systems: [serve] })
      const ids = [...world.spawnMany(count, Unit)]
      const steady = ids.filter((e) => e % 7 !== 0)
      for (let tick = 0; tick < 2 * turns * every; tick++) {
        for (const e of ids) if (e % 7 === 0) tick % 2 ? world.add(e, Unit) : world.remove(e, Unit)
        world.step()
      }
      world.dispose()
      for (const e of steady) {
        const runs = served.flatMap((list, run) => (list.includes(e) ? [run] : []))
        expect(runs).toEqual([runs[0], runs[0] + turns])
      }
      for (const list of served) expect(list.length).toBeLessThanOrEqual(Math.ceil(count / turns))
    }),
    { seed: 1, numRuns: 25 },
  )
})

test('a number of turns that is not a positive whole number is refused', async () => {
  const world = await createWorld()
  expect(() => world.query(Unit).inTurns(0)).toThrow(/query.inTurns: the number of turns/)
  world.dispose()
})
