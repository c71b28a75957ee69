// The world that random programs run in. It also runs in a page, so it imports only the library.
import {
  array,
  bool,
  component,
  createWorld,
  entity,
  event,
  f32,
  f64,
  i8,
  i16,
  i32,
  not,
  oneOf,
  Position,
  resource,
  tag,
  u8,
  u16,
  u32,
  type World,
} from '@murmura/ecs-core'
import { compiledSystem } from '../../src/index.ts'

export const Floats = component('Floats', {
  ...{ a: f32(), b: f32(), c: f32(), d: f64(), weights: array(f32(), 3) },
  ...{ out0: f64(), out1: f64(), out2: f64() },
})
export const Wholes = component('Wholes', {
  ...{ i: i32(), u: u32(), b8: u8(), s8: i8(), b16: u16(), s16: i16(), items: array(i16(), 4), on: bool() },
  ...{ mode: oneOf(['idle', 'run', 'hide']), mood: oneOf(['hide', 'glad', 'idle']), target: entity(), trace: i32() },
})
const Marked = tag('Marked')
const Resting = tag('Resting')
const Noted = event('Noted', { amount: f32(), bits: u32(), who: entity(), loud: bool(true) })
const Tally = resource('Tally', { sum: 0, count: 0, least: 0, most: 0 })

const stores = { p: Position, f: Floats, w: Wholes }
const table = Float32Array.of(0.1, -3, 1e10, 2.5, 7)
const bytes = Int8Array.of(-128, 5, 127)
const FLOATS = [0, -0, 1, -1, 0.5, -0.5, 2.5, 3, 1e-40, 3e9, -2147483648, 2147483648, 1e30, Infinity, Number.NaN]
const WHOLES = [0, 1, 2, 3, -1, 127, 128, 255, 32767, 65535, 16777217, 2147483647, 2147483648]

export interface Setting {
  precision?: 32 | 64
  debug?: boolean
  threads?: number
  count?: number
}

export function systemOf(step: any, helper: any, { precision, debug }: Setting = {}) {
  const options = {
    stores,
    query: [not(Resting)],
    values: (world: World) => ({ k: 0.3 + world.tick, n: 3, flag: world.tick % 2 === 0, table, bytes }),
    near: {
      flat: { stores, radius: 1.2, plane: 'xy', wrap: { x: [-4, 4] } },
      deep: { stores, query: [Marked], radius: 2 },
    },
    lookup: { friend: { stores, query: [not(Marked)] } },
    uses: { helper },
    tags: { marked: Marked },
    events: { noted: Noted },
    totals: { resource: Tally, sum: ['sum'], count: ['count'], min: ['least'], max: ['most'] },
  } as const
  return compiledSystem('fuzz', { ...options, precision, debug }, step)
}

/** A world after two ticks of a step. The seed also decides how full of holes the query is. */
export async function play(seed: number, step: any, helper: any, setting: Setting = {}) {
  const { threads, count = 70 } = setting
  const world = await createWorld({ capacity: count, seed, threads, systems: [systemOf(step, helper, setting)] })
  const random = world.random('arena')
  const float = () => (random.chance(0.25) ? random.pick(FLOATS) : random.range(-8, 8))
  const whole = () => (random.chance(0.5) ? random.pick(WHOLES) : random.int(-9, 9))
  const resting = [0, 0.3, 0.8][seed % 3]
  const ids = world.spawnMany(count, Position, Floats, Wholes)
  const [p, f, w] = [world.store(Position), world.store(Floats), world.store(Wholes)]
  for (const e of ids) {
    for (const column of [p.x, p.z]) column[e] = random.range(-4, 4)
    p.y[e] = random.range(-1, 1) * (count / 20)
    for (const column of [f.a, f.b, f.c, f.d]) column[e] = float()
    for (const column of [w.i, w.u, w.b8, w.s8, w.b16, w.s16]) column[e] = whole()
    for (const column of [w.on, w.mode, w.mood]) column[e] = random.int(0, column === w.on ? 1 : 2)
    f.weights.set([float(), float(), float()], 3 * e)
    w.items.set([whole(), whole(), whole(), whole()], 4 * e)
    if (random.chance(0.8)) w.target[e] = world.ref(random.pick(ids))
    if (random.chance(resting)) world.add(e, Resting)
    if (random.chance(0.5)) world.add(e, Marked)
  }
  for (const e of ids) if (seed % 2 === 0 && random.chance(0.1)) world.despawn(e)
  world.step(2)
  return world
}

export async function hashAfter(seed: number, step: any, helper: any, setting: Setting = {}) {
  const world = await play(seed, step, helper, setting)
  const hash = world.hash()
  world.dispose()
  return hash
}
