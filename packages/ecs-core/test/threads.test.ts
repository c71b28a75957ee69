import { execFileSync } from 'node:child_process'
import { threadId } from 'node:worker_threads'
import { expect, test } from 'vitest'
import { sourceFlags } from '../../../scripts/workspace.mjs'
import {
  bool,
  component,
  createWorld,
  f32,
  motion,
  Position,
  parallelSystem,
  Velocity,
  type World,
} from '../src/index.ts'

const Heat = component('Heat', { degrees: f32(100), onWorker: bool() })
const module = new URL('./parallel/cool.ts', import.meta.url)

async function cooling(threads: number, count: number, mishap = () => 0) {
  const cool = parallelSystem('cool', { module, stores: { heat: Heat }, values: () => [20, mishap(), threadId] })
  const world = await createWorld({ capacity: count, threads, plugins: [motion()], systems: [cool] })
  const random = world.random()
  for (const id of world.spawnMany(count, Heat, Position, Velocity)) {
    world.store(Velocity).x[id] = random.normal()
    if (random.chance(0.01)) world.remove(id, Heat, Velocity)
  }
  return world
}

const workersHelped = (world: World) => world.store(Heat).onWorker.includes(1)

test('kernels and parallel systems give the same bits on 1, 2 and 4 threads', async () => {
  const hashes = []
  for (const threads of [1, 2, 4]) {
    const world = await cooling(threads, 200_000)
    let helped = false
    for (let tick = 0; tick < 300; tick++) {
      world.step()
      helped ||= workersHelped(world)
    }
    expect([world.threads, helped]).toEqual([{ count: threads, note: undefined }, threads > 1])
    expect(world.get(world.query(Heat).first()!, Heat).degrees).toBeCloseTo(20 + 80 * (1 - 1 / 60) ** 300, 2)
    world.store(Heat).onWorker.fill(0)
    hashes.push(world.hash())
    world.dispose()
  }
  expect(new Set(hashes).size).toBe(1)
})

test('a small workload stays on the main thread, and idle workers use no processor time', async () => {
  const world = await cooling(3, 2000)
  for (let tick = 0; tick < 200; tick++) {
    world.step()
    expect(workersHelped(world)).toBe(false)
  }
  await new Promise((resolve) => setTimeout(resolve, 300))
  const before = process.cpuUsage()
  await new Promise((resolve) => setTimeout(resolve, 1000))
  const { user, system } = process.cpuUsage(before)
  expect(user + system).toBeLessThan(200_000)
  world.dispose()
})

test.each([
  [1, /System "cool" failed at tick \d+: A worker thread failed: too hot/],
  [2, /A worker thread failed: it exited with code 3/],
])("a worker's failure is an error, and the world can go on (%#)", async (kind, message) => {
  let mishap = kind
  const world = await cooling(2, 200_000, () => mishap)
  expect(() => world.step(20_000)).toThrow(message)
  mishap = 0
  const { tick } = world
  world.step(10)
  expect(world.tick).toBe(tick + 10)
  world.dispose()
})

test('a module that will not do is named when the world is made', async () => {
  const make = (url: URL) => createWorld({ threads: 2, systems: [parallelSystem('bad', { module: url, stores: {} })] })
  await expect(make(new URL('./parallel/missing.ts', import.meta.url))).rejects.toThrow(
    /"bad" failed in its set-up: Cannot use .*missing\.ts/,
  )
  await expect(make(new URL('../src/base/errors.ts', import.meta.url))).rejects.toThrow(
    /default export must be a function/,
  )
  expect(() => parallelSystem('bad', { module: './step.js', stores: {} })).toThrow(/"module" must be a full URL/)
})

test.each(['world.dispose()', ''])('the process ends after %j', (ending) => {
  const program = `
    import { createWorld, motion } from ${JSON.stringify(new URL('../src/index.ts', import.meta.url))}
    const world = await createWorld({ threads: 3, plugins: [motion()] })
    console.log(world.threads.count)
    ${ending}`
  const flags = [...sourceFlags(), '--input-type=module', '-e', program]
  expect(execFileSync(process.execPath, flags, { encoding: 'utf8', timeout: 60_000 }).trim()).toBe('3')
})
