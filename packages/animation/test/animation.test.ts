import { checkReplay, component, createWorld, math, Position, Rotation, scenario, u8 } from '@murmura/ecs-core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Animations, animation, ClipFinished, clip, track } from '../src/index.ts'
import { EASINGS } from '../src/internal.ts'

const Rise = clip(
  'Rise',
  track(Position, [
    [0, { y: 0 }],
    [1, { y: 10 }],
  ]),
)
let clips = 0

async function playing(...parts) {
  const world = await createWorld({ capacity: 8, tickRate: 10, plugins: [animation()] })
  const e = world.spawn(Position, ...parts)
  const after = (ticks) => {
    world.step(ticks)
    return Math.round(world.get(e, Position).y * 1000) / 1000
  }
  return { world, e, after, animations: world.use(Animations) }
}

test('a clip as a part plays, says so once, and turns done', async () => {
  const { world, e, after } = await playing(Rise)
  expect([after(9), Rise.options.status(world, e)]).toEqual([9, 'running'])
  expect([after(1), Rise.options.status(world, e)]).toEqual([10, 'done'])
  expect(world.events(ClipFinished).read()).toEqual([{ entity: e, clip: Rise, layer: 0 }])
})

test.each([
  [{ mode: 'loop' }, 13, 3],
  [{ mode: 'pingPong' }, 13, 7],
  [{ start: 1, end: 0 }, 3, 7],
  [{ speed: 2 }, 3, 6],
  [{ weight: 0.5 }, 8, 4],
  [{ blendIn: 1 }, 5, 2.5],
])('%j after %i ticks is at %d', async (options, ticks, y) => {
  expect((await playing(Rise(options))).after(ticks)).toBe(y)
})

test.each([
  ['step', 0],
  ['linear', 2],
  ['cubic', 1.04],
  ['quadIn', 0.4],
])('%s interpolation', async (interpolation, y) => {
  const shaped = clip(
    `Shaped${clips++}`,
    track(
      Position,
      [
        [0, { y: 0 }],
        [1, { y: 10 }],
      ],
      { interpolation },
    ),
  )
  expect((await playing(shaped)).after(2)).toBe(y)
})

test('every easing runs from 0 to 1, and cubic curves stay between their keys', () => {
  for (const ease of Object.values(EASINGS)) expect([ease(0), ease(1)]).toEqual([expect.closeTo(0), expect.closeTo(1)])
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 2 }), fc.nat(99), (values, percent) => {
      const [{ curve }] = track(
        Position,
        values.map((y, time) => [time, { y }]),
        { interpolation: 'cubic' },
      ).channels
      const out = new Float64Array(1)
      return values.slice(1).every((next, time) => {
        curve.sample(out, time + percent / 100)
        return (out[0] - values[time]) * (out[0] - next) <= 1e-9
      })
    }),
    { seed: 1 },
  )
})

test('rotations turn at a steady speed, and whole numbers stop at their limits', async () => {
  const Level = component('Level', { value: u8() })
  const turn = track(Rotation, [
    [0, math.rotation({})],
    [1, math.rotation({ y: 2 })],
  ])
  const { world, e } = await playing(
    clip(
      'Turn',
      turn,
      track(Level, [
        [0, { value: 0 }],
        [1, { value: 2000 }],
      ]),
    ),
  )
  world.step(2)
  expect([world.get(e, Rotation).y, world.get(e, Level).value]).toEqual([expect.closeTo(Math.sin(0.2), 5), 255])
})

test('an added layer rides on those below and on outside changes, and priority guards a layer', async () => {
  const { world, e, after, animations } = await playing(Position({ y: 100 }))
  animations.play(e, Rise, { layer: 1, blend: 'add' })
  expect(after(2)).toBe(102)
  world.store(Position).y[e] += 50
  expect(after(1)).toBe(153)
  animations.play(e, Rise)
  expect(after(1)).toBe(1 + 4)
  expect(animations.play(e, Rise, { priority: 1 })).toBe(false)
})

test('bad keys and options are refused', () => {
  expect(() =>
    track(Position, [
      [1, { y: 0 }],
      [1, { y: 1 }],
    ]),
  ).toThrow(/key 1: the time/)
  expect(() => track(Position, [[0, { w: 0 }]])).toThrow(/"w"/)
  expect(() => Rise({ layer: 8 })).toThrow(/"layer"/)
})

test('blended layers restore and replay', async () => {
  await checkReplay(
    scenario('clips', {
      ticks: 90,
      world: () => ({ capacity: 8, plugins: [animation()] }),
      setup: (world) =>
        void world
          .use(Animations)
          .play(world.spawn(Rise({ mode: 'pingPong', weight: 0.5 })), Rise, { layer: 2, blend: 'add', blendIn: 1 }),
    }),
  )
})
