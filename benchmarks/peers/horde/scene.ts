import { createWorld, type Entity, math, Position, Rotation, system, tag, type World } from 'murmura'
import {
  Crowd,
  crowd,
  Focus,
  flowField,
  type HeightMap,
  heightMap,
  Obstacle,
  rectangle,
  Walker,
  WalkerArrived,
  WalkTo,
} from 'murmura/crowd'

export const COUNT = 50_000
export const TICK_RATE = 60
const SIDE = 256
const OBSTACLES = 100
/** The hero runs round a circle about the middle. */
const HERO_RADIUS = 30
const HERO_SPEED = 5

export const Hero = tag('Hero')
export const Chase = flowField('Chase', { toward: [Hero] })

/** A world, its walkers, and where they started. */
export interface Scene {
  readonly world: World
  readonly hero: Entity
  readonly ids: Uint32Array
  readonly starts: readonly { x: number; z: number }[]
}

const sideFor = (count: number): number => Math.round(SIDE * Math.sqrt(count / COUNT))

/** Rolling hills, with a cliff here and there where their slopes add up. */
function hills(side: number): HeightMap {
  const line = Array.from({ length: side + 1 }, (_, index) => index - side / 2)
  const heightAt = (x: number, z: number): number =>
    7 * math.sin(x / 19) * math.cos(z / 23) +
    2.6 * math.sin(x / 7 + 1) * math.sin(z / 6) +
    0.7 * math.sin((x + z) / 2.3)
  return heightMap(`Hills ${side}`, {
    heights: line.map((z) => line.map((x) => heightAt(x, z))),
    width: side,
    depth: side,
  })
}

const runHero = system('run hero', (world) => {
  const heroes = world.query(Hero)
  const { x, z } = world.store(Position)
  return () => {
    for (const e of heroes.ids()) {
      x[e] = HERO_RADIUS * math.cos((world.time * HERO_SPEED) / HERO_RADIUS)
      z[e] = HERO_RADIUS * math.sin((world.time * HERO_SPEED) / HERO_RADIUS)
    }
  }
})

/** Places a turned house or a round tower somewhere within `reach` of the middle. */
export function placeObstacle(world: World, reach: number): Entity {
  const random = world.random('obstacles')
  const place = Position({ x: random.range(-reach, reach), z: random.range(-reach, reach) })
  if (random.chance(0.25)) return world.spawn(place, Obstacle({ radius: random.range(1.5, 3) }))
  const half = random.range(0, Math.PI)
  const size = Obstacle({ width: random.range(3, 10), depth: random.range(3, 6) })
  return world.spawn(place, size, Rotation({ y: math.sin(half), w: math.cos(half) }))
}

function sceneOf(world: World, hero: Entity, ids: Uint32Array): Scene {
  return { world, hero, ids, starts: Array.from(ids, (e) => world.get(e, Position)) }
}

/** Walkers with no order, all over hills with obstacles. A larger count gets a larger map, as crowded and as built up. */
export async function standingOnHills(count = COUNT): Promise<Scene> {
  const side = sideFor(count)
  const plugins = [crowd({ ground: hills(side) })]
  const world = await createWorld({
    capacity: Math.ceil(count * 1.01),
    tickRate: TICK_RATE,
    plugins,
    systems: [runHero],
  })
  for (let index = 0; index < (OBSTACLES * count) / COUNT; index++) placeObstacle(world, side / 2 - 5)
  const hero = world.spawn(Hero, Position({ x: HERO_RADIUS }))
  const everywhere = rectangle([-side / 2, -side / 2], [side / 2, side / 2])
  return sceneOf(world, hero, world.use(Crowd).scatter(everywhere, count))
}

/** The same, all after the hero. */
export async function chasingOnHills(count = COUNT): Promise<Scene> {
  const scene = await standingOnHills(count)
  for (const e of scene.ids) scene.world.add(e, WalkTo({ route: Chase, follow: true }))
  return scene
}

/** Those with no order, once they have come to rest. */
export async function asleepOnHills(): Promise<Scene> {
  const scene = await standingOnHills()
  scene.world.step(TICK_RATE)
  return scene
}

/** Gives the hero a focus that takes in a tenth of the walkers, where they are now. */
export function focusOnHero({ world, hero, ids }: Scene): void {
  const { x, z } = world.store(Position)
  const distances = Float64Array.from(ids, (e) => math.hypot(x[e] - x[hero], z[e] - z[hero])).sort()
  world.add(hero, Focus({ radius: distances[Math.floor(ids.length / 10)] }))
}

/** The seconds in which each of a smaller horde, as crowded, gets to the nearer of the map's east and west edges. */
export async function arrivalTimes(hasFocus: boolean): Promise<number[]> {
  const scene = await standingOnHills(COUNT / 10)
  const { world, ids } = scene
  const edge = sideFor(ids.length) / 2
  const goals = [edge - 3, -edge].map((x) => rectangle([x, -edge], [x + 3, edge]))
  const route = flowField('Edges', { goals })
  for (const e of ids) world.add(e, WalkTo({ route }))
  if (hasFocus) focusOnHero(scene)
  const times = new Map<Entity | undefined, number>()
  world.events(WalkerArrived).listen(({ walker }) => {
    times.set(walker, world.time)
    world.despawn(walker as Entity)
  })
  while (times.size < ids.length && world.time < 120) world.step()
  world.dispose()
  return Array.from(ids, (e) => times.get(e) ?? Infinity)
}

/** The same walkers on open ground, heading straight for the point where the hero starts. */
export async function straightInTheOpen(): Promise<Scene> {
  const { world: hilly, starts } = await standingOnHills()
  hilly.dispose()
  const world = await createWorld({ capacity: COUNT + 1, tickRate: TICK_RATE, plugins: [crowd()], systems: [runHero] })
  const hero = world.spawn(Hero, Position({ x: HERO_RADIUS }))
  const order = WalkTo({ x: HERO_RADIUS })
  return sceneOf(
    world,
    hero,
    Uint32Array.from(starts, ({ x, z }) => world.spawn(Walker, Position({ x, z }), order)),
  )
}

/** How many walkers there are, and how far they have got from their starts in all. */
export function workOf({ world, ids, starts }: Scene): Record<string, number> {
  const { x, z } = world.store(Position)
  const metresWalked = starts.reduce(
    (sum, start, index) => sum + Math.hypot(x[ids[index]] - start.x, z[ids[index]] - start.z),
    0,
  )
  return { walkers: ids.length, metresWalked }
}
