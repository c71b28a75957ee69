import { resource, type World } from '@murmura/ecs-core'
import { inputOf } from '@murmura/ecs-core/kit'
import { perWorld } from '../per-world.ts'

const LastAxes = resource('bricks.padAxes', { values: {} as Record<string, number> })

/** Which gamepads have reported input for this tick. */
class Pads {
  private reporting = 0
  private readonly world: World
  private readonly last: typeof LastAxes.initial

  constructor(world: World) {
    this.world = world
    this.last = world.resource(LastAxes)
  }

  poll(): void {
    const { axes, pressed, released } = inputOf(this.world).state
    const { values } = this.last
    this.reporting = 0
    for (const control in axes) if (axes[control] !== values[control]) this.note(control)
    for (const control in values) if (axes[control] === undefined) this.note(control)
    if (this.reporting !== 0) this.last.values = { ...axes }
    for (const control of pressed) this.note(control)
    for (const control of released) this.note(control)
  }

  hasReported(pad: number): boolean {
    return (this.reporting & (1 << pad)) !== 0
  }

  private note(control: string): void {
    if (control.startsWith('Pad')) this.reporting |= 1 << Number(control[3])
  }
}

/** A world's gamepads. */
export const padsOf = perWorld('logic pads', (world) => new Pads(world))
