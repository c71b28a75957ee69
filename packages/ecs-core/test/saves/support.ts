import { onTestFinished } from 'vitest'
import { createWorld, type StartOptions, startScenario, type World, type WorldOptions } from '../../src/index.ts'
import village from './village.ts'

function disposedAfterTest(world: World): World {
  onTestFinished(() => world.dispose())
  return world
}

export async function newWorld(options: WorldOptions = {}): Promise<World> {
  return disposedAfterTest(await createWorld({ capacity: 100, ...options }))
}

export async function villageAt(tick: number, options: StartOptions<typeof village.params> = {}): Promise<World> {
  const world = disposedAfterTest(await startScenario(village, options))
  world.step(tick)
  return world
}
