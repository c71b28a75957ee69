// Shows all storeys from the side, or one from above.
import { Camera, Hidden, inputAction, Look, math, Position, Rotation, type System, system } from 'murmura'
import { FLIGHT_LENGTH, LOBBY, type Offices, STAIR_WIDTH, STOREY_HEIGHT } from './offices.ts'

const picks = (['Digit0', 'Digit1', 'Digit2', 'Digit3'] as const).map((key, storey) =>
  inputAction(`show storey ${storey}`, key),
)
const SIDE = { x: -0.1, y: -0.33, z: -0.94 }
const ABOVE = { x: 0, y: -0.87, z: -0.5 }
/** The camera is this many half-widths away from what fills a square picture. */
const DISTANCE = 5.7

export const showStoreys = ({ halfLength }: Offices): System =>
  system(
    'show storeys',
    (world) => {
      // The storey is numbered from 1, and 0 is all of them.
      const shown = world.local({ storey: 0 })
      const [things, hidden, cameras] = [Look, Hidden, Camera].map((term) => world.query(term))
      const { y } = world.store(Position)
      return () => {
        for (const [storey, pick] of picks.entries()) if (world.input.pressed(pick)) shown.storey = storey
        const { width, height } = world.input.viewport
        const away = (DISTANCE * (halfLength + LOBBY + FLIGHT_LENGTH + STAIR_WIDTH)) / Math.min(1.6, width / height)
        const [forward, level] = shown.storey === 0 ? [SIDE, 1] : [ABOVE, shown.storey - 1]
        const place = { x: -forward.x * away, y: level * STOREY_HEIGHT - forward.y * away, z: -forward.z * away }
        for (const e of cameras.ids()) world.add(e, Position(place), Rotation(math.rotation({ forward })))
        if (shown.storey === 0 && hidden.count === 0) return
        for (const e of things.ids()) {
          if (shown.storey === 0 || Math.floor((y[e] + 0.1) / STOREY_HEIGHT) === level) world.remove(e, Hidden)
          else world.add(e, Hidden)
        }
      }
    },
    { phase: 'late' },
  )
