import { setTimeout } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { Position, playRecording, recordWorld, startScenario } from 'murmura'
import { kitOf } from 'murmura/kit'
import { expect, test } from 'vitest'
import { bundledScenarios } from '../packages/cli/src/loader/bundled.ts'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

/** Uses a world in every way that keeps something for it, and disposes of it. */
async function useUp(scenario) {
  const world = await startScenario(scenario, { params: 'count' in scenario.params ? { count: 20 } : {} })
  const recorder = recordWorld(world)
  world.step(2)
  playRecording(world, recorder.stop())
  world.step()
  for (const e of world.query(Position).ids().slice(0, 50)) {
    for (const { options } of world.componentsOf(e)) options.describe?.(world, e)
  }
  void world.bitecs
  const memory = new WeakRef(kitOf(world).memory.wasm)
  world.dispose()
  return { world, memory }
}

// A page has room for only about a hundred memories.
test('a disposed world lets go of its memory, although the world and its definitions are still held', async () => {
  const used = []
  for (const [name, file] of bundledScenarios()) {
    used.push({ name, ...(await useUp((await import(pathToFileURL(file).href)).default)) })
  }
  await setTimeout()
  collectGarbage()
  expect(used.filter(({ memory }) => memory.deref() !== undefined).map(({ name }) => name)).toEqual([])
})
