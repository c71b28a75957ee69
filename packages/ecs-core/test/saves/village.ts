// Touches every kind of core state. The version-1 fixtures were made from it: changing it makes them diverge.
import {
  array,
  bool,
  child,
  component,
  entity,
  event,
  f32,
  f64,
  flag,
  i8,
  i16,
  i32,
  inputAction,
  inputAxis,
  Lifetime,
  list,
  motion,
  named,
  oneOf,
  Position,
  type Prefab,
  plugin,
  pool,
  prefab,
  resource,
  scenario,
  shared,
  string,
  system,
  tag,
  u8,
  u16,
  u32,
  Velocity,
} from '../../src/index.ts'

export const Villager = component('Villager', {
  mood: oneOf(['calm', 'cross', 'glad']),
  title: string('nobody'),
  friend: entity(),
  gift: shared<Prefab>('prefab'),
  awake: bool(true),
  wealth: f64(),
  pockets: array(i16(), 3),
  diary: list(string()),
  errands: list(f32()),
})
export const Counts = component('Counts', { tiny: i8(), small: u8(), medium: u16(), signed: i32(), large: u32() })
export const Elder = tag('Elder')
export const Busy = flag('Busy')
const Lantern = prefab('Lantern', Position({ y: 2 }), Counts({ tiny: -3, large: 4_000_000_000 }))
const Apple = prefab('Apple', Position, Lifetime({ seconds: 0.1 }))
const Person = prefab('Person', Villager, Position, Velocity({ x: 1 }), child(Lantern), child(Lantern, child(Position)))
export const Sparks = pool('Sparks', [Position, Velocity({ y: 3 })], { size: 8, overflow: 'recycle' })
export const Greeting = event('Greeting', { from: entity(), words: string(), tone: oneOf(['low', 'high']) })
export const Ledger = resource('Ledger', {
  greetings: 0,
  byWord: new Map<string, number>(),
  seen: new Set<number>(),
  odd: [Number.NaN, -0, Infinity, undefined, null, -5n, '\ud800', { $: 'sign' }],
  heights: new Float32Array(2),
})
export const Ring = inputAction('ring', 'Space')
export const Wind = inputAxis('wind', {})

const listen = system(
  'listen',
  (world) => {
    const greetings = world.events(Greeting)
    const busy = world.query(Busy, Villager)
    const changes = world.local({ entered: 0, exited: 0 })
    return () => {
      changes.entered += busy.entered().length
      changes.exited += busy.exited().length
      for (const { words, from } of greetings.read()) {
        const ledger = world.resource(Ledger)
        ledger.greetings++
        ledger.byWord.set(words, (ledger.byWord.get(words) ?? 0) + 1)
        ledger.seen.add(from ?? 0)
        ledger.heights[ledger.greetings % 2] += 0.1
      }
    }
  },
  { every: 3 },
)

const live = system('live', (world) => {
  const people = world.query(Villager)
  const random = world.random('village')
  const births = world.local({ count: 0 })
  const weather = world.local({ wind: 0 })
  return ({ tick }) => {
    weather.wind += world.input.value(Wind) + world.input.pointer.dx
    if (world.input.pressed(Ring)) world.pool(Sparks).spawnMany(3)
    if (tick % 4 === 0) world.spawn(Person, Villager({ title: `child ${++births.count}` }))
    if (people.count === 0) return
    const one = random.pick(people.ids())
    const { diary, errands, gift, wealth } = world.get(one, Villager)
    world.set(one, Villager, {
      mood: random.pick(['calm', 'cross', 'glad'] as const),
      friend: random.pick(people.ids()),
      gift: random.pick([Apple, undefined]),
      wealth: wealth + random.next() + weather.wind,
      pockets: [tick, -tick, 7],
      diary: [...diary.slice(-2), `day ${tick}`],
      errands: [...errands, tick / 3],
    })
    if (gift !== undefined) world.spawn(gift)
    if (world.has(one, Busy)) world.remove(one, Busy)
    else world.add(one, Busy)
    world.events(Greeting).emit({ from: one, words: random.pick(['hello', 'good day']), tone: 'high' })
    if (random.chance(0.2)) world.despawn(one)
  }
})

const well = plugin('well', {
  setup(world) {
    let level = 0
    world.onTick(() => {
      level = (level + 7) % 256
    })
    world.keep({
      name: 'well',
      save: () => Uint8Array.of(level),
      load: (bytes) => () => {
        level = bytes?.[0] ?? 0
      },
    })
  },
})

export default scenario('village', {
  params: { count: 5 },
  ticks: 60,
  world: () => ({ capacity: 1000, seed: 3, plugins: [motion(), well], systems: [listen, live] }),
  setup(world, { count }) {
    world.spawnMany(count, Person)
    world.spawn(Person, Elder, named('elder'))
  },
  autoplay({ input, tick }) {
    input.hold(Ring, tick % 6 < 2)
    if (tick % 10 === 0) input.setAxis(Wind, (tick % 40) / 40)
    if (tick % 7 === 0) input.movePointer(tick / 1000, 0.25)
  },
})
