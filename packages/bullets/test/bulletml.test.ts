import { checkReplay, createWorld, MurmuraError, Position, scenario, tag, type World } from '@murmura/ecs-core'
import { linear } from '@murmura/trajectory'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import {
  Bullet,
  BulletHit,
  type BulletPatternOptions,
  Bullets,
  bullet,
  bulletPattern,
  bulletPatterns,
  bullets,
  Hurtbox,
  parseBulletML,
} from '../src/index.ts'

const file = (body: string, type = 'none') =>
  parseBulletML(`<bulletml type="${type}">\n${body}</bulletml>`, { file: 'test.xml' })
const top = (commands: string) => `<action label="top">${commands}</action>`
const shot = (direction: string | number, speed: string | number = 1, actions = '') =>
  `<fire><direction type="absolute">${direction}</direction><speed>${speed}</speed><bullet>${actions}</bullet></fire>`
const repeat = (times: string | number, commands: string) =>
  `<repeat><times>${times}</times><action>${commands}</action></repeat>`

async function play(
  body: string,
  options: BulletPatternOptions & { tickRate?: number; plane?: 'xy' | 'xz'; type?: string } = {},
) {
  const { tickRate, plane, type, ...rest } = options
  const Pattern = bulletPattern('test', file(body, type), rest)
  const world = await createWorld({ capacity: 5000, tickRate, plugins: [bullets({ plane }), bulletPatterns()] })
  const emitter = world.spawn(Pattern)
  return { world, emitter, Pattern }
}

const round = (value: number) => Math.round(value * 1000) / 1000 + 0
const places = (world: World, second: 'y' | 'z' = 'y') =>
  [...world.query(Bullet).ids()].map((id) => [round(world.get(id, Position).x), round(world.get(id, Position)[second])])

async function after(frames: number, body: string, options: Parameters<typeof play>[1] = {}) {
  const { world } = await play(body, options)
  world.step(frames)
  return places(world)
}

