import fc from 'fast-check'
import { expect, test } from 'vitest'
import { emptyOffice, ROUTES, WALKERS } from '../random-plans.ts'

const trials = Object.keys(WALKERS).flatMap((walker) => ROUTES.map((route) => [walker, route]))

test.each(trials)('random offices empty of %s walkers, by %s', (walker, route) =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const { people, left } = await emptyOffice({ seed, walker, route })
      expect(people).toBeGreaterThan(10)
      expect(left).toEqual([])
    }),
    { numRuns: 6, seed: trials.findIndex((each) => each[0] === walker && each[1] === route), endOnFailure: true },
  ),
)

test.each(trials)('random buildings empty of %s walkers, by %s', (walker, route) =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const { people, left } = await emptyOffice({ seed, walker, route, hasStoreys: true })
      expect(people).toBeGreaterThan(10)
      expect(left).toEqual([])
    }),
    { numRuns: 2, seed: trials.findIndex((each) => each[0] === walker && each[1] === route), endOnFailure: true },
  ),
)

test('two who meet on a narrow landing get round the jambs of its flights', async () => {
  expect((await emptyOffice({ seed: 26, walker: 'pedestrian', route: 'mesh', hasStoreys: true })).left).toEqual([])
})
