import {
  array,
  bool,
  checkReplay,
  component,
  createWorld,
  entity,
  event,
  f32,
  f64,
  not,
  oneOf,
  Position,
  resource,
  scenario,
  string,
  tag,
  u8,
  u32,
  Velocity,
} from '@murmura/ecs-core'
import { describe, expect, test } from 'vitest'
import { compiledSystem } from '../src/index.ts'
import { functionOf } from './support/probe.ts'

const Body = component('Body', {
  ...{ hp: f32(10), big: u32(), exact: f64(), small: u8(), awake: bool(), name: string() },
  ...{ mode: oneOf(['idle', 'run']), slots: array(f32(), 3), friend: entity() },
})
const Hurt = tag('Hurt')
const Died = event('Died', { who: entity(), hp: f32(), cause: oneOf(['age', 'fall']), note: string('gone') })
const Stats = resource('Stats', { total: 0, alive: 0, weakest: 0, label: '' })
const stores = { b: Body }

async function worldWith(system: any, count = 1, values: object = {}) {
  const world = await createWorld({ capacity: count + 4, systems: [system] })
  world.spawnMany(count, Body(values))
  return world
}

describe.each([false, true])('with debug: %s', (debug) => {
  test('at 64 bits, it equals a loop over the columns, and leaves other entities alone', async () => {
    const options = { stores: { p: Position, v: Velocity }, query: [not(Hurt)], precision: 64, debug } as const
    const bounce = compiledSystem('bounce', options, ({ p, v }, { dt }) => {
      v.y -= 9.8 * dt
      p.y += v.y * dt
      if (p.y < 0) [p.y, v.y] = [0, v.y * -0.8]
    })
    const world = await createWorld({ systems: [bounce] })
    for (let index = 0; index < 45; index++)
      world.spawn(Position({ y: index / 7 }), Velocity, ...(index % 3 ? [] : [Hurt]))
    const [y, speed] = [world.store(Position).y.slice(), world.store(Velocity).y.slice()]
    for (let tick = 0; tick < 90; tick++) {
      for (const e of world.query(Position, not(Hurt))) {
        speed[e] -= 9.8 * world.dt
        y[e] += speed[e] * world.dt
        if (y[e] < 0) [y[e], speed[e]] = [0, speed[e] * -0.8]
      }
    }
    world.step(90)
    expect(world.store(Position).y.slice(0, 64)).toEqual(y.slice(0, 64))
  })

  test('whole numbers and f64 fields stay exact at 32 bits', async () => {
    const count = compiledSystem('count', { stores, debug }, ({ b }) => {
      b.big += b.hp
      b.exact += b.hp * 0.5 + 0.25
      b.small = ((b.big >>> 0) % 1000) + Math.floor(b.big / 2 ** 31)
    })
    const world = await worldWith(count, 1, { hp: 1, big: 0xfffffe01, exact: 2 ** 40 })
    world.step(2)
    expect(world.get(1, Body)).toMatchObject({
      big: 0xfffffe03,
      exact: 2 ** 40 + 1.5,
      small: ((0xfffffe03 % 1000) + 1) & 255,
    })
  })

  test('an index out of range reads undefined and writes nothing', async () => {
    const values = () => ({ table: Uint8Array.of(7, 8) })
    const poke = compiledSystem('poke', { stores, values, debug }, ({ b }, { values, entity }) => {
      if (entity === 2) for (let index = -3; index < 7; index += 0.5) b.slots[index] = values.table[index] ?? -1
    })
    const world = await worldWith(poke, 3)
    world.step()
    expect([1, 2, 3].map((e) => world.get(e, Body).slots)).toEqual([
      [0, 0, 0],
      [7, 8, -1],
      [0, 0, 0],
    ])
  })

  test('random numbers are those of random.at', async () => {
    const draw = compiledSystem('draw', { stores, precision: 64, debug }, ({ b }, { random }) => {
      b.exact = random() + 2 * random() + 4 * random(9)
    })
    const world = await worldWith(draw, 6)
    const at = (index: number) => world.random('draw').at(5, index)
    const expected = at(0) + 2 * at(1) + 4 * at(9)
    world.step()
    expect(world.get(5, Body).exact).toBe(expected)
  })

  test('effects follow the pass, in id order', async () => {
    const totals = { resource: Stats, sum: ['total'], count: ['alive'], min: ['weakest'] } as const
    const options = { stores, tags: { Hurt }, events: { Died }, totals, debug }
    const age = compiledSystem('age', options, ({ b }, { entity, add, remove, despawn, emit, totals }) => {
      b.hp -= entity
      if (b.hp < 6) add.Hurt()
      else remove.Hurt()
      if (b.hp <= 0) {
        emit.Died({ who: entity, hp: b.hp, cause: entity > 10 ? 'fall' : 'age' })
        return despawn()
      }
      totals.total(b.hp)
      totals.alive()
      totals.weakest(b.hp)
    })
    const world = await worldWith(age, 11)
    world.add(1, Hurt)
    const refs = [world.ref(10), world.ref(11)]
    const hurt: number[] = []
    world.onAdd(Hurt, (e) => {
      hurt.push(e)
      world.despawn(11)
    })
    world.step()
    expect(hurt).toEqual([5, 6, 7, 8, 9, 10])
    expect([...world.query(Hurt)]).toEqual([5, 6, 7, 8, 9])
    expect([...world.events(Died).columns.who.subarray(0, 2)]).toEqual(refs)
    expect(world.events(Died).read()).toMatchObject([
      { hp: 0, cause: 'age', note: 'gone' },
      { hp: -1, cause: 'fall' },
    ])
    expect(world.resource(Stats)).toMatchObject({ total: 45, alive: 9, weakest: 1 })
    world.clear()
    world.step()
    expect(world.resource(Stats)).toMatchObject({ total: 0, alive: 0, weakest: Infinity })
  })

  test('too many events are refused before any is emitted', async () => {
    const Few = event(`Few ${debug}`, {}, { limit: 5 })
    const world = await worldWith(
      compiledSystem('shout', { stores, events: { Few }, debug }, (_, { emit }) => emit.Few()),
      9,
    )
    expect(() => world.step()).toThrow(/More than 5 Few/)
    expect(world.events(Few).count).toBe(0)
  })

  test('whole numbers go through loops and remainders as in JavaScript', async () => {
    const euclid = compiledSystem('euclid', { stores, debug }, ({ b }, { entity }) => {
      let [larger, smaller] = [b.big, 6 * entity]
      while (smaller !== 0) [larger, smaller] = [smaller, larger % smaller]
      b.small = larger
      for (let row = 0; row < 3; row++) {
        for (let column = 0; column <= row; column++) {
          if (column === entity) break
          b.slots[row] += (column - 2.75) % 1
        }
      }
    })
    const world = await worldWith(euclid, 7, { big: 84 * 50_000_003 })
    world.step()
    expect([...world.store(Body).small.subarray(1, 8)]).toEqual([6, 12, 6, 12, 6, 12, 42])
    expect([1, 3].map((e) => world.get(e, Body).slots)).toEqual([
      [-0.75, -0.75, -0.75],
      [-0.75, -1.5, -2.25],
    ])
  })

  test('helpers take stores, the scope and each other', async () => {
    const uses = {
      heal(body: any, amount = 1) {
        body.hp += this.double(amount)
      },
      double: (value: number) => value * 2,
      root: (value: number, math: any) => math.pow(value, 0.5),
    }
    const step = {
      run({ b }: any, { uses, math }: any) {
        uses.heal(b)
        if (b.mode === 'idle') uses.heal(b, uses.root(b.hp - 3, math))
      },
    }.run
    const world = await worldWith(compiledSystem('heal', { stores, uses, debug }, step))
    world.step()
    expect(world.get(1, Body).hp).toBe(18)
  })
})

