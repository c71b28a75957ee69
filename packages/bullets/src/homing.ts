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
