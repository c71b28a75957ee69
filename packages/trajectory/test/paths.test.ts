import { MurmuraError } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { bezier, blend, circle, linear, pathType, sequence, toPath, velaccel } from '../src/index.ts'
import { basicData, pathData } from './random-paths.ts'

const near = (x, y, digits = 9) => [expect.closeTo(x, digits), expect.closeTo(y, digits)]
const step = (direction, distance = 1) => ({ type: 'linear', param: { speed: 1, direction, ending_phase: distance } })

function walkedLength(path, steps) {
  let length = 0
  for (let index = 1, from = path.at(0); index <= steps; index++) {
    const to = path.at((path.endTime * index) / steps)
    length += Math.hypot(to[0] - from[0], to[1] - from[1])
    from = to
  }
  return length
}

describe('basic paths', () => {
  it('counts the way back in the distance of a line', () => {
    const path = linear({ speed: 10, acceleration: -5, distance: 20 })
    expect(path.endTime).toBeCloseTo(4)
    expect([path.at(2), path.at(9), path.at(-1)]).toEqual([near(10, 0), near(0, 0), [0, 0]])
    expect([path.progressAt(2), path.progressAt(9)]).toEqual([0.5, 1])
  })

  it('never ends without a limit or without reaching it, and ends at once at a limit of 0', () => {
    expect(linear({ speed: 3 }).progressAt(100)).toBe(0)
    expect(linear({ speed: 0, distance: 5 }).endTime).toBe(Infinity)
    expect(velaccel({ velocity: [0, 0], distance: 5 }).endTime).toBe(Infinity)
    expect(circle({ radius: 1, angularSpeed: 0, sweep: 0 }).endTime).toBe(0)
    expect(
      bezier({
        points: [
          [1, 1],
          [1, 1],
        ],
        speed: 0,
      }).endTime,
    ).toBe(0)
  })

  it('starts on its circle and ignores the sign of the sweep', () => {
    const path = circle({ radius: 2, angularSpeed: -90, angle: 90, sweep: -180 })
    expect([path.endTime, path.at(1), path.at(5)]).toEqual([2, near(2, -2), near(0, -4)])
  })

  it('finds the end of a parabola whose acceleration is tiny beside its speed', () => {
    expect(velaccel({ velocity: [1000, 0], acceleration: [1e-12, 1e-12], distance: 500 }).endTime).toBeCloseTo(0.5, 12)
  })

  it('measures a curve through a cusp', () => {
    // x = 3u(1-u) * 100 goes out to 75 and back.
    const path = bezier({
      points: [
        { point: [0, 0], out: [100, 0] },
        { point: [0, 0], in: [100, 0] },
      ],
      speed: 1,
    })
    expect(path.endTime).toBeCloseTo(150, 9)
    expect([path.at(74.9), path.at(75), path.at(100)]).toEqual([near(74.9, 0, 7), near(75, 0, 7), near(50, 0, 7)])
  })

  it('waits at the start of a curve, returns to it, or comes to rest just at its end', () => {
    const along = (speed, acceleration) =>
      bezier({
        points: [
          [5, 5],
          [65, 85],
        ],
        speed,
        acceleration,
      })
    expect([along(-4, 2).at(2), along(-4, 2).at(4), along(-4, 2).endTime]).toEqual([
      near(0, 0),
      near(2.4, 3.2),
      expect.closeTo(12),
    ])
    expect([along(10, -2).at(50), along(10, -2).endTime]).toEqual([near(0, 0), Infinity])
    expect(along(20, -2).endTime).toBeCloseTo(10, 5)
  })

  it('covers as much ground as its limit says', () => {
    fc.assert(
      fc.property(basicData, ({ type, param }: any) => {
        const path = toPath({ type, param })
        fc.pre(path.endTime < Infinity && type !== 'bezier')
        const length =
          type === 'circle' ? (Math.abs(param.radius) * param.ending_phase * Math.PI) / 180 : param.ending_phase
        expect(walkedLength(path, 2000)).toBeCloseTo(length, 1)
      }),
      { seed: 1, numRuns: 60 },
    )
  })
})

describe('holders', () => {
  it('chains a sequence and hides what follows an endless child', () => {
    expect(sequence(step(0), step(90), step(180, 3)).at(2.5)).toEqual(near(0.5, 1))
    const hidden = sequence(linear({ speed: 1 }), step(90))
    expect([hidden.at(50), hidden.endTime]).toEqual([near(50, 0), Infinity])
  })

  it('adds up a blend and ends with its last child', () => {
    const path = blend(step(0, 1), step(90, 3))
    expect([path.at(2), path.endTime, path.progressAt(2), blend().endTime]).toEqual([near(1, 2), 3, 0, 0])
  })

  it('orders children by array, Map, number or insertion, and refuses a mix in a sequence', () => {
    const first = (param) => toPath({ type: 'sequence_holder', param }).at(1)
    expect(first({ 10: step(90), 2: step(0) })).toEqual(near(1, 0))
    expect(first({ z: step(90), '01': step(0), '4294967295': step(0) })).toEqual(near(0, 1))
    expect(
      first(
        new Map([
          [10, step(90)],
          [2, step(0)],
        ]),
      ),
    ).toEqual(near(0, 1))
    expect(() => first({ z: step(90), 1: step(0) })).toThrow(/Use an array/)
    expect(toPath({ type: 'blend_holder', param: { z: step(90), 1: step(0) } }).at(1)).toEqual(near(1, 1))
  })

  it("applies a child's transform before its holder's", () => {
    expect(
      sequence(toPath(step(0)).scaled(3, 1))
        .rotated(90)
        .at(1),
    ).toEqual(near(0, 3))
  })

  it('survives a trip through JSON', () => {
    fc.assert(
      fc.property(pathData, (data) => {
        const path = toPath(data)
        const copy = toPath(JSON.parse(JSON.stringify(path)))
        expect([copy.endTime, copy.at(1.7)]).toEqual([path.endTime, near(...path.at(1.7))])
      }),
      { seed: 2 },
    )
  })
})

