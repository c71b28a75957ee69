// The systems of suite `compiled`, as ordinary ones that follow the advice in docs/performance.md.
import { component, grid, math, Position, system, tag, u32, Velocity } from 'murmura'

export const Bouncing = tag('Bouncing')
export const Bird = component('Bird', { seen: u32() })
export const RANGE = 2

export const bounce = system('bounce', (world) => {
  const balls = world.query(Position, Velocity, Bouncing)
  const { x, y, z } = world.store(Position)
  const { x: vx, y: vy, z: vz } = world.store(Velocity)
  return ({ dt }) => {
    const drag = 1 - 0.1 * dt
    for (const e of balls.ids()) {
      vx[e] *= drag
      vy[e] = vy[e] * drag - 9.8 * dt
      vz[e] *= drag
      x[e] += vx[e] * dt
      y[e] += vy[e] * dt
      z[e] += vz[e] * dt
      if (y[e] < 0) {
        y[e] = 0
        vy[e] *= -0.8
      }
    }
  }
})

export const swirl = system('swirl', (world) => {
  const motes = world.query(Position)
  const { x, y } = world.store(Position)
  return ({ dt, time }) => {
    for (const e of motes.ids()) {
      const across = math.sin(y[e] * 0.3 + time)
      const up = math.cos(x[e] * 0.3 - time)
      x[e] += across * dt
      y[e] += up * dt
    }
  }
})

export const flock = system('flock', (world) => {
  const birds = world.query(Position, Velocity, Bird)
  const near = grid(world, birds, { cellSize: RANGE, plane: 'xz' })
  const { x, z } = world.store(Position)
  const { x: vx, z: vz } = world.store(Velocity)
  const { seen } = world.store(Bird)
  return ({ dt }) => {
    for (const e of birds.ids()) {
      let count = 0
      let pullX = 0
      let pullZ = 0
      for (const other of near.within(e, RANGE)) {
        const dx = x[other] - x[e]
        const dz = z[other] - z[e]
        const weight = 0.5 - 1 / (dx * dx + dz * dz + 0.1)
        pullX += dx * weight + vx[other] - vx[e]
        pullZ += dz * weight + vz[other] - vz[e]
        count++
      }
      seen[e] = count
      if (count === 0) continue
      vx[e] += (pullX / count) * dt
      vz[e] += (pullZ / count) * dt
    }
  }
})
