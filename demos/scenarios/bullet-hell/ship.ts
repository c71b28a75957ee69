import { inputAction, inputAxis, Look, math, Position, prefab, system, tag, type World } from 'murmura'
import { Hurtbox } from 'murmura/bullets'
import { FIELD, SHIP } from './scene.ts'

const Across = inputAxis('across', {
  negative: ['ArrowLeft', 'KeyA'],
  positive: ['ArrowRight', 'KeyD'],
  analog: ['Pad0.LeftX'],
})
const Upward = inputAxis('upward', { negative: ['ArrowDown', 'KeyS'], positive: ['ArrowUp', 'KeyW'] })
const Focus = inputAction('focus', 'ShiftLeft', 'ShiftRight')
const FOCUSED_SPEED = 0.35

export const Player = tag('Player')

export const Ship = prefab(
  'Ship',
  Player,
  Position({ x: SHIP.x, y: SHIP.y, z: 1 }),
  Hurtbox({ radius: SHIP.radius, graze: SHIP.graze, team: 'player' }),
  Look({ shape: 'cone', color: 0xffffff, size: 2.2 }),
)

function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value))
}

export const steerShip = system('steer ship', (world) => {
  const { input } = world
  const ships = world.query(Player)
  const { x, y } = world.store(Position)
  return ({ dt }) => {
    const reach = SHIP.speed * dt * (input.down(Focus) ? FOCUSED_SPEED : 1)
    const { pointer, viewport } = input
    const metresPerPixel = Math.max(FIELD.width / viewport.width, FIELD.height / viewport.height)
    for (const ship of ships.ids()) {
      const dragged = input.down('MouseLeft')
      const stepX = dragged
        ? (pointer.x - 0.5) * viewport.width * metresPerPixel - x[ship]
        : input.value(Across) * reach
      const stepY = dragged
        ? (0.5 - pointer.y) * viewport.height * metresPerPixel - y[ship]
        : input.value(Upward) * reach
      const share = reach / Math.max(reach, math.hypot(stepX, stepY))
      x[ship] = clamp(x[ship] + stepX * share, FIELD.width / 2)
      y[ship] = clamp(y[ship] + stepY * share, FIELD.height / 2)
    }
  }
})

/** Weaves along the bottom of the field. */
export function flyFigureOfEight(world: World): void {
  world.input.setAxis(Across, 0.8 * math.cos(world.time * 0.7))
  world.input.setAxis(Upward, 0.25 * math.cos(world.time * 1.4))
}
