import type { DebugLayer, Entity } from '@murmura/ecs-core'
import { grown } from '@murmura/ecs-core/base'
import { Walker } from '../components.ts'
import { lengthOf } from '../geometry/segment.ts'
import type { Walkers } from '../walkers.ts'

/** Of a larger crowd, an even sample is followed. */
const MOST_FOLLOWED = 400
const MOST_STRIDES = 150_000
/** The length of each straight piece of a trail, in metres. */
const STRIDE = 0.35
/** From x and z, to x and z, the share of its own speed that the walker went at, and the tick. */
const FLOATS = 6
const LIFT = 0.015
/** The slowest is drawn last, so that queues show. */
const PACES = [
  { name: 'paths: walking freely', atLeast: 0.7, below: Infinity, color: 0x4fd6e8 },
  { name: 'slowed', atLeast: 0.3, below: 0.7, color: 0xffc857 },
  { name: 'queuing', atLeast: 0, below: 0.3, color: 0xff5a4f },
]

/** Starts following the walkers, those that sources bring too, and returns the layer that draws their paths, coloured by pace. */
export function trailLayer({ world, query, position, walker }: Walkers): DebugLayer {
  let strides = new Float32Array(FLOATS * 1024)
  let length = 0
  let followed: { ref: number; x: number; z: number; time: number }[] = []
  const startOf = (e: Entity): (typeof followed)[number] => ({
    ref: world.ref(e),
    x: position.x[e],
    z: position.z[e],
    time: world.time,
  })
  const begin = (): void => {
    while (length > 0 && strides[length - 1] > world.tick) length -= FLOATS
    const every = Math.ceil(query.count / MOST_FOLLOWED)
    const sample = query.idsInPlace().filter((_, index) => index % every === 0)
    followed = Array.from(sample, startOf)
  }
  const follow = (): void => {
    if (world.tick % 2 !== 0) return
    for (const last of followed) {
      const e = world.resolve(last.ref)
      if (e === undefined) continue
      const distance = lengthOf(position.x[e] - last.x, position.z[e] - last.z)
      if (distance < STRIDE || length === FLOATS * MOST_STRIDES) continue
      if (length === strides.length) strides = grown(strides)
      strides[length++] = last.x
      strides[length++] = last.z
      strides[length++] = last.x = position.x[e]
      strides[length++] = last.z = position.z[e]
      strides[length++] = distance / (world.time - last.time) / walker.speed[e]
      strides[length++] = world.tick
      last.time = world.time
    }
  }
  begin()
  world.onAdd(Walker, (e) => void (followed.length < MOST_FOLLOWED && followed.push(startOf(e))))
  world.onTick(follow)
  world.onRestore(begin)
  return {
    name: 'paths',
    shown: true,
    legend: Object.fromEntries(PACES.map(({ name, color }) => [name, color])),
    draw(pen): void {
      const opacity = Math.min(0.7, Math.max(0.25, 4 / Math.sqrt(followed.length)))
      for (const { atLeast, below, color } of PACES) {
        for (let at = 0; at < length; at += FLOATS) {
          if (strides[at + 4] < atLeast || strides[at + 4] >= below) continue
          pen.line(strides[at], LIFT, strides[at + 1], strides[at + 2], LIFT, strides[at + 3], color, opacity)
        }
      }
    },
  }
}