test('effects and totals are the same however few of the ids are in the query', async () => {
  const totals = { resource: Stats, sum: ['total'], min: ['weakest'] } as const
  const sift = compiledSystem('sift', { stores, tags: { Hurt }, totals }, ({ b }, { add, remove, despawn, totals }) => {
    totals.total(b.exact)
    totals.weakest(b.exact)
    if (b.small === 0) add.Hurt()
    else if (b.small === 1) remove.Hurt()
    else despawn()
  })
  for (const gap of [1, 3, 41]) {
    const world = await createWorld({ capacity: 1100, systems: [sift] })
    const ids = [...world.spawnMany(1020, Position)].filter((e) => e % gap === 0)
    const sums = [0, 0, 0, 0]
    for (const [index, e] of ids.entries()) {
      world.add(e, Body({ exact: 1 / e, small: index % 3 }), ...(index % 2 ? [Hurt] : []))
      sums[e % 4] += 1 / e
    }
    world.step()
    expect(world.resource(Stats)).toMatchObject({
      total: sums[0] + sums[2] + (sums[1] + sums[3]),
      weakest: 1 / ids.at(-1)!,
    })
    expect([...world.query(Hurt)]).toEqual(ids.filter((_, index) => index % 3 === 0))
    expect([...world.query(Body)]).toEqual(ids.filter((_, index) => index % 3 < 2))
  }
})

