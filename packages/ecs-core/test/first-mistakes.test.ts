import { describe, expect, test } from 'vitest'
import {
  createWorld,
  event,
  inspectSave,
  motion,
  Position,
  prefab,
  resource,
  saveWorld,
  scenario,
  startScenario,
  system,
} from '../src/index.ts'

describe('what a newcomer tries first works', () => {
  test('a query is iterable, inside a system and outside', async () => {
    const seen: number[] = []
    const look = system('look', (world) => () => void seen.push(...world.query(Position)))
    const world = await createWorld({ systems: [look] })
    world.spawnMany(3, Position)
    world.despawn(2)
    world.step()
    expect([seen, [...world.query(Position)]]).toEqual([
      [1, 3],
      [1, 3],
    ])
  })

  test("a scenario's world and view may be plain objects", async () => {
    const view = { plane: 'xy', size: [4, 3] } as const
    const plain = scenario('plain', { world: { capacity: 12 }, view })
    const world = await startScenario(plain)
    expect([world.capacity, plain.view?.({})]).toEqual([12, view])
    expect(inspectSave(saveWorld(world)).scenario).toEqual({ name: 'plain', params: {} })
  })
})

describe('a mistake names what was passed, and the fix', () => {
  const Grunt = prefab('Grunt', Position)
  test.each<[(world: any) => unknown, RegExp]>([
    [(world) => world.query(Grunt), /the prefab "Grunt".*put a tag in the prefab/],
    [(world) => world.query([Position]), /without brackets/],
    [(world) => world.query(Position({ x: 1 })), /Position\(\{…\}\).*without calling it/],
    [(world) => world.get(Position, world.spawn(Position)), /The entity comes first/],
    [(world) => world.store(resource('Score', { points: 0 })), /the resource "Score".*world\.resource/],
    [(world) => world.spawn(event('Hit')), /the event "Hit".*world\.events/],
    [(world) => world.spawn(Position, { x: 1 }), /as in Position\(\{ x: 1 \}\)/],
    [(world) => saveWorld(Promise.resolve(world) as any), /"await" missing/],
    [() => createWorld({ systems: [motion() as any] }), /Plugins go in "plugins"/],
    [() => createWorld({ systems: [Position as any] }), /the component "Position".*world\.spawn/],
    [() => createWorld({ systems: [system('slow', () => async () => {})] }), /"slow" is async/],
    [() => scenario('a', { systems: [] } as any), /Write world: \{ systems/],
    [() => scenario('a', { world: 5 } as any), /"world" must be an object, or a function/],
    [() => scenario('a', { controls: 'WASD' } as any), /"controls" must be like/],
  ])('%s', async (mistake, message) => {
    const world = await createWorld({ capacity: 10 })
    await expect(async () => mistake(world)).rejects.toThrow(message)
    world.dispose()
  })
})
