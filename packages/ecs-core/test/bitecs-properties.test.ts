import * as b from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { child, component, createWorld, f32, pool, relation, system, tag } from '../src/index.ts'

const A = component('A', { value: f32(7) })
const B = tag('B')
const Likes = relation('Likes')
const Under = relation('Under', { exclusive: true, onTargetGone: 'despawn' })
const Foreign = {}
const Sees = b.createRelation()
const Within = b.createRelation(b.withAutoRemoveSubject, b.makeExclusive)
const ascending = (ids) => [...ids].sort((left, right) => left - right)

/** Queries over three components and four relations. */
const shapesOf = ([a, tagged, foreign], relations) => [
  [a],
  [a, foreign],
  [tagged, b.Not(a)],
  [b.Not(tagged)],
  [b.Or(a, tagged), b.Not(foreign)],
  ...relations.map((each) => [each(b.Wildcard)]),
]

test('a program gives the same results on world.bitecs as on plain bitecs, whichever side makes each change', async () => {
  const OPS = [
    'spawn',
    'add',
    'add',
    'remove',
    'link',
    'link',
    'unlink',
    'despawn',
    'instance',
    'idle',
    'check',
  ] as const
  const move = fc.tuple(fc.constantFrom(...OPS), fc.nat(99), fc.nat(99), fc.nat(11), fc.boolean())
  const property = fc.asyncProperty(
    fc.array(move, { minLength: 30, maxLength: 80 }),
    fc.nat(3),
    async (moves, mode) => {
      const world = await createWorld({ capacity: 400 })
      const plainA = { value: [] }
      const sides = [
        {
          raw: b.createWorld(),
          components: [plainA, {}, {}],
          relations: [{}, { exclusive: true, autoRemoveSubject: true }].flatMap((how) =>
            [0, 1].map(() => b.createRelation(how)),
          ),
        },
        {
          raw: world.bitecs,
          components: [world.store(A), world.store(B), Foreign],
          relations: [world.store(Likes), Sees, world.store(Under), Within],
        },
      ].map((side) => ({ ...side, ids: [], numbers: new Map(), heard: [], prefab: b.addPrefab(side.raw) }))
      const [plain, ours] = sides
      b.observe(plain.raw, b.onSet(plainA), (e, { value }) => {
        plainA.value[e] = value
      })
      b.observe(plain.raw, b.onGet(plainA), (e) => ({ value: plainA.value[e] }))
      for (const { raw, components, relations, prefab, numbers, heard } of sides) {
        b.addComponents(raw, prefab, b.set(components[0], { value: 50 }), components[2])
        // Without observers and cascades, bitecs is left behind and catches up.
        for (const [shape, terms] of mode > 1 ? shapesOf(components, relations).slice(0, 3).entries() : []) {
          b.observe(raw, b.onAdd(...terms), (e) => heard.push(`+${shape} ${numbers.get(e)}`))
          b.observe(raw, b.onRemove(...terms), (e) => heard.push(`-${shape} ${numbers.get(e)}`))
        }
      }
      const living = () =>
        [...plain.ids.keys()].filter(
          (n) => plain.numbers.get(plain.ids[n]) === n && b.entityExists(plain.raw, plain.ids[n]),
        )
      const view = ({ raw, components, relations, ids, numbers, heard }) => {
        const named = (found) => ascending([...found].map((e) => numbers.get(e)))
        return {
          queries: shapesOf(components, relations).map((terms) => named(b.query(raw, terms))),
          heard: heard.splice(0).sort(),
          count: b.getAllEntities(raw).length,
          entities: living().map((n) => [
            b.getComponent(raw, ids[n], components[0]),
            relations.map((each) => named(b.getRelationTargets(raw, ids[n], each))),
            relations.map((each) => named(b.query(raw, [each(ids[n])]))),
          ]),
        }
      }
      for (const [op, first, second, kind, isNative] of moves) {
        const alive = living()
        // Plain bitecs loses track of cycles, and of two relations between the same two.
        const [to, from] = ascending([first, second].map((pick) => alive[pick % alive.length]))
        const which = mode === 0 ? kind % 3 : kind % 4
        const isLinked = () =>
          plain.relations.some((each) => b.hasComponent(plain.raw, plain.ids[from], each(plain.ids[to])))
        if (op === 'link' && (from === to || isLinked())) continue
        for (const side of sides) {
          const { raw, components, relations, ids, numbers } = side
          const native = side === ours && isNative
          const [e, component, definition] = [ids[from], components[kind % 3], [A, B][kind % 3]]
          if (op === 'spawn' || op === 'instance' || from === undefined) {
            const made = native ? world.spawn() : b.addEntity(raw)
            numbers.set(made, ids.push(made) - 1)
            // Plain bitecs would hand its notes of earlier instances on to the next.
            if (op === 'instance')
              for (const each of [b.addComponent, b.removeComponent]) each(raw, made, b.IsA(side.prefab))
          } else if (op === 'add' && native && definition) world.add(e, definition === A ? A({ value: first }) : B)
          else if (op === 'add') b.addComponent(raw, e, kind % 3 === 0 ? b.set(component, { value: first }) : component)
          else if (op === 'remove')
            native && definition ? world.remove(e, definition) : b.removeComponent(raw, e, component)
          else if (op === 'despawn') native ? world.despawn(e) : b.removeEntity(raw, e)
          else if (op === 'idle' && side === ours) for (const each of world.spawnMany(200)) world.despawn(each)
          else if ((op === 'link' || op === 'unlink') && native && which % 2 === 0) {
            world[op === 'link' ? 'add' : 'remove'](e, [Likes, Under][which / 2](ids[to]))
          } else if (op === 'link') b.addComponent(raw, e, relations[which](ids[to]))
          else if (op === 'unlink') b.removeComponent(raw, e, relations[which](ids[to]))
        }
        b.commitRemovals(plain.raw)
        if (op === 'check') expect(view(ours)).toEqual(view(plain))
      }
      expect(view(ours)).toEqual(view(plain))
      world.dispose()
    },
  )
  await fc.assert(property, { seed: 4, numRuns: 120, endOnFailure: true })
})

