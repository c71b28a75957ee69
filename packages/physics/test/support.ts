import { createWorld, Position } from '@murmura/ecs-core'
import { onTestFinished } from 'vitest'
import { Body, box, Collider, Physics, physics } from '../src/index.ts'

export async function open(options = {}, systems = []) {
  const world = await createWorld({ capacity: 2000, plugins: [physics(options)], systems })
  onTestFinished(() => world.dispose())
  return { world, api: world.use(Physics) }
}

export const floor = (world) => world.spawn(Collider({ shape: box(100, 1, 100) }), Position({ y: -0.5 }))
export const crate = (world, at, ...parts) => world.spawn(Body, Collider({ shape: box(1) }), Position(at), ...parts)
export const block = (world, size, at, ...parts) =>
  world.spawn(Collider({ shape: box(size[0], size[1], size[2]) }), Position(at), ...parts)

export function record(world, type) {
  const seen = []
  world.events(type).listen((values) => seen.push(values))
  return seen
}
