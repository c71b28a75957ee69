import { type Entity, math, not, Velocity } from '@murmura/ecs-core'
import { Homing, Pierced, Spent } from './components.ts'
import type { Hostiles } from './hostiles.ts'
import type { Playfield } from './playfield.ts'

/** Has a homing bullet look past a hurtbox that it has pierced. */
export function moveOn({ world, kit, tables }: Playfield, bullet: Entity, targetRef: number): void {
  const { target } = world.store(Homing)
  if (target[bullet] === targetRef) target[bullet] = 0
  kit.add(bullet, tables.pierced)
  world.store(Pierced).targets.push(bullet, targetRef)
}

/** Turns a ballistic bullet towards its prey, by no more than the angle of this cosine and sine. */
function steerInSpace(playfield: Playfield, id: Entity, prey: Entity, cos: number, sin: number): void {
  const { position } = playfield
  const { x, y, z } = playfield.velocity
  const towardX = position.x[prey] - position.x[id]
  const towardY = playfield.middleOf(prey) - position.y[id]
  const towardZ = position.z[prey] - position.z[id]
  const distance = Math.sqrt(towardX * towardX + towardY * towardY + towardZ * towardZ)
  const speed = Math.sqrt(x[id] * x[id] + y[id] * y[id] + z[id] * z[id])
  if (!(distance > 0 && speed > 0)) return
  const cosApart = (x[id] * towardX + y[id] * towardY + z[id] * towardZ) / (speed * distance)
  const sinApart = Math.sqrt(Math.max(0, 1 - cosApart * cosApart))
  if (cosApart < cos && sinApart < 1e-6) {
    // Its prey is dead astern, so any way round will do.
    const alongX = x[id]
    x[id] = alongX * cos - z[id] * sin
    z[id] = alongX * sin + z[id] * cos
    return
  }
  const pull = cosApart >= cos ? 1 : sin / sinApart
  const kept = cosApart >= cos ? 0 : cos - pull * cosApart
  x[id] = x[id] * kept + (towardX * pull * speed) / distance
  y[id] = y[id] * kept + (towardY * pull * speed) / distance
  z[id] = z[id] * kept + (towardZ * pull * speed) / distance
}

/** Makes the step that turns homing bullets. */
export function homing(playfield: Playfield, hostiles: Hostiles): (dt: number) => void {
  const { world, x, y, velocityX, velocityY } = playfield
  const { entities } = playfield.kit
  const seekers = world.query(Homing, Velocity, not(Spent))
  const { turnRate, range, target } = world.store(Homing)

  return (dt) => {
    let turn = 0
    let cos = 1
    let sin = 0
    for (const id of seekers.ids()) {
      const prey = playfield.placed(target[id]) ?? hostiles.nearest(id, playfield.teamOf(id), range[id])
      if (prey === undefined) continue
      target[id] = entities.ref(prey)
      const wanted = Math.min(Math.abs(turnRate[id]) * dt, 180)
      if (wanted !== turn) {
        turn = wanted
        cos = math.cosDegrees(turn)
        sin = math.sinDegrees(turn)
      }
      if (playfield.plane === 'xz' && playfield.tables.ballistic.has(id)) {
        steerInSpace(playfield, id, prey, cos, sin)
        continue
      }
      const towardX = x[prey] - x[id]
      const towardY = y[prey] - y[id]
      const alongX = velocityX[id]
      const alongY = velocityY[id]
      const distance = Math.sqrt(towardX * towardX + towardY * towardY)
      const speed = Math.sqrt(alongX * alongX + alongY * alongY)
      if (!(distance > 0)) continue
      if (alongX * towardX + alongY * towardY >= cos * speed * distance) {
        velocityX[id] = (towardX * speed) / distance
        velocityY[id] = (towardY * speed) / distance
        continue
      }
      const sideways = alongX * towardY - alongY * towardX < 0 ? -sin : sin
      velocityX[id] = alongX * cos - alongY * sideways
      velocityY[id] = alongX * sideways + alongY * cos
    }
  }
}