test('values may change their size and kind between runs, and are not asked for before the first', async () => {
  const given: any[] = [
    { by: 1, table: Int8Array.of(-1) },
    { by: true, table: new Float64Array(500).fill(0.5) },
    { by: 2, table: new Int8Array(0) },
  ]
  const sum = compiledSystem('sum', { stores, values: () => given.shift() }, ({ b }, { values }: any) => {
    b.exact = values.by
    for (const item of values.table) b.exact += item
  })
  const world = await worldWith(sum)
  const after = () => {
    world.step()
    return world.get(1, Body).exact
  }
  expect([after(), after(), after()]).toEqual([0, 251, 2])
})

test('it takes the options of any system, and replays', async () => {
  const near = { all: { stores: { p: Position }, radius: (world: any) => 1 + (world.tick % 3) } }
  const jostle = compiledSystem(
    'jostle',
    { stores: { p: Position }, near, every: 2, phase: 'late' },
    ({ p }, scope) => {
      for (const other of scope.near.all) p.x -= other.dx * scope.dt * scope.random()
      if (scope.random() < 0.02) scope.despawn()
    },
  )
  expect(jostle.options).toEqual({ every: 2, phase: 'late' })
  const setup = (world: any) => {
    for (let index = 0; index < 90; index++) world.spawn(Position({ x: index / 9, z: index % 4 }))
  }
  await checkReplay(scenario('jostle', { world: { systems: [jostle] }, setup }), { ticks: 40, restores: 3 })
})