describe('the language', () => {
  test.each([
    ['--2', 2],
    ['3/2', 1.5],
    ['7 % 4 * 2', 6],
    ['+.5 + 2. * -(1 - 3)', 4.5],
    ['$rank * 4 + $rand + $3', 2.25],
  ])('%s is %d', async (text, value) => {
    expect(await after(2, top(shot(90, text)), { rank: 0.25, rand: 0.25 })).toEqual([[value, 0]])
  })

  test('a bullet first moves in the frame after it is fired; waits drop fractions; a repeat runs at least once', async () => {
    expect(await after(5, top(repeat(2, `${shot(180)}<wait>2.9</wait>`) + repeat(-3, shot(0))))).toEqual([
      [0, -4],
      [0, -2],
      [0, 0],
    ])
  })

  test('sequence, relative and horizontal directions', async () => {
    const next = (type: string, value: number) =>
      `<fire><direction type="${type}">${value}</direction><speed type="sequence">1</speed><bullet/></fire>`
    const body = top(next('absolute', 90) + next('sequence', 90) + next('relative', 90))
    expect(await after(2, body)).toEqual([
      [1, 0],
      [0, -2],
      [-3, 0],
    ])
    expect(await after(2, body, { type: 'horizontal' })).toEqual([
      [0, 1],
      [2, 0],
      [-3, 0],
    ])
  })

  test('the oddities of published files', async () => {
    const afterBody = `<repeat><action>${shot(90)}</action><times>2</times><wait>1</wait></repeat>`
    const afterBullet =
      '<fire><bullet><vanish/></bullet><speed>3</speed><direction type="absolute">0</direction><wait>1</wait></fire>'
    expect(await after(5, top(`${afterBody}${afterBullet}<bullet/>`))).toEqual([
      [4, 0],
      [3, 0],
      [0, 6],
      [0, 3],
    ])
  })

  test("a bullet's actions run one after another, a frame apart", async () => {
    const { world } = await play(top(shot(0, 0, `<action>${shot(90)}</action><action>${shot(270)}<vanish/></action>`)))
    world.step(5)
    expect(places(world)).toEqual([
      [-2, 0],
      [3, 0],
    ])
  })

  test('changes follow a frame-by-frame model, at any tick rate', async () => {
    const change = fc.record({
      kind: fc.nat(3),
      rate: fc.integer({ min: -9, max: 9 }),
      term: fc.integer({ min: -1, max: 12 }),
      wait: fc.nat(8),
    })
    const property = fc.asyncProperty(
      fc.array(change, { maxLength: 6 }),
      fc.constantFrom(20, 30, 60, 144),
      async (changes, tickRate) => {
        const tags = [
          ['changeDirection', 'direction'],
          ['changeSpeed', 'speed'],
          ['accel', 'horizontal'],
          ['accel', 'vertical'],
        ]
        const commands = changes.map(({ kind, rate, term, wait }) => {
          const [outer, inner] = tags[kind]
          return `<${outer}><${inner} type="sequence">${kind ? rate / 20 : rate}</${inner}><term>${term}</term></${outer}><wait>${wait}</wait>`
        })
        const { world } = await play(top(shot(30, 2, `<action>${commands.join('')}</action>`)), {
          tickRate,
          scale: 0.5,
        })
        world.step(tickRate)
        const motion = [30, 2, 0, 0]
        const active: any[] = []
        const queue = [...changes]
        let [x, y, clock] = [0, 0, 1]
        for (let now = 1; now < 60; now++) {
          for (const [kind, each] of active.entries()) {
            if (each)
              motion[kind] =
                now >= each.end
                  ? each.to
                  : each.from + ((each.to - each.from) * (now - each.start)) / (each.end - each.start)
          }
          while (clock <= now && queue.length > 0) {
            const { kind, rate, term, wait } = queue.shift()!
            active[kind] = {
              start: now,
              end: now + term,
              from: motion[kind],
              to: motion[kind] + (kind ? rate / 20 : rate) * term,
            }
            clock += wait
          }
          x += Math.sin((motion[0] * Math.PI) / 180) * motion[1] + motion[2]
          y += Math.cos((motion[0] * Math.PI) / 180) * motion[1] - motion[3]
        }
        expect(world.get(world.query(Bullet).first()!, Position)).toEqual({
          x: expect.closeTo(x / 2, 4),
          y: expect.closeTo(y / 2, 4),
          z: 0,
        })
        world.dispose()
      },
    )
    await fc.assert(property, { seed: 10, numRuns: 150 })
  })

  test('endless recursion with a wait needs no more room as it goes', async () => {
    const { world } = await play(`${top('<actionRef label="again"><param>0</param></actionRef>')}
      <action label="again"><wait>1</wait><action><actionRef label="again"><param>$1 + 1</param></actionRef></action></action>`)
    world.step(10_000)
    expect(world.tick).toBe(10_000)
  })
})

