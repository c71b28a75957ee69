import { basename } from 'node:path'
import { Look, type Scenario, scenario } from '@murmura/ecs-core'
import { type Path, parsePath, trajectories, trajectory } from '@murmura/trajectory'
import { describePath, shownSeconds } from '../trace/describe-path.ts'
import type { FileHandler } from './file-type.ts'

const OUTLINE_POINTS = 500

/** Still dots mark the path at equal times, and `count` followers go along it, evenly spread round the start. */
function previewOf(name: string, path: Path): Scenario {
  const seconds = shownSeconds(path)
  const Followed = trajectory(name, path)
  const times = Array.from({ length: OUTLINE_POINTS + 1 }, (_, index) => (seconds * index) / OUTLINE_POINTS)
  const reach = Math.max(...times.flatMap((time) => path.at(time).map(Math.abs))) || 1
  return scenario<{ count: number }>(name, {
    description: describePath(path),
    params: { count: 1 },
    ticks: Math.min(3600, Math.ceil(seconds * 60) + 1),
    world: ({ count }) => ({ capacity: count + times.length, plugins: [trajectories()] }),
    setup(world, { count }) {
      const dot = Look({ shape: 'dot', color: 0x58c4dd, size: reach / 200 })
      for (const time of times) world.spawn(Followed({ time, timeScale: 0 }), dot)
      const ball = Look({ color: 0xffb238, size: reach / 30 })
      for (let index = 0; index < count; index++) world.spawn(Followed({ heading: (360 * index) / count }), ball)
    },
  })
}

export const trajectoryFiles: FileHandler = {
  check(bytes, file) {
    const warnings: string[] = []
    const path = parsePath(bytes, { file, onWarning: (message) => warnings.push(`  warning: ${message}`) })
    return [describePath(path), ...warnings].join('\n')
  },
  preview: (bytes, file) => previewOf(basename(file), parsePath(bytes, { file })),
}
