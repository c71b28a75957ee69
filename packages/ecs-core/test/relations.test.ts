import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  any,
  changed,
  child,
  component,
  createWorld,
  entity,
  grid,
  list,
  loadWorld,
  not,
  oneOf,
  Position,
  pool,
  prefab,
  relation,
  saveWorld,
  string,
  system,
  tag,
  u8,
  u16,
} from '../src/index.ts'
import { kitOf } from '../src/kit/index.ts'

const OwnedBy = relation('OwnedBy', { exclusive: true, onTargetGone: 'despawn' })
const InSquad = relation('InSquad', { exclusive: true, fields: { rank: oneOf(['private', 'sergeant']) } })
const Holds = relation('Holds', { fields: { amount: u16(1), note: string() } })
const Hates = relation('Hates', { onTargetGone: 'keep', fields: { amount: u16(1) } })
const Armed = tag('Armed')

async function scripted(capacity = 200) {
  let action = () => {}
  const world = await createWorld({ capacity, systems: [system('script', () => () => action())] })
  const inSystem = (next) => {
    action = next
    world.step()
  }
  return { world, inSystem }
}

test('pairs add up, each with its own values, and are listed in ascending order', async () => {
  const world = await createWorld()
  const [gold, wood, iron] = world.spawnMany(3)
  const chest = world.spawn(Holds(iron), Holds(gold, { amount: 5 }))
  const cart = world.spawn(prefab('Cart', Holds(gold), Holds(wood, { note: 'oak' })))
  world.add(chest, Holds(gold, { note: 'coins' }))
  world.set(chest, Holds(iron), { amount: 7 })
  expect([world.targets(chest, Holds), world.target(chest, Holds)]).toEqual([[gold, iron], gold])
  expect([world.get(chest, Holds(gold)), world.get(chest, Holds(iron)).amount]).toEqual([
    { amount: 5, note: 'coins' },
    7,
  ])
  expect([world.sources(gold, Holds), [...world.query(Holds(wood))]]).toEqual([[chest, cart], [cart]])
  world.remove(chest, Holds(iron), Holds(wood))
  expect([world.has(chest, Holds(iron)), world.has(chest, Holds), world.get(chest, Holds(gold)).amount]).toEqual([
    false,
    true,
    5,
  ])
  world.remove(chest, Holds(gold))
  world.remove(cart, Holds)
  expect([world.query(Holds).count, world.sources(gold, Holds)]).toEqual([0, []])
})

test('an exclusive relation has plain columns, and a new target starts afresh', async () => {
  const world = await createWorld()
  const [red, blue] = world.spawnMany(2)
  const [first, second] = world.spawnMany(2, InSquad(red, { rank: 'sergeant' }))
  world.add(first, InSquad(red))
  world.add(second, InSquad(blue))
  const { target, rank } = world.store(InSquad)
  expect([world.resolve(target[first]), rank[first], world.resolve(target[second]), rank[second]]).toEqual([
    red,
    1,
    blue,
    0,
  ])
  expect([world.get(second, InSquad), world.sources(red, InSquad)]).toEqual([
    { target: blue, rank: 'private' },
    [first],
  ])
})

test('when a target goes, its sources are despawned, detached or left, and listeners can still read both', async () => {
  const world = await createWorld()
  const boss = world.spawn(Armed)
  const [owned, member, hater] = [OwnedBy, InSquad, Hates].map((each) => world.spawn(each(boss), child(Position)))
  const heard = []
  world.onRemove(Armed, (e) => heard.push(world.sources(e, OwnedBy)))
  for (const each of [OwnedBy, InSquad]) world.onRemove(each, (e) => heard.push([e, world.target(e, each)]))
  const ref = world.ref(boss)
  const mine = world.query(InSquad(boss))
  world.despawn(boss)
  expect(heard).toEqual([[owned], [member, boss], [owned, boss]])
  expect([world.alive(owned), world.has(member, InSquad), world.entityCount]).toEqual([false, false, 4])

  const heir = world.spawn()
  world.add(member, InSquad(heir))
  expect([heir, mine.count, world.sources(heir, Hates), world.targets(hater, Hates)]).toEqual([boss, 0, [], []])
  expect([world.has(hater, Hates), [...world.query(Hates(ref))], world.get(hater, Hates(ref))]).toEqual([
    true,
    [hater],
    { amount: 1 },
  ])
  world.remove(hater, Hates(ref))
  expect(world.has(hater, Hates)).toBe(false)
})