describe('in a world', () => {
  test('bullets aim at the nearest hostile, hit it, and carry their team and owner', async () => {
    const { world, emitter } = await play(top('<fire><speed>5</speed><bullet/></fire>'))
    world.add(emitter, Hurtbox({ team: 'enemy' }))
    world.spawn(Position({ x: 5 }), Hurtbox({ team: 'enemy' }))
    const player = world.spawn(Position({ x: 30, y: 40 }), Hurtbox({ team: 'player' }))
    const hits: unknown[] = []
    world.events(BulletHit).listen(({ target, owner }) => hits.push([target, owner]))
    world.step(20)
    expect([hits, world.use(Bullets).count]).toEqual([[[player, emitter]], 0])
  })

  test('on the ground plane, down the screen is +z', async () => {
    const { world } = await play(top(shot(180, 2) + shot(90)), { plane: 'xz' })
    world.step(3)
    expect(places(world, 'z')).toEqual([
      [0, 4],
      [2, 0],
    ])
  })

  test('labels choose kinds, by bullet and then by fire; pools bound them', async () => {
    const [Big, Small] = [tag('Big'), tag('Small')]
    const labels = {
      big: bullet('big', {}, Big),
      spray: bullet('small', { pool: { size: 3, overflow: 'drop' } }, Small),
    }
    const { world } = await play(
      top(
        `<fire label="spray"><bullet label="big"/></fire>${repeat(5, '<fire label="spray"><bullet/></fire>')}${shot(0)}`,
      ),
      { labels },
    )
    world.step()
    expect([Big, Small, Bullet].map((each) => world.query(each).count)).toEqual([1, 3, 5])
  })

  test('a redirected bullet leaves its script', async () => {
    const turning =
      '<action><changeDirection><direction type="sequence">9</direction><term>99</term></changeDirection></action>'
    const { world } = await play(top(shot(90, 1, turning)))
    world.step(5)
    const id = world.query(Bullet).first()!
    const [[x, y]] = places(world)
    world.use(Bullets).redirect(id, { direction: 90 })
    world.step(10)
    expect(places(world)).toEqual([[x, expect.closeTo(y + 10, 2)]])
  })

  test('the emitter moves unless told not to, and ends as it is told', async () => {
    const body = top(`<wait>2</wait>${shot(0, 0)}<vanish/>`)
    const outcomes = []
    for (const options of [{}, { movesEmitter: false }, { atEnd: 'despawn' }, { atEnd: 'repeat' }] as const) {
      const { world, emitter, Pattern } = await play(body, { emitterSpeed: 2, ...options })
      const ref = world.ref(emitter)
      world.step(9)
      outcomes.push([
        world.resolve(ref) !== undefined && [world.get(emitter, Position).y, Pattern.options.status!(world, emitter)],
        places(world).length,
      ])
    }
    expect(outcomes).toEqual([
      [[-4, 'done'], 1],
      [[0, 'done'], 1],
      [false, 1],
      [[-18, 'running'], 3],
    ])
  })

  test.each([60, 45, 144])('patterns save and replay at %i Hz', async (tickRate) => {
    const curl = `<action><accel><vertical>$1</vertical><term>9</term></accel>${repeat(2, `<wait>$rand * 20</wait>${shot('$rand * 360')}`)}</action>`
    const body = `${top(repeat(20, '<fire><bulletRef label="curl"><param>$rand</param></bulletRef></fire><wait>3</wait>'))}<bullet label="curl">${curl}</bullet>`
    const Pattern = bulletPattern(`replayed at ${tickRate}`, file(body), { atEnd: 'repeat' })
    const plugins = [bullets({ bounds: { min: [-40, -40], max: [40, 40] } }), bulletPatterns()]
    const setup = (world: World) =>
      void [world.spawn(Pattern), world.spawn(Position({ y: -20 }), Hurtbox({ radius: 2, graze: 3 }))]
    await expect(
      checkReplay(scenario('curls', { ticks: 150, world: () => ({ capacity: 999, tickRate, plugins }), setup })),
    ).resolves.not.toThrow()
  })
})

