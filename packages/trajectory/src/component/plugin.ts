import { type DebugLayer, type Pen, type Plugin, Position, plugin, type World } from '@murmura/ecs-core'
import { checkChoice, checkOptions } from '@murmura/ecs-core/base'
import type { Vector2 } from '../paths/matrix.ts'
import { followTrajectories } from './follow.ts'
import { Followers, Trajectories } from './followers.ts'
import { PLANES, type Plane } from './plane.ts'
import { Trajectory } from './trajectory.ts'

const MOST_DRAWN = 200
const SEGMENTS = 64
const SECONDS_AHEAD = 5
const COLOR = 0x58c4dd

/** Draws what lies ahead of an even sample of the followers. */
function pathsAhead(world: World, followers: Followers): DebugLayer {
  const { y, z } = world.store(Position)
  const { time } = followers.store
  return {
    name: 'trajectories',
    draw(pen: Pen): void {
      const ids = world.query(Trajectory).ids()
      for (let index = 0; index < ids.length; index += Math.ceil(ids.length / MOST_DRAWN)) {
        const id = ids[index]
        if (followers.isChild(id)) continue
        const end = followers.definitionOf(id)?.path.endTime ?? 0
        const ahead = end === Infinity ? SECONDS_AHEAD : end - time[id]
        const inWorld = (segment: number): [number, number, number] => {
          const point: Vector2 = followers.pointAt(id, time[id] + (ahead * segment) / SEGMENTS, [0, 0])
          return followers.planeOf(id) === 'xy' ? [point[0], point[1], z[id]] : [point[0], y[id], point[1]]
        }
        for (let segment = 0; segment < SEGMENTS && ahead > 0; segment++) {
          pen.line(...inWorld(segment), ...inWorld(segment + 1), COLOR)
        }
      }
    },
  }
}

/** The plugin that moves entities along their trajectories. `plane` is for those that name none; default `xy`. */
export function trajectories(options: { readonly plane?: Plane } = {}): Plugin {
  checkOptions('trajectories()', options, ['plane'])
  const plane = checkChoice('trajectories(): "plane"', options.plane ?? 'xy', PLANES)
  return plugin('trajectories', {
    systems: [followTrajectories],
    setup(world: World): void {
      const followers = new Followers(world, plane)
      world.provide(Trajectories, followers)
      world.debugLayers.push(pathsAhead(world, followers))
    },
  })
}