test('a long chain, a ring, and a source that a listener brings late all go with their target', async () => {
  const world = await createWorld()
  let last = world.spawn(Armed)
  for (let count = 0; count < 50_000; count++) last = world.spawn(OwnedBy(last))
  world.add(last, Position)
  world.add(1, OwnedBy(last))
  world.onRemove(Position, () => world.spawn(OwnedBy(1)))
  world.despawn(1)
  expect(world.entityCount).toBe(0)
})

test('a pool that recycles targets and sources in a batch leaves no pair behind', async () => {
  const world = await createWorld()
  const ring = world.pool(pool('Ring', Position, { size: 40, overflow: 'recycle' }))
  const anchor = ring.spawnMany(40)[0]
  const follower = world.spawn(InSquad(anchor))
  ring.spawnMany(40)
  for (const e of world.query(Position)) world.add(e, InSquad(follower))
  ring.spawnMany(40)
  expect([world.query(InSquad).count, world.sources(follower, InSquad)]).toEqual([0, []])
  expect(world.has(ring.spawn(InSquad(anchor)), InSquad)).toBe(false)
})

test('a query by target works with entered, changed, turns and grids', async () => {
  const { world, inSystem } = await scripted()
  const [red, blue] = world.spawnMany(2)
  const [near, far] = [1, 50].map((x) => world.spawn(Position({ x }), InSquad(red)))
  const log = []
  const look = () => {
    const reds = world.query(InSquad(red))
    log.push([reds.entered(), reds.exited(), world.query(InSquad(blue), changed(InSquad)).ids()].map(String))
  }
  inSystem(look)
  world.add(far, InSquad(blue))
  inSystem(look)
  expect(log).toEqual([
    [`${near},${far}`, '', ''],
    ['', `${far}`, `${far}`],
  ])
  expect([2, 3].map((turns) => [...world.query(InSquad(blue)).inTurns(turns)])).toEqual([[far], []])
  const reds = () => grid(world, world.query(Position, InSquad(red)), { cellSize: 5 })
  expect(reds()).toBe(reds())
  expect([...reds().nearest({ x: 49, y: 0, z: 0 }, 100)]).toEqual([near])
})

test('among many relations, those that point at a dying target let go by name, also after a restore', async () => {
  const all = Array.from({ length: 70 }, (_, index) => relation(`Tie${199 - index}`))
  const world = await createWorld({ capacity: 200 })
  const [first, second] = world.spawnMany(2)
  const heard = []
  for (const [index, each] of all.entries()) {
    world.spawn(each(index % 3 === 0 ? first : second))
    world.onRemove(each, () => heard.push(each))
  }
  const start = world.snapshot()
  for (let run = 0; run < 2; run++) {
    world.despawn(first)
    expect(heard.splice(0)).toEqual(all.filter((_, index) => index % 3 === 0).reverse())
    world.despawn(world.spawn())
    expect(heard).toEqual([])
    world.restore(start)
  }
})

test('memory does not grow with the targets that are asked about', async () => {
  const world = await createWorld({ capacity: 20_000 })
  const ask = (target) => world.query(InSquad(target), Armed).count + world.query(Armed, not(InSquad(target))).count
  const squads = world.spawnMany(2000)
  for (const squad of squads) world.spawn(InSquad(squad), Armed)
  ask(1)
  const { used } = kitOf(world).memory
  for (const squad of squads.subarray(0, 200)) expect(ask(squad)).toBe(2000)
  expect(kitOf(world).memory.used).toBe(used)
})