describe('bad input', () => {
  it.each([
    [{ type: 'lineer', param: {} }, /type names the unknown path type "lineer". Did you mean "linear"/],
    [{ type: 'linear' }, /param is missing/],
    [{ type: 3, param: {} }, /type must be the name/],
    [{ type: 'linear', param: { sped: 1, direction: 0 } }, /param.speed is missing. Is "sped" a misspelling/],
    [{ type: 'linear', param: { speed: '1', direction: 0 } }, /param.speed must be a finite number, but got "1"/],
    [{ type: 'blend_holder', param: { a: step(NaN) } }, /param.a.param.direction must be a finite number/],
    [{ type: 'sequence_holder', param: [step(0), step(0, -2)] }, /param\[1\].param.ending_phase must be at least 0/],
    [{ type: 'sequence_holder', param: [null] }, /param\[0\] must be an object with a "type"/],
    [{ type: 'velaccel', param: { velocity: [1] } }, /velocity must be a vector/],
    [{ type: 'bezier', param: { points: [[0, 0]], speed: 1 } }, /points must be a list of 2 to/],
    [{ type: 'bezier', param: { points: [[0, 0], { in: [0, 0] }], speed: 1 } }, /points\[1\].point is missing/],
    [
      {
        type: 'bezier',
        param: {
          points: [
            [-1e308, 0],
            [1e308, 0],
          ],
          speed: 1,
        },
      },
      /too far apart/,
    ],
  ])('refuses %j', (data, message) => {
    expect(() => toPath(data as any)).toThrow(message)
    expect(() => toPath(data as any)).toThrow(MurmuraError)
  })

  it('ignores unknown keys in data but refuses them in a builder', () => {
    expect(toPath({ type: 'linear', param: { speed: 1, direction: 0, note: 'hi' } }).at(1)).toEqual([1, 0])
    expect(() => linear({ speed: 1, distanse: 3 } as any)).toThrow(/distanse is not an option. Did you mean "distance"/)
  })

  it('refuses cycles and trees that multiply', () => {
    const cycle = { type: 'blend_holder', param: [] as unknown[] }
    cycle.param.push(cycle)
    expect(() => toPath(cycle)).toThrow(/more than 32 holders/)
    const double = (make) => Array.from({ length: 30 }).reduce(make, step(0))
    expect(() => toPath(double((each) => ({ type: 'blend_holder', param: [each, each] })) as any)).toThrow(
      /10000 paths/,
    )
    expect(() => double((each) => blend(each, each))).toThrow(/10000 paths/)
  })
})

describe('custom types', () => {
  const wave = pathType<{ height: number }>('wave', {
    validate: ({ height }) => (height > 0 ? undefined : 'height must be above 0.'),
    create: ({ height }) => ({
      endTime: 2,
      at(time, out) {
        out[0] = 7 + time
        out[1] = height * time * (2 - time)
      },
    }),
  })

  it('works inside holders and in data', () => {
    expect(sequence(wave({ height: 3 }), step(90)).at(2.5)).toEqual(near(2, 0.5))
    const path = toPath({ type: 'wave', param: { height: 3 } })
    expect([path.at(1), path.progressAt(1)]).toEqual([[1, 3], 0.5])
    expect(() => wave({ height: 0 })).toThrow(/not valid for the type "wave": height must be above 0/)
  })

  it('can be a holder, whose children are checked in place', () => {
    const twice = pathType<{ of: any }>('twice', { create: ({ of }, child) => sequence(child(of), child(of)) })
    expect(twice({ of: step(90) }).at(9)).toEqual(near(0, 2))
    expect(() => twice({ of: step(NaN) })).toThrow(/param.of.param.direction/)
  })

  it('replaces an earlier type of the same name', () => {
    pathType('dash', { create: () => linear({ speed: 1 }) })
    pathType('dash', { create: () => linear({ speed: 2 }) })
    expect(toPath({ type: 'dash', param: {} }).at(1)).toEqual([2, 0])
  })

  it('refuses a motion without a usable end', () => {
    const broken = pathType('broken', { create: () => ({ endTime: NaN, at() {} }) })
    expect(() => broken({})).toThrow(/endTime must be at least 0/)
  })
})
