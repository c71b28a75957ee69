import { expect, test } from 'vitest'
import { emptyOffice } from '../random-plans.ts'

// Each has a narrow door onto a wide corridor, and someone who comes to it along the wall and doubles back outside.
test.each([24, 33, 47, 102])('a wide berth leads nobody into the wall beside a door of office %i', async (seed) => {
  const { people, left } = await emptyOffice({ seed, walker: 'pedestrian', route: 'mesh' })
  expect(people).toBeGreaterThan(10)
  expect(left).toEqual([])
})
