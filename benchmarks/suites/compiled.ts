// Compiled systems against the same work as ordinary systems, and against our own kernels. One thread, but for `threads`.
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import {
  createWorld,
  grid,
  motion,
  type Part,
  Position,
  type System,
  Velocity,
  type World,
  type WorldOptions,
} from 'murmura'
import { crowd, steering, Walker } from 'murmura/crowd'
import * as compiled from '../peers/compiled/compiled.ts'
import * as plain from '../peers/compiled/plain.ts'
import { type Contender, suite } from '../suite.ts'

const MILLION = 1_000_000
const BIRDS = 100_000
const NEIGHBOURS = 12

function meanSize(world: World, column: Float32Array): number {
  const ids = world.query(Position).ids()
  return ids.reduce((sum, e) => sum + Math.abs(column[e]), 0) / ids.length
}

/** A million thrown about in a box, of which some bounce. */
async function thrown(options: WorldOptions, bouncingShare = 1): Promise<Contender> {
  const world = await createWorld({ ...options, capacity: MILLION })
  const random = world.random('scene')
  const [p, v] = [world.store(Position), world.store(Velocity)]
  for (const e of world.spawnMany(MILLION, Position, Velocity)) {
    for (const column of [p.x, p.y, p.z]) column[e] = random.range(0, 20)
    for (const column of [v.x, v.y, v.z]) column[e] = random.range(-5, 5)
    if (random.chance(bouncingShare)) world.add(e, plain.Bouncing)
  }
  const start = { x: meanSize(world, p.x), y: meanSize(world, p.y) }
  return {
    step: () => world.step(),
    work: () => ({ x: meanSize(world, p.x) - start.x, y: meanSize(world, p.y) - start.y, speed: meanSize(world, v.y) }),
    dispose: () => world.dispose(),
  }
}

/** Birds at random on a square, where their ids say nothing of their places. */
async function flying(options: WorldOptions, kind: Part = plain.Bird): Promise<Contender & { world: World }> {
  const world = await createWorld({ plugins: [motion()], ...options, capacity: BIRDS })
  const side = Math.sqrt((BIRDS * Math.PI * plain.RANGE ** 2) / NEIGHBOURS)
  const random = world.random('scene')
  const [p, v] = [world.store(Position), world.store(Velocity)]
  for (const e of world.spawnMany(BIRDS, Position, Velocity, kind)) {
    for (const column of [p.x, p.z]) column[e] = random.range(0, side)
    for (const column of [v.x, v.z]) column[e] = random.range(-1, 1)
  }
  const seen = (): number => world.store(plain.Bird).seen.reduce((sum, each) => sum + each, 0) / BIRDS
  return {
    world,
    step: () => world.step(),
    work: () => ({ neighbours: seen(), speed: meanSize(world, v.x) }),
    dispose: () => world.dispose(),
  }
}

/** The two models steer differently, so this compares what a tick costs by: how many neighbours a bird has. */
function byCrowding(side: Contender & { world: World }): Contender {
  const work = (): Record<string, number> => {
    const birds = side.world.query(Position)
    const near = grid(side.world, birds, { cellSize: plain.RANGE, plane: 'xz' })
    const sample = birds.ids().filter((e) => e % 500 === 0)
    return { neighbours: sample.reduce((sum, e) => sum + near.within(e, plain.RANGE).length, 0) / sample.length }
  }
  return { ...side, work }
}

async function onThreads(threads: number): Promise<Contender> {
  const side = await flying({ threads, systems: [compiled.flock()] })
  if (side.world.threads.count !== threads) throw new Error(side.world.threads.note)
  return { ...side, work: () => ({ hash: Number.parseInt(side.world.hash().slice(0, 12), 16) }) }
}

/** Milliseconds from the function to its first tick, over those of an empty world. The first is for a cold compiler. */
async function compileTimes(): Promise<Record<string, number>> {
  const timed = async (define?: () => System): Promise<number> => {
    const start = performance.now()
    const world = await createWorld({ capacity: 4, systems: define ? [define()] : [] })
    world.spawn(Position, Velocity, plain.Bouncing, plain.Bird)
    world.step()
    world.dispose()
    return performance.now() - start
  }
  await timed()
  const empty = await timed()
  const figures: Record<string, number> = {}
  const systems = {
    'move, the first in the process': compiled.move,
    bounce: compiled.bounce,
    swirl: compiled.swirl,
    flock: compiled.flock,
  }
  for (const [name, define] of Object.entries(systems)) figures[`ms to compile ${name}`] = (await timed(define)) - empty
  return figures
}

/** What importing the entry adds to a page that has a world. */
async function addedKilobytes(): Promise<number> {
  const gzipped = async (contents: string): Promise<number> => {
    const stdin = {
      contents: `export { createWorld } from 'murmura'\n${contents}`,
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    }
    const { outputFiles } = await build({
      stdin,
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
      conditions: ['murmura-source'],
    })
    return gzipSync(outputFiles[0].contents).length / 1000
  }
  return (await gzipped("export * from 'murmura/compile'")) - (await gzipped(''))
}

const peer = 'an ordinary system'
const tolerance = 1e-3

export default suite(
  ...[
    { name: 'bounce', target: 6, precision: 32 as const, share: 1 },
    { name: 'bounce-64', precision: 64 as const, share: 1 },
    { name: 'bounce-half', precision: 32 as const, share: 0.5 },
    { name: 'bounce-one-in-ten', target: 1, precision: 32 as const, share: 0.1 },
  ].map(({ name, target, precision, share }) => ({
    ...{ name, target, peer, tolerance, stepsPerRound: 4 },
    ours: () => thrown({ systems: [compiled.bounce(precision)] }, share),
    theirs: () => thrown({ systems: [plain.bounce] }, share),
  })),
  {
    ...{ name: 'swirl', target: 12, peer, tolerance, stepsPerRound: 2 },
    ours: () => thrown({ systems: [compiled.swirl()] }),
    theirs: () => thrown({ systems: [plain.swirl] }),
  },
  {
    // The ordinary system sees the new velocities of the birds before it.
    ...{ name: 'flock', target: 7, peer, tolerance: 5e-3 },
    ours: () => flying({ systems: [compiled.flock()] }),
    theirs: () => flying({ systems: [plain.flock] }),
  },
  {
    ...{ name: 'flock-steering', peer: 'our steering model', tolerance: 0.05 },
    ours: async () => byCrowding(await flying({ systems: [compiled.flock()] })),
    async theirs() {
      const model = steering('Flocking', { range: plain.RANGE, separation: 1, alignment: 1, cohesion: 0.5 })
      return byCrowding(await flying({ plugins: [crowd()] }, Walker({ speed: 1, model })))
    },
  },
  {
    ...{ name: 'motion', target: 0.85, peer: 'our motion()', stepsPerRound: 10 },
    async ours() {
      const times = await compileTimes()
      const figures = async (): Promise<Record<string, number>> => ({
        ...times,
        'kB gzipped that the entry adds': await addedKilobytes(),
      })
      return { ...(await thrown({ systems: [compiled.move()] })), figures }
    },
    theirs: () => thrown({ plugins: [motion()] }),
  },
  {
    name: 'threads',
    target: 1.6,
    peer: 'one thread',
    stepsPerRound: 4,
    ours: () => onThreads(2),
    theirs: () => onThreads(1),
  },
)
