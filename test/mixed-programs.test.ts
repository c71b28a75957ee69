import { test } from 'vitest'
import { checkMixedProgram } from '../validation/mixed/check.ts'

// `npm run soak -- mixed-programs` runs thousands.
test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'mixed program %i keeps its books and replays in every way',
  (seed) => checkMixedProgram(seed),
  60_000,
)

test('a mixed program gives the same states on two threads', () => checkMixedProgram(9, 2), 60_000)
