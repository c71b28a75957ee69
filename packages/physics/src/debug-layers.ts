import type { DebugLayer, Pen, Vector } from '@murmura/ecs-core'
import type { Bridge } from './bridge/bridge.ts'
import { DYNAMIC, FIXED } from './bridge/link.ts'
import type { RapierCollider } from './rapier.ts'

const MOST_RAYS = 1024
const RAY_FIELDS = 8
const RAY_SECONDS = 0.25
/** A ray without a limit is drawn this many metres long. */
const LONGEST_RAY = 1000
const COLORS = { fixed: 0x8892a6, driven: 0x4cc9f0, awake: 0xffb703, asleep: 0x9a7b2e, trigger: 0x57e389 }
const HIT_COLOR = 0xff5d5d
const MISS_COLOR = 0x6c7a96

/** The rays of the last moments. They are no part of the world's state. */
export class RayTrail implements DebugLayer {
  readonly name = 'rays'
  private readonly rays = new Float64Array(MOST_RAYS * RAY_FIELDS)
  private count = 0
  private readonly bridge: Bridge

  constructor(bridge: Bridge) {
    this.bridge = bridge
    bridge.world.onRestore(() => {
      this.count = 0
    })
  }

  record(origin: Vector, direction: Vector, distance: number, hit: boolean): void {
    const { rays } = this
    const at = (this.count++ % MOST_RAYS) * RAY_FIELDS
    const length = Math.min(distance, LONGEST_RAY)
    rays[at] = origin.x
    rays[at + 1] = origin.y
    rays[at + 2] = origin.z
    rays[at + 3] = origin.x + direction.x * length
    rays[at + 4] = origin.y + direction.y * length
    rays[at + 5] = origin.z + direction.z * length
    rays[at + 6] = hit ? HIT_COLOR : MISS_COLOR
    rays[at + 7] = this.bridge.kit.clock.tick
  }

  draw(pen: Pen): void {
    const { rays } = this
    const { tick, dt } = this.bridge.world
    for (let at = 0; at < Math.min(this.count, MOST_RAYS) * RAY_FIELDS; at += RAY_FIELDS) {
      if ((tick - 1 - rays[at + 7]) * dt > RAY_SECONDS) continue
      pen.line(rays[at], rays[at + 1], rays[at + 2], rays[at + 3], rays[at + 4], rays[at + 5], rays[at + 6])
    }
  }
}

/** The outlines of colliders, coloured by how they move. */
export function colliderLayer(bridge: Bridge): DebugLayer {
  const { links, tables, colliderOwners, simulation } = bridge
  const colorOf = ({ handle }: RapierCollider): number => {
    const id = colliderOwners.of(handle)
    if (links.isTrigger[id]) return COLORS.trigger
    if (links.mode[id] === DYNAMIC) return tables.awake.has(id) ? COLORS.awake : COLORS.asleep
    return links.mode[id] === FIXED ? COLORS.fixed : COLORS.driven
  }
  return {
    name: 'colliders',
    draw(pen: Pen): void {
      for (const color of Object.values(COLORS)) {
        const { vertices: ends } = simulation.world.debugRender(undefined, (collider) => colorOf(collider) === color)
        for (let at = 0; at < ends.length; at += 6) {
          pen.line(ends[at], ends[at + 1], ends[at + 2], ends[at + 3], ends[at + 4], ends[at + 5], color)
        }
      }
    },
  }
}
