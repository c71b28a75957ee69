import { Lifetime, Look, type Scenario, scenario, system } from 'murmura'
import type { Demo } from './catalogue.ts'

const MARKS = 300
const ENDLESS_SECONDS = 10

/** Dots mark the path at equal times, and one follower after another runs along it. */
async function trajectoryScenario(file: string, bytes: Uint8Array): Promise<Scenario> {
  const { parsePath, trajectories, trajectory } = await import('murmura/trajectory')
  const path = parsePath(bytes, { file })
  const seconds = Number.isFinite(path.endTime) && path.endTime ? path.endTime : ENDLESS_SECONDS
  const times = Array.from({ length: MARKS + 1 }, (_, index) => (seconds * index) / MARKS)
  const reach = Math.max(...times.map((time) => Math.hypot(...path.at(time)))) || 1
  const Followed = trajectory(file, path)
  const launch = system('launch', (world) => ({ tick }) => {
    if (tick % Math.ceil(Math.min(1, seconds / 4) / world.dt + 1) !== 0) return
    world.spawn(Followed, Lifetime({ seconds }), Look({ shape: 'glow', color: 0xffb238, size: reach / 9 }))
  })
  return scenario(file, {
    description: `A ${path.type} trajectory, shown for ${seconds.toFixed(2)} s. The dots are equal times apart.`,
    world: () => ({ plugins: [trajectories()], systems: [launch] }),
    setup(world) {
      const mark = Look({ shape: 'dot', color: 0x58c4dd, size: reach / 110 })
      for (const time of times) world.spawn(Followed({ time, timeScale: 0 }), mark)
    },
    view: () => ({ plane: 'xy', size: [reach * 2.2, reach * 2.2] }),
  })
}

/** A BulletML or trajectory file as a demo. */
export function demoOfFile(file: File): Demo {
  const load = async (): Promise<Scenario> => trajectoryScenario(file.name, new Uint8Array(await file.arrayBuffer()))
  return { name: file.name, load, sources: new Map([[file.name, () => file.text()]]) }
}