describe('errors', () => {
  const define = (body: string, options: object = {}) =>
    compiledSystem('odd', { stores, ...options }, functionOf(`({ b }, scope) => {\n  ${body}\n}`))

  test('show the system, the line and the fix', () => {
    expect(() => define('b.hp += GRAVITY * 2')).toThrow(
      [
        'System "odd": "GRAVITY" is outside the function, and only its own text is compiled.',
        '  2 | b.hp += GRAVITY * 2',
        '    |         ^^^^^^^',
        'Pass numbers and tables through the "values" option, and functions through "uses": with values: () => ({ GRAVITY }), the scope has values.GRAVITY.',
      ].join('\n'),
    )
    expect(() => define('b.hp = scope.uses.f(1)', { uses: functionOf('{ f(x) { return x * K } }') })).toThrow(
      /in uses\.f: "K".*\n.*return x \* K }\n {4}\| {19}\^\n/,
    )
  })

  test.each([
    ['b.hp = Math.sin(b.hp)', /Use math\.sin/],
    ['b.hp = Math.random()', /Use random\(\)/],
    ['b.hp = math.sin(1)', /Take it from the scope/],
    ['b.hp = scope.math.sine(1)', /Did you mean "sin"/],
    ['const point = { x: 1 }', /an object cannot be compiled/],
    ['const pair = [1, 2]', /an array cannot be compiled/],
    ["const word = 'hello'", /a string cannot be compiled/],
    ["b.mode = 'idel'", /Did you mean "idle"/],
    ['b.mode = 1', /It takes one of: idle, run/],
    ['if (b.mode === 1) b.hp = 0', /holds names/],
    ['b.hp = b.mode + 1', /needs a number/],
    ['b.hpp = 1', /Body has no field "hpp"/],
    ['b.hp = b.name', /Body\.name is a string/],
    ['b.slots = 1', /one by one/],
    ['console.log(b.hp)', /debug: true/],
    ['b.hp = scope.values.speed', /List it in the "values" option/],
    ['scope.add.Hurt()', /List it in the "tags" option/],
    ['scope.dt = 1', /cannot be changed/],
    ['const f = (n) => (n > b.hp ? 0 : f(n + 1)); b.hp = f(0)', /calls itself/],
    ['let best = null', /For "none", use undefined/],
    ['b.hp = world.tick', /values: \(world\) =>/],
    ['b.hp = scope.math.sqrt(4)', /Write Math\.sqrt/],
    ['b.hp = Math.log2(4)', /Build it from the scope's math/],
    ['b.hp = scope.random(1, 2)', /takes 1 argument, but gets 2/],
    ['throw 1', /Emit an event/],
    ['__coverage__.s[1]++', /instrumented for coverage/],
  ])('%s is refused when the system is defined', (body, message) => {
    expect(() => define(body)).toThrow(message)
  })

  test('a name that the options have gets its own fix', () => {
    expect(() => define('b.hp = twice(1)', { uses: { twice: (x: number) => 2 * x } })).toThrow('Call it as uses.twice')
    expect(() => define('scope.add(Hurt)', { tags: { Hurt } })).toThrow('Write add.Hurt()')
  })

  test('a step with values is checked then too, and neighbours are read-only', () => {
    const options = { values: () => ({}), near: { all: { stores, radius: 1 } } }
    expect(() => define('if (scope.values.on) b.hp = scope.values.table[2] * K', options)).toThrow('"K" is outside')
    expect(() => define('for (const other of scope.near.all) other.b.hp = 0', options)).toThrow('emit an event')
    expect(() => define('b.hp = scope.near.all[0].dx', options)).toThrow('for (const other of near.all)')
  })

  test.each([
    [{ store: {} }, /no option "store"/],
    [{ stores: { b: 1 } }, /"b" must be a component/],
    [{ stores: {} }, /needs "stores"/],
    [{ values: [1] }, /"values" must be an object of names/],
    [{ precision: 16 }, /"precision" cannot be 16/],
    [{ near: { all: { stores, radius: -1 } } }, /near\.all: "radius"/],
    [{ near: { all: { stores, radius: 1, plane: 'xy', wrap: { z: [0, 1] } } } }, /no option "z"/],
    [{ near: { all: { stores: { distance: Body }, radius: 1 } } }, /cannot be called "distance"/],
    [{ totals: { resource: Stats, sum: ['label'] } }, /cannot be "label"/],
    [{ events: { Hurt } }, /must be an event/],
    [{ uses: { max: Math.max } }, /no text to compile/],
  ])('bad options are refused: %#', (options, message) => {
    expect(() => define('', options)).toThrow(message)
  })

  test.each([
    [{ list: [1] }, /values\.list must be a number, a boolean or a typed array/],
    [{ sped: 1 }, /values has no "speed"/],
    [undefined, /"values" must give an object/],
  ])('bad values fail the run: %j', async (values, message) => {
    const world = await worldWith(define('b.hp = scope.values.speed', { values: () => values }))
    expect(() => world.step()).toThrow(message)
    expect(world.get(1, Body).hp).toBe(10)
  })

  test('a loop that does not end is stopped, and the world can go on', async () => {
    const world = await worldWith(define('while (b.hp > 0) b.hp -= b.small'), 6, { small: 1 })
    world.set(5, Body, { small: 0 })
    expect(() => world.step()).toThrow(/entity 5.*a loop has taken 16 million turns.*\n.*while \(b\.hp > 0\)/)
    world.set(5, Body, { small: 2 })
    world.step()
    expect(world.get(5, Body).hp).toBe(0)
  })

  test('reading from an entity that is not there fails as it does in JavaScript', async () => {
    const world = await worldWith(define('b.hp = scope.lookup.any(b.friend).b.hp', { lookup: { any: { stores } } }))
    expect(() => world.step()).toThrow(/reads from undefined/)
  })
})