test('a save opens with a field that the relation has gained', async () => {
  const Old = relation('Knows', { fields: { years: u8() } })
  const New = relation('Knows', { fields: { years: u8(), trust: u8(9) } })
  const [first, second] = [await createWorld(), await createWorld({ definitions: [New] })]
  first.spawnMany(2)
  first.spawn(Old(1, { years: 3 }), Old(2))
  loadWorld(second, saveWorld(first))
  expect([second.get(3, New(1)), second.sources(2, New)]).toEqual([{ years: 3, trust: 9 }, [3]])
})

test('mistakes are named, and change nothing', async () => {
  const world = await createWorld()
  const Refused = tag('Refused')
  kitOf(world).guard(Refused, () => {
    throw new Error('refused')
  })
  const Owes = relation('Owes', { fields: { witness: entity() } })
  const [a, b] = world.spawnMany(2)
  const e = world.spawn(Holds(a, { amount: 2 }), InSquad(a, { rank: 'sergeant' }))
  const hash = world.hash()
  const mistakes = [
    [() => world.add(e, Armed, Holds(99)), 'Holds cannot point at entity 99, which is not alive'],
    [() => world.add(e, Owes(a, { witness: 99 })), 'Owes.witness cannot point at entity 99'],
    [() => world.add(e, Holds), 'as in Holds(target)'],
    [() => world.spawn(Armed, Holds), 'as in Holds(target)'],
    [() => prefab('Bare', Holds), 'as in Holds(target)'],
    [() => Holds({ amount: 1 }), 'takes an entity or a ref first'],
    [() => Holds(undefined), 'but got undefined'],
    [() => Holds(a, { amuont: 1 }), 'Did you mean "amount"'],
    [() => world.get(e, Holds(b)), 'entity 3 has no Holds(2)'],
    [() => world.set(e, InSquad, { target: b }), 'For another target, add a pair'],
    [() => world.set(e, Holds(a), { amount: -1 }), 'Holds.amount must be a whole number'],
    [() => world.targets(e, Armed), 'and then a relation'],
    [() => world.onAdd(Holds(a), () => {}), 'without a target'],
    [() => world.add(e, Holds(a, { amount: 3 }), Holds(b), InSquad(b), OwnedBy(b), Refused), 'refused'],
    [() => relation('R', { onTargetGone: 'remove' }), '"onTargetGone" cannot be "remove"'],
    [() => relation('R', { fields: { path: list(u8()) } }), 'only if the relation is exclusive'],
    [() => relation('R', { fields: { target: u8() } }), 'Rename yours'],
    [() => component('C', {}, { requires: [Holds(a)] }), 'cannot hold a pair'],
  ]
  for (const [mistake, message] of mistakes) expect(mistake).toThrow(message)
  expect([world.hash(), world.sources(a, InSquad), world.sources(b, Holds)]).toEqual([hash, [e], []])
})

