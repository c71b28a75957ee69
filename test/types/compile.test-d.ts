import { array, bool, component, entity, event, f32, list, oneOf, Position, resource, string, tag } from 'murmura'
import { type CompiledMath, compiledSystem, type FieldsOf } from 'murmura/compile'

const Body = component('Body', {
  ...{ hp: f32(), awake: bool(), mode: oneOf(['idle', 'run']), slots: array(f32(), 2), target: entity() },
  ...{ name: string(), path: list(f32()) },
})
const Hurt = tag('Hurt')
const Died = event('Died', { who: entity(), hp: f32() })
const Stats = resource('Stats', { total: 0, alive: 0 })
const heal = (body: FieldsOf<typeof Body>, math: CompiledMath): number => math.sin(body.hp)

compiledSystem(
  'typed',
  {
    stores: { b: Body },
    values: (world) => ({ speed: world.dt, on: true, table: new Float32Array(2) }),
    near: { all: { stores: { p: Position, b: Body }, radius: 1, plane: 'xy', wrap: { x: [0, 1] } } },
    lookup: { any: { stores: { p: Position } } },
    uses: { heal },
    tags: { Hurt },
    events: { Died },
    totals: { resource: Stats, sum: ['total'], count: ['alive'] },
  },
  ({ b }, { values, near, lookup, uses, math, add, emit, totals, entity }) => {
    b.hp = values.speed + values.table[0] + uses.heal(b, math) + (lookup.any(b.target)?.p.x ?? 0)
    b.awake = values.on
    b.mode = 'run'
    b.slots[1] = near.all.length
    add.Hurt()
    emit.Died({ who: entity })
    totals.total(b.hp)
    totals.alive()
    for (const other of near.all) {
      b.target = other.entity
      b.hp += other.dx + other.b.slots[0]
      // @ts-expect-error Neighbours are read-only.
      other.p.x = 0
      // @ts-expect-error So are their arrays.
      other.b.slots[0] = 0
    }
    // @ts-expect-error A misspelt field.
    b.hpp = 0
    // @ts-expect-error A misspelt name.
    b.mode = 'ran'
    // @ts-expect-error A string field.
    b.name
    // @ts-expect-error A list field.
    b.path
    // @ts-expect-error A misspelt value.
    values.sped
    // @ts-expect-error Tables are read-only.
    values.table[0] = 1
    // @ts-expect-error The entity may be gone.
    lookup.any(b.target).p
    // @ts-expect-error Not a scalar function.
    math.rotation({})
    // @ts-expect-error A misspelt field of an event.
    emit.Died({ whom: entity })
    // @ts-expect-error A sum needs an amount.
    totals.total()
  },
)

compiledSystem('bare', { stores: { p: Position } }, (stores, scope) => {
  // @ts-expect-error Not among the stores.
  stores.v
  // @ts-expect-error No neighbours were asked for.
  scope.near.all
})

// @ts-expect-error A misspelt option.
compiledSystem('odd', { stores: { p: Position }, precison: 64 }, () => {})
// @ts-expect-error Not a field of the resource.
compiledSystem('odd', { stores: { p: Position }, totals: { resource: Stats, sum: ['totl'] } }, () => {})

interface Tuning {
  speed: number
}
declare const tuning: Tuning
compiledSystem('tuned', { stores: { p: Position }, values: () => tuning }, ({ p }, { values }) => {
  p.x = values.speed
})
// @ts-expect-error A value cannot be a string.
compiledSystem('odd', { stores: { p: Position }, values: () => ({ name: 'x' }) }, () => {})
