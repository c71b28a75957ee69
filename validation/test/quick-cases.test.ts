import { expect, test } from 'vitest'
import { CASES } from '../cases/index.ts'

const QUICK = [1, 2, 3, 6, 9, 10, 12, 13, 14, 15, 17, 19]

test.each(CASES.filter(({ number }) => QUICK.includes(number)))(
  'case $number, $name, passes on one seed',
  async (each) => {
    const { checks } = await each.run(1)
    expect(checks.length).toBeGreaterThan(0)
    expect(checks.filter(({ passed }) => !passed)).toEqual([])
  },
)