test('whatever observers and listeners do or throw, bitecs agrees with the world, and a restore is exact', async () => {
  const Ring = pool('Ring', [A, child(B)], { size: 3, overflow: 'recycle' })
  const boom = new Error('boom')
  const ACTIONS = [
    (world) => world.spawn(A, B, child(A)),
    (world) => world.pool(Ring).spawnMany(2),
    (world) => b.addEntity(world.bitecs, world.store(A)),
    (world, e) => world.despawn(e),
    (world, e) => b.removeEntity(world.bitecs, e),
    (world, e, other) => world.add(e, [A, B, Likes(other), Under(other)][other % 4]),
    (world, e, other) => world.remove(e, [A, B, Likes, Under(other)][other % 4]),
    ...[b.addComponent, b.addComponent, b.removeComponent].map((change) => (world, e, other, kind) => {
      const parts = [A, world.store(B), Foreign, world.store(Likes)(other), Under(other), Sees(other), Within(other)]
      change(world.bitecs, e, parts[kind % parts.length])
    }),
    (world, e) => b.getComponent(world.bitecs, e, A) && b.query(world.bitecs, [A, b.Not(B)]),
    () => {
      throw boom
    },
  ]
  const moves = fc.array(fc.tuple(fc.nat(ACTIONS.length - 1), fc.nat(30), fc.nat(30), fc.nat(6)), {
    minLength: 10,
    maxLength: 40,
  })
  const property = fc.asyncProperty(moves, moves, fc.boolean(), fc.nat(39), async (own, replies, inSystem, cut) => {
    const play = ([action, first, second, kind], about = 0) => {
      const alive = Array.from({ length: 80 }, (_, id) => id).filter((id) => b.entityExists(raw, id))
      const pick = (index) => alive[index % alive.length]
      const e = first % 2 === 0 && alive.includes(about) ? about : pick(first)
      if (e !== undefined || action < 3) ACTIONS[action](world, e, pick(second), kind)
    }
    const surviving = (action) => {
      try {
        action()
      } catch (error) {
        // An observer may have removed the entity that bitecs was about to add to, as it may in plain bitecs.
        if (error !== boom && !/does not exist|not alive/.test(error.message)) throw error
      }
    }
    let batch = own.slice(0, cut)
    const playAll = () => batch.forEach((each) => void surviving(() => play(each)))
    const world = await createWorld({ capacity: 500, systems: [system('play', () => playAll)] })
    const raw = world.bitecs
    const shapes = shapesOf([A, B, Foreign], [world.store(Likes), Under, Sees, Within])
    const balances = shapes.map(() => new Map())
    const waiting = [...replies]
    const reply = (e) => waiting.length > 0 && play(waiting.pop(), e)
    for (const [index, terms] of shapes.entries()) {
      const count = (step) => (e) => balances[index].set(e, (balances[index].get(e) ?? 0) + step)
      b.observe(raw, b.onAdd(...terms), count(1))
      b.observe(raw, b.onRemove(...terms), count(-1))
      if (index % 2 === 0) for (const hook of [b.onAdd, b.onRemove]) b.observe(raw, hook(...terms), reply)
    }
    for (const each of [A, Under]) [world.onAdd(each, reply), world.onRemove(each, reply)]

    const check = (isBalanced) => {
      const ids = [...world.query()]
      const where = (test) => ids.filter(test)
      const holds = (e) => b.getEntityComponents(raw, e).includes(Foreign)
      const targets = (e, each) => b.getRelationTargets(raw, e, each)
      const wanted = [
        where((e) => world.has(e, A)),
        where((e) => world.has(e, A) && holds(e)),
        where((e) => world.has(e, B) && !world.has(e, A)),
        where((e) => !world.has(e, B)),
        where((e) => (world.has(e, A) || world.has(e, B)) && !holds(e)),
        ...[Likes, Under, Sees, Within].map((each) => where((e) => targets(e, each).length > 0)),
      ]
      expect([b.getAllEntities(raw), shapes.map((terms) => ascending(b.query(raw, terms)))]).toEqual([ids, wanted])
      const all = (e) => [Likes, Under, Sees, Within].flatMap((each) => targets(e, each))
      expect(ids.flatMap(all).filter((e) => !world.alive(e))).toEqual([])
      const around = (e) => where((other) => all(other).includes(e) || all(e).includes(other))
      expect(ids.map((e) => ascending(b.query(raw, [b.Wildcard(e)])))).toEqual(ids.map(around))
      expect(ids.map((e) => ascending(b.query(raw, [Likes(e)])))).toEqual(ids.map((e) => world.sources(e, Likes)))
      const heard = balances.map((each) => ascending([...each].flatMap(([e, n]) => (n === 0 ? [] : n === 1 ? e : -e))))
      if (isBalanced) expect(heard).toEqual(wanted)
    }
    inSystem ? world.step() : playAll()
    check(true)
    const snapshot = world.snapshot()
    batch = own.slice(cut)
    inSystem ? world.step() : playAll()
    check(true)
    if (cut % 2 === 0) waiting.push(...replies)
    const isQuiet = waiting.length === 0
    surviving(() => world.restore(snapshot))
    expect(world.hash()).toBe(snapshot.hash())
    check(isQuiet)
    world.dispose()
  })
  await fc.assert(property, { seed: 6, numRuns: 150, endOnFailure: true })
})
