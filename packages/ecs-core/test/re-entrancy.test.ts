import * as bitecs from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { child, component, createWorld, entity, list, pool, system, tag, u8 } from '../src/index.ts'

const Bag = component('Bag', { items: list(u8()), friend: entity() })
const Mark = tag('Mark')
const KINDS = [Bag, Mark]
const Ring = pool('ring', [Bag({ items: [1, 2] }), child(Mark)], { size: 3, overflow: 'recycle' })

type Action = (world: any, first: number, second: number, raw: boolean) => unknown
const ACTIONS: Action[] = [
  (world) => world.spawn(Bag({ items: [7] }), Mark, child(Bag, child(Mark))),
  (world, id) => world.pool(Ring).spawn(Bag({ friend: id || undefined })),
  (world) => world.pool(Ring).spawnMany(2),
  (world, id, _, raw) => id && (raw ? bitecs.removeEntity(world.bitecs, id) : world.despawn(id)),
  (world, id, other, raw) =>
    id && (raw ? bitecs.addComponent(world.bitecs, id, KINDS[other % 2]) : world.add(id, KINDS[other % 2])),
  (world, id, other, raw) =>
    id && (raw ? bitecs.removeComponent(world.bitecs, id, KINDS[other % 2]) : world.remove(id, KINDS[other % 2])),
  (world, id, other) => id && other && id !== other && world.children(id).length === 0 && world.setParent(id, other),
  (world, id) => id % 5 === 0 && world.clear(),
]
const moves = fc.array(fc.tuple(fc.nat(ACTIONS.length - 1), fc.nat(30), fc.nat(30), fc.boolean()), { maxLength: 25 })

test('whatever listeners do, the books agree with each other, with raw bitecs and with a restored copy', async () => {
  const property = fc.asyncProperty(
    moves,
    moves,
    fc.boolean(),
    fc.boolean(),
    async (own, replies, inSystem, mirrored) => {
      const play = ([action, first, second, raw]: readonly [number, number, number, boolean]) => {
        const alive = Array.from({ length: 60 }, (_, id) => id).filter((id) => world.alive(id))
        const pick = (index) => alive[index % alive.length] ?? 0
        ACTIONS[action](world, pick(first), pick(second), raw && mirrored)
      }
      const all = () => own.forEach(play)
      const world = await createWorld({ capacity: 500, systems: [system('play', () => all)] })
      if (mirrored) world.bitecs
      // bitecs cannot be re-entered from its own observers, so the listeners keep to our methods.
      const waiting = replies.map(([action, first, second]) => [action, first, second, false] as const)
      const reply = () => waiting.length > 0 && play(waiting.pop()!)
      for (const kind of KINDS) {
        world.onAdd(kind, reply)
        world.onRemove(kind, reply)
      }
      if (inSystem) world.step()
      else all()

      const ids = [...world.query().ids()]
      const sorted = (found) => [...found].sort((left, right) => left - right)
      expect(ids).toHaveLength(world.entityCount)
      expect(sorted(bitecs.getAllEntities(world.bitecs))).toEqual(ids)
      for (const kind of KINDS) expect(sorted(bitecs.query(world.bitecs, [kind]))).toEqual([...world.query(kind).ids()])
      for (const id of ids) for (const each of world.children(id)) expect(world.parent(each)).toBe(id)
      const copy = await createWorld({ capacity: 500 })
      copy.restore(world.snapshot())
      waiting.length = 0
      for (const each of [world, copy]) {
        each.pool(Ring).spawnMany(2)
        each.spawnMany(20, Mark)
      }
      expect([copy.hash(), copy.pool(Ring).active]).toEqual([world.hash(), world.pool(Ring).active])
    },
  )
  await fc.assert(property, { seed: 11, numRuns: 300 })
})

test('a raw add that is refused leaves bitecs without the component too', async () => {
  const world = await createWorld()
  const Foreign = tag('Foreign', { plugin: 'elsewhere' })
  const id = world.spawn()
  expect(() => bitecs.addComponent(world.bitecs, id, Foreign)).toThrow(/needs a plugin/)
  expect(bitecs.hasComponent(world.bitecs, id, Foreign)).toBe(false)
})