describe('refusals', () => {
  test.each([
    [top('<fier/>'), /test\.xml:2: BulletML has no element <fier>.*Did you mean "fire"/],
    [top('\n<fire/>'), /test\.xml:3: <fire> needs a child <bullet> or <bulletRef>/],
    [top('<actionRef label="tpo"/>'), /no <action> has the label "tpo"\. Did you mean "top"/],
    [top('<wait> </wait>'), /<wait> is empty/],
    [top('<wait>1 +</wait>'), /<wait> has a bad expression, "1 \+"/],
    [top('<wait>$loop.index</wait>'), /no variable "\$loop\.index"/],
    [top('<fire><speed type="aim">1</speed><bullet/></fire>'), /type of <speed> cannot be "aim"/],
    ['<action lable="top"/>', /Did you mean "label"/],
    ['<action>'.repeat(5000), /nested more than 128 deep/],
    [`<!--${'x'.repeat(1 << 20)}-->`, /test\.xml.*1 MiB|1,?048,?576/],
  ])('a bad file is refused with its place (%#)', (body, message) => {
    expect(() => file(body)).toThrow(message)
  })

  test.each([
    [top('<actionRef label="top"/>'), /test\.xml:2: an action ran 1000000 steps in one frame/],
    [top('<actionRef label="top"/><wait>1</wait>'), /test\.xml:2: references are nested too deeply/],
    [top(repeat(999_999_999, '')), /1000000 steps/],
    [top(repeat(99_999, '<fire><bullet/></fire>')), /more bullets than the world's "capacity"/],
    [top('<wait>1 / 0</wait>'), /test\.xml:2: the value is Infinity/],
  ])('a runaway pattern is stopped (%#)', async (body, message) => {
    const { world } = await play(body)
    expect(() => world.step()).toThrow(message)
  })

  test('bad options are refused when the pattern is defined', () => {
    const source = file(top('<fire><bullet label="seed"/></fire>'))
    expect(() => bulletPattern('p', source, { labels: { sede: bullet('b', {}) } })).toThrow(/Did you mean "seed"/)
    expect(() => bulletPattern('p', source, { bullet: bullet('b', { path: linear({ speed: 1 }) }) })).toThrow(
      /path or homing of its own/,
    )
    expect(() => bulletPattern('p', source, { rank: 2 })).toThrow(/"rank" must be/)
    expect(() => bulletPattern('p', '<bulletml/>' as never)).toThrow(/needs the result of parseBulletML/)
  })

  test('a file with no top action still loads, and says why it fires nothing', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    const source = parseBulletML('<bulletml><action label="Top"><fire><bullet/></fire></action></bulletml>', {
      file: 'a.xml',
    })
    bulletPattern('p', source)
    bulletPattern('q', file(top('<fire><bullet/></fire>')))
    expect(source.warnings).toEqual([expect.stringMatching(/^a\.xml fires nothing.*such as "Top", to "top"/)])
    expect(warn.mock.calls).toEqual([[expect.stringContaining(source.warnings[0])]])
    warn.mockRestore()
  })

  test('a DOCTYPE, a namespace, CRLF and Shift_JIS comments make no difference', () => {
    const head =
      '<?xml version="1.0" ?>\r\n<!DOCTYPE bulletml SYSTEM "bulletml.dtd">\r\n<bulletml xmlns="urn:any"><!-- '
    const bytes = Buffer.concat([
      Buffer.from(head),
      Buffer.from([0x92, 0x65, 0x96, 0x8b, 0xff]),
      Buffer.from(` -->\r\n${top(shot(0))}</bulletml>`),
    ])
    expect(parseBulletML(bytes).tops).toEqual(['top'])
  })

  test('damaged files end in a result or in our own error', async () => {
    const text = `<bulletml>${top(repeat('2 + $rank', `${shot('$rand * 9', 1, '<actionRef label="a"><param>2</param></actionRef>')}<wait>1</wait>`))}
      <action label="a"><accel><vertical type="relative">$1</vertical><term>3</term></accel><wait>$1</wait><vanish/></action></bulletml>`
    const pieces = text.split(/(?=<)|(?<=>)/)
    const edits = fc.array(
      fc.tuple(fc.nat(pieces.length - 1), fc.constantFrom(...pieces, '', '1/0', '-1', '<vanish/>')),
      { minLength: 1, maxLength: 2 },
    )
    const property = fc.asyncProperty(edits, async (changes) => {
      try {
        const source = parseBulletML(Object.assign([...pieces], Object.fromEntries(changes)).join(''))
        const world = await createWorld({ capacity: 999, plugins: [bulletPatterns()] })
        world.onDispose(() => expect(places(world).flat().every(Number.isFinite)).toBe(true))
        world.spawn(bulletPattern('fuzzed', source))
        world.step(10)
        world.dispose()
      } catch (error) {
        expect((error as Error).cause ?? error).toBeInstanceOf(MurmuraError)
      }
    })
    await fc.assert(property, { seed: 11, numRuns: 800 })
  })
})
