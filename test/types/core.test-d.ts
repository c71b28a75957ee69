import {
  array,
  bool,
  changed,
  command,
  component,
  type Entity,
  entity,
  event,
  f32,
  list,
  oneOf,
  Position,
  relation,
  resource,
  scenario,
  service,
  string,
  tag,
  u8,
  type World,
} from 'murmura'
import { track } from 'murmura/animation'
import { expectTypeOf } from 'vitest'

declare const world: World
const Mind = component('Mind', {
  speed: f32(),
  age: u8(),
  awake: bool(),
  mood: oneOf(['calm', 'angry']),
  name: string(),
  foe: entity(),
  ring: array(f32(), 3),
  seen: list(u8()),
})
const e = world.spawn(Mind({ mood: 'angry' }), [Position, tag('Enemy')])

const values = world.get(e, Mind)
expectTypeOf(values.speed).toEqualTypeOf<number>()
expectTypeOf(values.awake).toEqualTypeOf<boolean>()
expectTypeOf(values.mood).toEqualTypeOf<'calm' | 'angry'>()
expectTypeOf(values.name).toEqualTypeOf<string>()
expectTypeOf(values.foe).toEqualTypeOf<Entity | undefined>()
expectTypeOf(values.seen[0]).toEqualTypeOf<number>()

const store = world.store(Mind)
expectTypeOf(store.speed).toEqualTypeOf<Float32Array>()
expectTypeOf(store.age).toEqualTypeOf<Uint8Array>()
expectTypeOf(store.awake).toEqualTypeOf<Uint8Array>()
expectTypeOf(store.mood).toEqualTypeOf<Uint8Array>()
expectTypeOf(store.name).toEqualTypeOf<Uint32Array>()
expectTypeOf(store.foe).toEqualTypeOf<Float64Array>()
expectTypeOf(store.ring).toEqualTypeOf<Float32Array>()

// @ts-expect-error A misspelt field.
Mind({ sped: 1 })
// @ts-expect-error A misspelt choice.
Mind({ mood: 'kalm' })
// @ts-expect-error A misspelt choice.
Mind.fields.mood.code('kalm')
// @ts-expect-error A misspelt field.
world.set(e, Mind, { sped: 1 })
// @ts-expect-error Text is no number.
world.set(e, Mind, { speed: '1' })
// @ts-expect-error `get` gives a copy, so a write would be lost.
values.speed = 1
// @ts-expect-error Values are no part without their component.
world.spawn({ x: 1 })

const hits = world.events(event('Hit', { damage: f32() }))
expectTypeOf(hits.read()[0].damage).toEqualTypeOf<number>()
// @ts-expect-error A misspelt field.
hits.emit({ damgae: 1 })

expectTypeOf(world.resource(resource('Score', { points: 0 }))).toEqualTypeOf<{ points: number }>()

const Bank = service<{ coins: number }>('Bank', 'bank()')
expectTypeOf(world.use(Bank)).toEqualTypeOf<{ coins: number }>()
// @ts-expect-error It is not what the service promises.
world.provide(Bank, { coins: 'many' })

scenario('swarm', { params: { count: 10 }, setup: (_, { count }) => void expectTypeOf(count).toEqualTypeOf<number>() })

track(Mind, [[0, { speed: 1 }, 'quadInOut']])
// @ts-expect-error A misspelt field.
track(Mind, [[0, { sped: 1 }]])
// @ts-expect-error Only numbers have keyframes.
track(Mind, [[0, { awake: true }]])
// @ts-expect-error A misspelt easing.
track(Mind, [[0, { speed: 1 }, 'quadInOt']])

const Build = command('Build', { x: f32() })
const Attack = command('Attack', { units: list(entity()) })
for (const sent of world.input.commands(Build, Attack)) {
  expectTypeOf(sent.player).toEqualTypeOf<number>()
  if (sent.command === 'Attack') expectTypeOf(sent.units).toEqualTypeOf<readonly (Entity | undefined)[]>()
  else expectTypeOf(sent.x).toEqualTypeOf<number>()
}
// @ts-expect-error A command has only its own fields.
world.input.send(Build, { units: [1] })

const Carries = relation('Carries', { fields: { amount: u8() } })
const Follows = relation('Follows', { exclusive: true, fields: { gap: f32() } })
world.query(Carries, Follows(1), changed(Follows))
expectTypeOf(world.get(2, Carries(1))).toEqualTypeOf<Readonly<{ amount: number }>>()
expectTypeOf(world.store(Follows).gap).toEqualTypeOf<Float32Array>()
expectTypeOf(world.store(Carries).amount.view(2)).toExtend<Uint8Array>()
// @ts-expect-error A pair has only the relation's fields.
Carries(1, { amuont: 1 })
// @ts-expect-error Its target is not one of them.
world.set(2, Follows(1), { target: 3 })
// @ts-expect-error A component has no targets.
world.targets(2, Mind)
