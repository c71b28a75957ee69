import { BULLET_RADIUS, DRONE, FIELD, MARGIN, ORBITS, SHIP } from '../../../demos/scenarios/bullet-hell/scene.ts'
import { RADIANS } from './paths.ts'

export const RIGHT = FIELD.width / 2 + MARGIN
export const TOP = FIELD.height / 2 + MARGIN
/** No bullet of the scene moves further than this in a tick. */
export const LONGEST_STEP = 0.4
const COUNT = ORBITS.length + 1
const COLUMNS = 2 * RIGHT + 1
const ROWS = 2 * TOP + 1
const MOST_IN_A_CELL = 8

/** The scene's circular targets, in a grid of one-metre cells that is wide enough for a bullet to read one cell. */
export class Targets {
  readonly count = COUNT
  readonly x = new Float32Array(COUNT).fill(SHIP.x)
  readonly y = new Float32Array(COUNT).fill(SHIP.y)
  readonly oldX = this.x.slice()
  readonly oldY = this.y.slice()
  readonly hitRadius = new Float32Array(COUNT).fill(DRONE.radius + BULLET_RADIUS)
  readonly grazeRadius = this.hitRadius.map((radius) => radius + DRONE.graze)
  readonly occupancy = new Uint8Array(COLUMNS * ROWS)
  private readonly occupants = new Uint8Array(COLUMNS * ROWS * MOST_IN_A_CELL)

  constructor() {
    this.hitRadius[ORBITS.length] = SHIP.radius + BULLET_RADIUS
    this.grazeRadius[ORBITS.length] = SHIP.radius + BULLET_RADIUS + SHIP.graze
  }

  cellAt(x: number, y: number): number {
    return ((y + TOP) | 0) * COLUMNS + ((x + RIGHT) | 0)
  }

  occupant(cell: number, index: number): number {
    return this.occupants[cell * MOST_IN_A_CELL + index]
  }

  moveTo(time: number, isFirst: boolean): void {
    if (!isFirst) this.remember()
    for (const [index, { x, y, radius, angle, angularSpeed }] of ORBITS.entries()) {
      this.x[index] = x + radius * Math.cos((angle + angularSpeed * time) * RADIANS)
      this.y[index] = y + radius * Math.sin((angle + angularSpeed * time) * RADIANS)
    }
    if (isFirst) this.remember()
    this.occupancy.fill(0)
    for (let index = 0; index < COUNT; index++) {
      const step = Math.hypot(this.x[index] - this.oldX[index], this.y[index] - this.oldY[index])
      const reach = this.grazeRadius[index] + step + LONGEST_STEP
      const first = this.cellAt(this.x[index] - reach, this.y[index] - reach)
      const last = this.cellAt(this.x[index] + reach, this.y[index] + reach)
      const width = (last - first) % COLUMNS
      for (let row = first; row <= last; row += COLUMNS) {
        for (let cell = row; cell <= row + width; cell++)
          this.occupants[cell * MOST_IN_A_CELL + this.occupancy[cell]++] = index
      }
    }
  }

  private remember(): void {
    this.oldX.set(this.x)
    this.oldY.set(this.y)
  }
}
