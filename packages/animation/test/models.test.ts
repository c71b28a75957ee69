import { createWorld, Position, Rotation } from '@murmura/ecs-core'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { angles, expectPose, product, quaternionOf, turning } from '../../../test/support/matrices.ts'
import { Animations, animation, clip, track } from '../src/index.ts'

const RUNS = { seed: 1, numRuns: 30 }
let clips = 0
const clipOf = (component, keys, options?) => clip(`Clip${clips++}`, track(component, keys, options))
const heights = (keys, interpolation?) =>
  clipOf(
    Position,
    keys.map(([time, y]) => [time, { y }]),
    { interpolation },
  )

async function start() {
  const world = await createWorld({ capacity: 200, tickRate: 8, plugins: [animation()] })
  onTestFinished(() => world.dispose())
  const animations = world.use(Animations)
  const height = (e) => world.get(e, Position).y
  /** The heights that a stopped clip shows at some times. */
  function sample(made, times) {
    const e = world.spawn(made)
    animations.stop(e)
    return times.map((time) => {
      animations.seek(e, time)
      return height(e)
    })
  }
  return { world, animations, height, sample }
}
const near = (values) => values.map((value) => expect.closeTo(value, 4))

test('every mix of play options follows a closed formula', async () => {
  const { world, height } = await start()
  const Ramp = heights([
    [0, 0],
    [2, 20],
  ])
  const eighths = (min, max) => fc.integer({ min, max }).map((count) => count / 8)
  const options = fc.record({
    mode: fc.constantFrom('once', 'loop', 'pingPong'),
    blend: fc.constantFrom('mix', 'add'),
    start: eighths(0, 16),
    end: eighths(0, 16),
    speed: fc.constantFrom(0.5, 1, 3, 19),
    weight: eighths(1, 8),
    blendIn: eighths(0, 6),
  })
  const holds = fc.property(options, (given) => {
    const { mode, blend, start, end, speed, weight, blendIn } = given
    const length = Math.abs(end - start)
    fc.pre(length > 0)
    const e = world.spawn(Position({ y: 3 }), Ramp({ ...given }))
    for (let seconds = 1 / 8; seconds < 2; seconds += 1 / 8) {
      world.step()
      const passes = (seconds * speed) / length
      const share = { once: Math.min(passes, 1), loop: passes % 1, pingPong: 1 - Math.abs((passes % 2) - 1) }[mode]
      const value = 10 * (start + (end - start) * share)
      const faded = Math.min(1, seconds / blendIn)
      expect(height(e)).toBeCloseTo(3 + (blend === 'add' ? value : value - 3) * weight * faded, 3)
      if (mode === 'once' && passes >= 1) break
    }
    world.despawn(e)
  })
  fc.assert(holds, { ...RUNS, numRuns: 100 })
})

test("an added rotation turns about the entity's own axes, whatever others do to it meanwhile", async () => {
  const { world } = await start()
  const holds = fc.property(angles, angles, angles, (base, added, outside) => {
    const Lean = clipOf(Rotation, [
      [0, quaternionOf(added)],
      [1, quaternionOf(added)],
    ])
    const e = world.spawn(Rotation(quaternionOf(base)), Lean({ blend: 'add' }))
    world.step(2)
    expectPose(world, e, product(turning(base), turning(added)))
    world.set(e, Rotation, quaternionOf(outside))
    world.step(2)
    expectPose(world, e, turning(outside))
  })
  fc.assert(holds, RUNS)
})

test('an added clip that starts again replaces what it had added, and keeps what others did', async () => {
  const { world, animations, height } = await start()
  const Ramp = heights([
    [0, 0],
    [1, 8],
  ])
  const e = world.spawn(Position({ y: 100 }), Ramp({ blend: 'add' }))
  world.step(4)
  world.set(e, Position, { y: height(e) + 50 })
  expect(animations.play(e, Ramp, { blend: 'add' })).toBe(true)
  world.step()
  expect(height(e)).toBe(151)
})

test.each(['linear', 'cubic'])('%s rotation goes the short way, whatever the sign of a key', async (interpolation) => {
  const { world } = await start()
  const far = Object.fromEntries(
    Object.entries(quaternionOf({ x: 0, y: 1, z: 0 })).map(([key, part]) => [key, -2 * part]),
  )
  const e = world.spawn(
    clipOf(
      Rotation,
      [
        [0, { x: 0, y: 0, z: 0, w: 1 }],
        [1, far],
      ],
      { interpolation },
    ),
  )
  world.step(4)
  expectPose(world, e, turning({ x: 0, y: 0.5, z: 0 }))
})

test('unevenly spaced keys give straight lines, or a Hermite spline with harmonic-mean slopes', async () => {
  const { sample } = await start()
  const keys = [
    [1, 0],
    [3, 2],
    [3.5, 4],
    [7.5, 0],
  ]
  const times = [0, 2, 3.25, 5.5, 99]
  expect(sample(heights(keys), times)).toEqual(near([0, 1, 3, 2, 0]))
  // Halfway, a Hermite spline is the mean of its ends, plus an eighth of its span times the fall in slope.
  const slope = 2 / (1 / 1 + 1 / 4)
  expect(sample(heights(keys, 'cubic'), times)).toEqual(near([0, 1 - (2 * slope) / 8, 3 + (0.5 * slope) / 8, 2, 0]))
})

test.each([
  ['sine', (t) => 1 - Math.cos((t * Math.PI) / 2)],
  ['quad', (t) => t ** 2],
  ['cubic', (t) => t ** 3],
  ['quart', (t) => t ** 4],
  ['quint', (t) => t ** 5],
  ['expo', (t) => (1024 ** t - 1) / 1023],
  ['circ', (t) => 1 - Math.cos(Math.asin(t))],
  ['back', (t) => 2.70158 * t ** 3 - 1.70158 * t ** 2],
])('the %s easings follow their formula', async (family, rise) => {
  const { sample } = await start()
  const times = [0.1, 0.3, 0.6, 0.9]
  const shown = (ending) =>
    sample(
      heights(
        [
          [0, 0],
          [1, 1],
        ],
        family + ending,
      ),
      times,
    )
  expect(shown('In')).toEqual(near(times.map(rise)))
  expect(shown('Out')).toEqual(near(times.map((t) => 1 - rise(1 - t))))
  expect(shown('InOut')).toEqual(near([rise(0.2) / 2, rise(0.6) / 2, 1 - rise(0.8) / 2, 1 - rise(0.2) / 2]))
})

test('seek stays between start and end', async () => {
  const { sample } = await start()
  expect(
    sample(
      heights([
        [0, 0],
        [4, 4],
      ])({ start: 3, end: 1 }),
      [0, 2, 4],
    ),
  ).toEqual([1, 2, 3])
})