test('random changes agree with a list of pairs, inside systems and through restores and loads', async () => {
  const RELATIONS = [OwnedBy, InSquad, Holds, Hates]
  const OPS = ['link', 'link', 'link', 'fan', 'unlink', 'strip', 'despawn', 'spawn', 'arm'] as const
  const move = fc.tuple(fc.constantFrom(...OPS), fc.nat(99), fc.nat(99), fc.nat(3))
  const round = fc.tuple(fc.constantFrom('outside', 'inside', 'restore', 'load'), fc.array(move, { maxLength: 15 }))
  const property = fc.asyncProperty(fc.array(round, { minLength: 4, maxLength: 8 }), async (rounds) => {
    let { world, inSystem } = await scripted()
    let model = { alive: [...world.spawnMany(12)].map((e) => world.ref(e)), armed: [], pairs: [] }
    const id = (ref) => ref % 2 ** 24
    const ascending = (refs) => refs.map(id).sort((left, right) => left - right)
    const drop = (isGone) => (model.pairs = model.pairs.filter((pair) => !isGone(pair)))
    const kill = (ref) => {
      if (!model.alive.includes(ref)) return
      model.alive = model.alive.filter((each) => each !== ref)
      for (const { from } of model.pairs.filter(({ to, kind }) => to === ref && kind === 0)) kill(from)
      drop(({ from, to, kind }) => from === ref || (to === ref && kind !== 3))
    }
    const link = (from, to, kind, amount) => {
      world.add(id(from), RELATIONS[kind](id(to), kind > 1 ? { amount } : {}))
      drop((pair) => pair.from === from && pair.kind === kind && (kind < 2 || pair.to === to))
      model.pairs.push({ from, to, kind, amount })
    }
    const play = ([op, first, second, kind]) => {
      const [from, to] = [first, second].map((pick) => model.alive[pick % model.alive.length])
      if (op === 'spawn' || from === undefined) model.alive.push(world.ref(world.spawn()))
      else if (op === 'link') link(from, to, kind, first)
      else if (op === 'fan') for (const each of model.alive) link(from, each, 2 + (kind % 2), id(each))
      else if (op === 'arm') [world.add(id(from), Armed), model.armed.push(from)]
      else if (op === 'despawn') [world.despawn(id(from)), kill(from)]
      else {
        world.remove(id(from), op === 'strip' ? RELATIONS[kind] : RELATIONS[kind](id(to)))
        drop((pair) => pair.from === from && pair.kind === kind && (op === 'strip' || pair.to === to))
      }
    }
    const checkQueries = ({ alive, armed, pairs }) => {
      const where = (test) => ascending(alive.filter(test))
      const points = (from, kind, to) => pairs.some((p) => p.from === from && p.kind === kind && (!to || p.to === to))
      for (const to of alive.slice(0, 5)) {
        const shapes = [
          ...RELATIONS.map((each, kind) => [[each(to)], (e) => points(e, kind, to)]),
          [[Holds(to), not(Armed)], (e) => points(e, 2, to) && !armed.includes(e)],
          [[any(Holds(to), InSquad(to))], (e) => points(e, 2, to) || points(e, 1, to)],
          [[Hates, not(Holds(to))], (e) => points(e, 3) && !points(e, 2, to)],
        ]
        for (const [terms, test] of shapes) {
          const query = world.query(...terms)
          const found = [
            query.ids(),
            kitOf(world)
              .query(...terms)
              .ids(),
            where((e) => query.has(id(e))),
          ]
          expect(found.map(String)).toEqual(found.map(() => String(where(test))))
        }
      }
    }
    for (const [how, moves] of rounds) {
      const [before, snapshot, bytes] = [structuredClone(model), world.snapshot(), saveWorld(world)]
      if (how === 'inside') inSystem(() => [moves.forEach(play), checkQueries(before)])
      else moves.forEach(play)
      if (how === 'restore') world.restore(snapshot)
      if (how === 'load') {
        ;({ world, inSystem } = await scripted())
        loadWorld(world, bytes)
      }
      if (how === 'restore' || how === 'load') model = before
      checkQueries(model)
      const { alive, pairs } = model
      const lists = (each, kind) =>
        alive.map((e) => [
          [world.targets(id(e), each), world.sources(id(e), each)],
          [
            ascending(pairs.filter((p) => p.kind === kind && p.from === e && alive.includes(p.to)).map((p) => p.to)),
            ascending(pairs.filter((p) => p.kind === kind && p.to === e).map((p) => p.from)),
          ],
        ])
      const all = RELATIONS.flatMap(lists)
      expect(JSON.stringify(all.map(([found]) => found))).toBe(JSON.stringify(all.map(([, wanted]) => wanted)))
      const valued = pairs.filter(({ kind }) => kind > 1)
      expect(valued.map((p) => world.get(id(p.from), RELATIONS[p.kind](p.to)).amount)).toEqual(
        valued.map((p) => p.amount),
      )
    }
  })
  await fc.assert(property, { seed: 8, numRuns: 40 })
})
