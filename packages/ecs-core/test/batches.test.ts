import { expect, test } from 'vitest'
import { child, component, createWorld, f64, pool, system, tag, u8, u16 } from '../src/index.ts'

const Mixed = component('Mixed', { small: u8(7), medium: u16(300), large: f64(0.1) })
const Marked = tag('Marked')

test.each(['plain', 'listened to', 'parents'])('a batch recycles the oldest of a pool that are %s', async (kind) => {
  const Sparks = pool('sparks', kind === 'parents' ? [Mixed, child()] : Mixed, { size: 100, overflow: 'recycle' })
  const spawn = system('spawn', (world) => () => void world.pool(Sparks).spawnMany(70))
  const world = await createWorld({ capacity: 500, systems: [spawn] })
  let heard = 0
  if (kind === 'listened to') world.onRemove(Mixed, () => heard++)
  world.step()
  const refs = Array.from(world.query(Mixed).ids(), (id) => {
    world.add(id, Marked, Mixed({ small: 1, medium: 2, large: 3 }))
    return world.ref(id)
  })
  world.step()
  expect(refs.map((ref) => world.resolve(ref) !== undefined)).toEqual(refs.map((_, age) => age >= 40))
  expect([world.pool(Sparks).recycled, world.pool(Sparks).active, world.query(Marked).count]).toEqual([40, 100, 30])
  expect(world.get(world.query(Mixed).first()!, Mixed)).toEqual({ small: 7, medium: 300, large: 0.1 })
  expect([heard, world.entityCount]).toEqual([kind === 'listened to' ? 40 : 0, kind === 'parents' ? 200 : 100])
})

test('a batch that fills runs and single gaps writes its own rows, and no others', async () => {
  const world = await createWorld({ capacity: 600 })
  const old = { small: 1, medium: 2, large: 3 }
  const all = Array.from(world.spawnMany(500, Mixed(old)))
  const gaps = all.filter((id) => id % 11 < id % 7)
  for (const id of gaps) world.despawn(id)
  expect(Array.from(world.spawnMany(gaps.length, Mixed))).toEqual(gaps)
  const expected = all.map((id) => (gaps.includes(id) ? { small: 7, medium: 300, large: 0.1 } : old))
  expect(all.map((id) => world.get(id, Mixed))).toEqual(expected)
})
