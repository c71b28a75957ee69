// The systems of plain.ts, compiled. Each is defined anew on each call, so that compiling can be timed.
import { Position, type System, Velocity } from 'murmura'
import { compiledSystem } from 'murmura/compile'
import { Bird, Bouncing, RANGE } from './plain.ts'

const stores = { p: Position, v: Velocity }

export const bounce = (precision: 32 | 64 = 32): System =>
  compiledSystem('bounce', { stores, query: [Bouncing], precision }, ({ p, v }, { dt }) => {
    const drag = 1 - 0.1 * dt
    v.x *= drag
    v.y = v.y * drag - 9.8 * dt
    v.z *= drag
    p.x += v.x * dt
    p.y += v.y * dt
    p.z += v.z * dt
    if (p.y < 0) {
      p.y = 0
      v.y *= -0.8
    }
  })

export const swirl = (): System =>
  compiledSystem('swirl', { stores: { p: Position } }, ({ p }, { dt, time, math }) => {
    const across = math.sin(p.y * 0.3 + time)
    const up = math.cos(p.x * 0.3 - time)
    p.x += across * dt
    p.y += up * dt
  })

export const flock = (): System =>
  compiledSystem(
    'flock',
    { stores: { ...stores, bird: Bird }, near: { birds: { stores, radius: RANGE, plane: 'xz' } } },
    ({ p, v, bird }, { dt, near }) => {
      let count = 0
      let pullX = 0
      let pullZ = 0
      for (const other of near.birds) {
        const dx = other.p.x - p.x
        const dz = other.p.z - p.z
        const weight = 0.5 - 1 / (dx * dx + dz * dz + 0.1)
        pullX += dx * weight + other.v.x - v.x
        pullZ += dz * weight + other.v.z - v.z
        count++
      }
      bird.seen = count
      if (count === 0) return
      v.x += (pullX / count) * dt
      v.z += (pullZ / count) * dt
    },
  )

export const move = (): System =>
  compiledSystem('move', { stores }, ({ p, v }, { dt }) => {
    p.x += v.x * dt
    p.y += v.y * dt
    p.z += v.z * dt
  })
