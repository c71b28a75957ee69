import fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import {
  bezier,
  blend,
  circle,
  createPlayer,
  createPlayerPool,
  linear,
  type PathLike,
  pathType,
  sequence,
  toPath,
  velaccel,
} from '../src/index.ts'
import { basicData, pathData } from './random-paths.ts'

const near = (x, y, digits = 7) => [expect.closeTo(x, digits), expect.closeTo(y, digits)]
const leg = (direction) => linear({ speed: 1, direction, distance: 1 })

function play(player, ...steps) {
  const total = [0, 0]
  for (const seconds of steps) {
    player.update(seconds)
    const [x, y] = player.evaluate()
    total[0] += x
    total[1] += y
  }
  return total
}

describe('a player', () => {
  it('arrives at the same place however time is cut, and ends once', () => {
    const steps = fc.array(fc.double({ min: 0, max: 2, noNaN: true }), { minLength: 1, maxLength: 20 })
    fc.assert(
      fc.property(pathData, steps, (data, cuts) => {
        const player = createPlayer(data)
        const ended = vi.fn()
        player.onEnded(ended)
        const time = cuts.reduce((sum, each) => sum + each)
        expect(play(player, ...cuts)).toEqual(near(...toPath(data).at(time), 5))
        fc.pre(Math.abs(time - player.endTime) > 1e-8)
        expect(ended).toHaveBeenCalledTimes(time > player.endTime ? 1 : 0)
      }),
      { seed: 3, numRuns: 300 },
    )
  })

  it('ends in the tenth of ten steps of 0.1, which add up to less than 1', () => {
    const player = createPlayer(leg(0))
    expect([play(player, ...Array(10).fill(0.1)), player.ended, player.progress]).toEqual([near(1, 0), true, 1])
  })

  it('carries time through several children, and stays on the last', () => {
    const player = createPlayer(sequence(leg(0), sequence(), leg(90), leg(0)))
    const order: string[] = []
    player.onEnded(() => order.push('all'))
    player.child(0).onEnded(() => order.push('first'))
    expect([play(player, 2.5), player.current, player.progress]).toEqual([near(1.5, 1), 3, 0])
    expect([play(player, 9), player.current, player.time, order]).toEqual([near(0.5, 0), 3, 3, ['first', 'all']])
  })

  it('delivers the last step when a listener resets or redefines it', () => {
    const player = createPlayer(leg(0))
    const stop = player.onEnded(() => player.reset())
    expect(play(player, 1.5, 1.5)).toEqual(near(2, 0))
    stop()
    player.onEnded(() => player.redefine({ speed: 5, direction: 90 }))
    expect([play(player, 1.5), play(player, 2), player.endTime]).toEqual([near(1, 0), near(0, 10), Infinity])
  })

  it('changes nothing when a redefinition is refused', () => {
    const player = createPlayer(sequence(leg(0), leg(90)))
    player.update(0.5)
    expect(() => player.redefine([leg(0), { type: 'linear', param: {} }])).toThrow(/param\[1\].param.speed is missing/)
    expect(() => player.redefine(leg(0))).toThrow(/keeps the type sequence_holder/)
    expect(() => player.update(NaN)).toThrow(/seconds of update/)
    expect(play(player, 1)).toEqual(near(0.5, 0.5))
  })

  it('maps only later movement through a transform, which survives a reset and a redefinition', () => {
    const player = createPlayer(blend(leg(0)))
    player.update(0.5)
    player.child(0).setTransform([2, 0, 0, 1])
    player.setTransform([0, 1, -1, 0, 99, 99])
    expect(play(player, 1)).toEqual(near(0, 1))
    player.reset()
    expect(play(player, 1)).toEqual(near(0, 2))
    player.redefine([leg(0)])
    expect(play(player, 1)).toEqual(near(0, 1))
  })
})

