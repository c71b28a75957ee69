import { type Component, component, f32, Position, type Query, type Store } from '@murmura/ecs-core'
import { checkNumber } from '@murmura/ecs-core/base'
import { FocusPoint, type Step, ZONE_BYTES } from './generated/walk.generated.ts'
import type { Walkers } from './walkers.ts'

/** No walker goes longer than this many seconds without thinking. The models are still steady at such steps. */
const LONGEST_INTERVAL = 0.27
const MOST_DOUBLINGS = 6

const FOCUS_FIELDS = {
  /** Walkers within this many metres, seen from above, think on every tick. */
  radius: f32(30),
}

/** Marks where the action is. Once any entity has it, walkers think less often the further they are from all that do. */
export const Focus: Component<typeof FOCUS_FIELDS> = component('Focus', FOCUS_FIELDS, {
  requires: [Position],
  plugin: 'crowd',
})

/** How many times the period of a far walker may double. */
export function doublingsAt(tickRate: number): number {
  return Math.min(MOST_DOUBLINGS, 31 - Math.clz32(Math.max(1, tickRate * LONGEST_INTERVAL)))
}

/** Hands the foci to the kernels. */
export class Foci {
  private readonly walkers: Walkers
  private readonly query: Query
  private readonly focus: Store<typeof FOCUS_FIELDS>
  private readonly points: FocusPoint
  private zones = 0

  constructor(walkers: Walkers) {
    this.walkers = walkers
    this.query = walkers.world.query(Focus, Position)
    this.focus = walkers.world.store(Focus)
    this.points = new FocusPoint(walkers.kit.memory)
  }

  writeTo(step: Step): void {
    const { position, kit } = this.walkers
    const { radius } = this.focus
    const ids = this.query.ids()
    step.focusCount = ids.length
    if (ids.length === 0) return
    this.zones ||= kit.memory.reserve(ZONE_BYTES, 'the detail of a crowd')
    step.zones = this.zones
    step.foci = this.points.reserve(ids.length).at(0).address
    for (let index = 0; index < ids.length; index++) {
      const e = ids[index]
      if (!(radius[e] >= 0)) checkNumber(`The Focus of ${kit.label(e)}: "radius"`, radius[e], { min: 0 })
      const point = this.points.at(index)
      point.x = position.x[e]
      point.z = position.z[e]
      point.radius = radius[e]
    }
  }
}
