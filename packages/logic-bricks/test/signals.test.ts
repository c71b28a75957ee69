import { clip, track } from '@murmura/animation'
import { Position, SoundRequest, startScenario } from '@murmura/ecs-core'
import { Body } from '@murmura/physics'
import { expect, test } from 'vitest'
import arena from '../../../demos/scenarios/brick-arena/index.ts'
import { Actor, actuator, controller, field, GameRequest, linked, scene, sensor } from '../src/index.ts'
import { Count, doing, setOf, start, whileKey } from './support.ts'

test.each([
  ['loopBidirectional', 'finish', '1111100'],
  ['loopBidirectionalStop', 'stop', '1000000'],
])('sound: %s', async (mode, ending, wanted) => {
  const { world, bricks, trace } = await start()
  const heard = []
  world.events(SoundRequest).listen(({ action, bidirectional }) => heard.push([action, bidirectional]))
  const hum = actuator.sound('hum', { mode, length: { ticks: 3 } })
  const e = world.spawn(whileKey(hum))
  const keys = [...'1000000'].map((held) => () => world.input.hold('KeyA', held === '1'))
  expect(trace(() => bricks.isOn(e, hum), ...keys)).toBe(wanted)
  expect(heard).toEqual([
    ['loop', true],
    [ending, true],
  ])
})

test('messages and requests to the host outlast a change of scene on the same tick', async () => {
  const { world, after } = await start()
  const heard = []
  for (const type of [SoundRequest, GameRequest]) world.events(type).listen(({ action }) => heard.push(action))
  const greeted = setOf([controller.and(sensor.message('hello'), actuator.property(Count, { add: 1 }))])
  const Next = scene('Next', (world) => world.spawn(greeted))
  const music = actuator.sound('music', { mode: 'loopStop' })
  world.spawn(doing(music), whileKey(actuator.scene(Next), actuator.game('save'), actuator.message('hello')))
  world.step()
  world.input.press('KeyA')
  world.step()
  expect(heard).toEqual(['loop', 'stop', 'save'])
  expect(after(3, world.query(Count).first(), Count).value).toBe(1)
})

test('a script controller sees which sensor triggered it by level, and no other controller does', async () => {
  const { world, bricks } = await start()
  const log = []
  const shared = sensor.always({ level: true })
  const note = (name) =>
    controller.script([shared, sensor.always({ pulseTrue: true })], [], ({ sensors }) =>
      log.push(`${name} ${sensors[0].triggered}`),
    )
  const set = setOf({ controllers: [note('old')], states: { before: [], after: [note('new')] } })
  const e = world.spawn(set)
  world.step()
  bricks.setStates(e, set, ['after'])
  world.step()
  expect(log).toEqual(['old true', 'old false', 'new true'])
})

test('a link to an entity spawned in mid-tick leaves nothing behind that a restore would lose', async () => {
  const { world, bricks, after } = await start()
  const move = actuator.motion({ location: { x: 1 } })
  const Cart = setOf({ actuators: { move } })
  const Driver = setOf({
    states: {
      on: [
        controller.script(sensor.always(), [], () => world.spawn(Cart, Actor)),
        controller.and(sensor.delay({ delay: { ticks: 1 } }), [
          linked(() => world.query(Actor).first(), move),
          actuator.state('off'),
        ]),
      ],
      off: [],
    },
  })
  world.spawn(Driver)
  world.step()
  const [cart, saved] = [world.query(Actor).first(), world.snapshot()]
  expect([after(5, cart).x, bricks.isOn(cart, move)]).toEqual([1, false])
  world.restore(saved)
  expect(after(5, cart).x).toBe(1)
})

test('Action actuators that play different spans of one clip do not take each other for themselves', async () => {
  const { world, trace } = await start()
  const Slide = clip(
    'Slide',
    track(Position, [
      [0, { x: 0 }],
      [9 / 60, { x: 9 }],
    ]),
  )
  const key = sensor.keyboard('KeyA', { level: true })
  const span = (from, to) => actuator.action(Slide, { mode: 'loopStop', start: from / 60, end: to / 60 })
  const e = world.spawn(setOf([controller.and(key, span(5, 9)), controller.nor(key, span(0, 4))]))
  const keys = [...'0011100'].map((held) => () => world.input.hold('KeyA', held === '1'))
  expect(trace(() => Math.round(world.get(e, Position).x), ...keys)).toBe('1267823')
})

test('a property test that can never be true is refused', () => {
  expect(() => sensor.property(field(Body, 'type'), { equals: 'kinematc' })).toThrow(/Did you mean "kinematic"/)
  expect(() => sensor.property(Count, { min: 5, max: 1 })).toThrow(/"max"/)
})

test('the arena starts again without a host', async () => {
  const world = await startScenario(arena)
  world.step(150)
  expect(arena.counters(world).coins).toBeGreaterThan(0)
  world.input.press('KeyR')
  world.step()
  expect(arena.counters(world).coins).toBe(0)
  world.dispose()
}, 60_000)