describe('a live change', () => {
  it('that names nothing changes nothing', () => {
    fc.assert(
      fc.property(basicData, fc.double({ min: 0, max: 3, noNaN: true }), (data, time) => {
        const [changed, plain] = [createPlayer(data), createPlayer(data)]
        for (const player of [changed, plain]) player.update(time)
        changed.change({})
        expect(play(changed, 2)).toEqual(near(...(play(plain, 2) as [number, number]), 5))
        expect(changed.progress).toBeCloseTo(plain.progress, 6)
      }),
      { seed: 4, numRuns: 300 },
    )
  })

  it('keeps the present speed and counts the distance from the first start', () => {
    const player = createPlayer(linear({ speed: 0, acceleration: 2 }))
    player.update(2)
    player.change({ direction: 90, acceleration: 0, distance: 10 })
    expect([player.progress, player.endTime, play(player, 9)]).toEqual([0.4, 3.5, near(0, 6)])
    player.reset()
    expect(play(player, 4)).toEqual(near(16, 0))
  })

  it('moves the centre of a circle, not the object', () => {
    const player = createPlayer(circle({ radius: 1, angularSpeed: 90 }))
    player.update(1)
    player.change({ radius: 5 })
    expect([play(player, 0), play(player, 2)]).toEqual([near(0, 0), near(0, -10)])
  })

  it('ends a child where it is when the new limit is behind it, and leaves an ended one ended', () => {
    const player = createPlayer(sequence(velaccel({ velocity: [2, 0] }), leg(90)))
    player.update(3)
    player.child(0).change({ distance: 1 })
    expect([player.endTime, play(player, 0.5)]).toEqual([4, near(0, 0.5)])
    player.child(0).change({ distance: 100 })
    expect(play(player, 9)).toEqual(near(0, 0.5))
  })

  it('can send an object back along a curve, but cannot change its points or a holder', () => {
    const player = createPlayer(
      bezier({
        points: [
          [0, 0],
          [10, 0],
        ],
        speed: 2,
      }),
    )
    player.update(2)
    player.change({ speed: -1 })
    expect([play(player, 100), player.ended]).toEqual([near(-4, 0), false])
    expect(() => player.change({ points: [] } as any)).toThrow(/points is not an option/)
    expect(() => createPlayer(blend()).change({})).toThrow(/one of its children/)
  })
})

describe('a pool of players', () => {
  it('lends the same object again as good as new, and ignores the old handle', () => {
    const pool = createPlayerPool()
    const ended = vi.fn()
    const old = pool.acquire(sequence(leg(0), leg(0)))
    const player = pool.get(old)!
    player.onEnded(ended)
    player.child(0).onEnded(ended)
    player.child(0).setTransform([5, 0, 0, 5])
    player.update(0.5)
    expect([pool.release(old), pool.release(old), pool.get(-old)]).toEqual([true, false, undefined])
    const fresh = pool.acquire(blend(leg(90)))
    expect([pool.release(old), pool.get(old)]).toEqual([false, undefined])
    expect(pool.get(fresh)).toBe(player)
    expect([player.evaluate(), play(player, 2)]).toEqual([[0, 0], near(0, 1)])
    expect(ended).not.toHaveBeenCalled()
    expect(pool.get(pool.acquire(leg(0)))).not.toBe(player)
  })
})

describe('a custom holder', () => {
  it('that is made of paths has children to hear from and change, as a built-in one does', () => {
    const zigzag = pathType<{ of: PathLike }>('zigzag', {
      create: ({ of }, child) => sequence(child(of), child(of).rotated(90)).scaled(2, 1),
    })
    const player = createPlayer(zigzag({ of: leg(0) }).rotated(90))
    const ended = vi.fn(() => player.child(1).change({ speed: 2 }))
    player.child(0).onEnded(ended)
    expect([play(player, 1), player.current, ended.mock.calls.length]).toEqual([near(0, 2), 1, 1])
    expect([play(player, 0.5), player.ended]).toEqual([near(-1, 0), true])
    player.redefine({ of: leg(180) })
    expect(play(player, 5)).toEqual(near(-2, -1))
  })

  it('can act on the end of a child, and leaves the time that is over to what follows', () => {
    const race = pathType<{ a: PathLike; b: PathLike }>('race', {
      create({ a, b }, child) {
        const runners = [child(a), child(b)]
        const both = blend(...runners)
        return { endTime: Math.min(...runners.map(({ endTime }) => endTime)), at: (time, out) => both.at(time, out) }
      },
    })
    const player = createPlayer(sequence(race({ a: leg(0), b: linear({ speed: 3, direction: 90 }) }), leg(180)))
    expect([play(player, 0.7, 0.7), player.current]).toEqual([near(0.6, 3), 1])
  })
})

it.each([
  [linear({ speed: 1, distance: 4 }), { speed: 3 }],
  [circle({ radius: 1, angularSpeed: 10, sweep: 40 }), { angularSpeed: 30 }],
  [velaccel({ velocity: [1, 0], distance: 4 }), { velocity: [0, 3] }],
  [
    bezier({
      points: [
        [0, 0],
        [4, 0],
      ],
      speed: 1,
    }),
    { speed: 3 },
  ],
])('a path that triples its pace a quarter of the way along ends after twice that time: %#', (path, faster) => {
  const player = createPlayer(blend(path, leg(0)))
  expect(player.endTime).toBeCloseTo(4)
  player.update(1)
  player.child(0).change(faster)
  expect(player.endTime).toBeCloseTo(2)
})
