import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import {
  changed,
  component,
  createWorld,
  event,
  f32,
  loadWorld,
  motion,
  saveWorld,
  service,
  system,
} from '../src/index.ts'

const Thing = component('Thing', { size: f32() })
const Ping = event('Ping')
const Counter = service('Counter')

async function start(options = {}) {
  const world = await createWorld({ capacity: 64, ...options })
  onTestFinished(() => world.dispose())
  return world
}

/** Uses all that a set-up can leave in a world. */
const busy = (name, log, options = {}, version = '') =>
  system(
    name,
    (world) => {
      const seen = world.local({ entered: 0, pings: 0, ...(version && { [version]: 7 }) })
      const pings = world.events(Ping)
      world.onAdd(Thing, () => log.push(`${name}${version} heard`))
      return () => {
        seen.entered += world.query(Thing).entered().length
        seen.pings += pings.count
        world.query(changed(Thing)).ids()
        log.push(`${name}${version} ${Object.values(seen)}`)
      }
    },
    options,
  )

test('a replacement keeps the place, the locals and what has been read, and the old listeners go', async () => {
  const log = []
  const world = await start({ systems: [busy('a', log), busy('b', log)] })
  const stir = () => {
    world.spawn(Thing)
    world.events(Ping).emit()
    world.step()
    return log.splice(0)
  }
  stir()
  void world.replaceSystem(busy('a', log, {}, 'New'))
  expect(stir()).toEqual(['aNew heard', 'b heard', 'aNew 2,2,7', 'b 2,2'])
  await world.addSystem(busy('c', log, { before: 'b' }))
  expect([world.removeSystem('a'), world.removeSystem('a')]).toEqual([true, false])
  expect(stir()).toEqual(['c heard', 'b heard', 'c 3,1', 'b 3,3'])
  expect(world.profiler.report().systems.slice(0, 2)).toMatchObject([
    { name: 'c', runs: 1 },
    { name: 'b', runs: 3 },
  ])
})

test('after any changes, a world saves and runs on as one that was made with those systems', async () => {
  const change = fc.record({
    name: fc.constantFrom('a', 'b', 'c'),
    every: fc.nat(3),
    version: fc.constantFrom('', 'x'),
  })
  const property = fc.asyncProperty(fc.array(change, { maxLength: 8 }), async (changes) => {
    const log = []
    const listed = new Map()
    const world = await createWorld({ capacity: 64 })
    const stir = (each) => {
      each.spawn(Thing)
      each.events(Ping).emit()
      each.step()
    }
    for (const { name, every, version } of changes) {
      const made = every > 0 && busy(name, log, { every }, version)
      if (made) await world[listed.has(name) ? 'replaceSystem' : 'addSystem'](made)
      else world.removeSystem(name)
      if (made) listed.set(name, made)
      else listed.delete(name)
      stir(world)
    }
    const fresh = await createWorld({ capacity: 64, systems: [...listed.values()] })
    loadWorld(fresh, saveWorld(world))
    const [ours, theirs] = [world, fresh].map((each) => {
      log.length = 0
      for (let tick = 0; tick < 7; tick++) stir(each)
      const outcome = [each.hash(), ...log]
      each.dispose()
      return outcome
    })
    expect(ours).toEqual(theirs)
  })
  await fc.assert(property, { seed: 22, numRuns: 60 })
})

test('services and outside state pass to a replacement, and a failed one changes nothing', async () => {
  const disposed = []
  const keeper = (name, fails = false) =>
    system('keeper', async (world) => {
      const kept = Uint8Array.of(0)
      world.provide(Counter, { name, kept })
      world.keep({ name: 'kept', save: () => kept.slice(), load: (bytes) => () => kept.set(bytes) })
      world.onDispose(() => disposed.push(name))
      world.debugLayers.push({ name: 'kept', draw() {} })
      world.local({ name })
      await Promise.resolve()
      if (fails) throw new Error('a slip')
      return () => void kept[0]++
    })
  const world = await start()
  const empty = world.hash()
  await world.addSystem(keeper('first'))
  const before = world.snapshot()
  world.step(2)
  const hash = world.hash()
  await expect(world.replaceSystem(keeper('broken', true))).rejects.toThrow('"keeper" failed in its set-up: a slip')
  expect([world.hash(), world.use(Counter).name]).toEqual([hash, 'first'])
  await world.replaceSystem(keeper('second'))
  world.step()
  expect([world.use(Counter).kept[0], world.debugLayers.filter(({ name }) => name === 'kept').length]).toEqual([3, 1])
  world.restore(before)
  world.removeSystem('keeper')
  expect([world.hash(), world.tryUse(Counter), disposed]).toEqual([empty, undefined, ['broken', 'first', 'second']])
})

test('a change that cannot be made is refused by name', async () => {
  const idle = (name, options = {}) => system(name, () => () => {}, options)
  const meddle = system('meddle', (world) => () => world.removeSystem('a'))
  const world = await start({ plugins: [motion()], systems: [idle('a'), idle('b', { after: 'a' }), meddle] })
  await expect(world.addSystem(idle('a'))).rejects.toThrow('Use world.replaceSystem')
  await expect(world.addSystem(motion())).rejects.toThrow('is not a system')
  await expect(world.replaceSystem(idle('c'))).rejects.toThrow('no system "c" to replace')
  await expect(world.replaceSystem(idle('a', { after: 'b' }))).rejects.toThrow('form a cycle')
  expect(() => world.removeSystem('a')).toThrow('"b" is ordered against "a"')
  expect(() => world.removeSystem('motion')).toThrow('part of a plugin')
  expect(() => world.step()).toThrow('cannot run inside a tick')
  const slow = world.addSystem(system('slow', async () => () => {}))
  expect(() => world.removeSystem('b')).toThrow('Await the one that is under way')
  await slow
})
