import type { Entity, List } from '@murmura/ecs-core'
import { BallTree } from '@murmura/ecs-core/base'
import { Hurtbox, Pierced } from './components.ts'
import type { Playfield } from './playfield.ts'

const NO_TEAM = -1

/** Finds what there is to aim at, among the hurtboxes as they stood at the running system's first search. */
export class Hostiles {
  private readonly playfield: Playfield
  private readonly tree = new BallTree()
  private readonly pierced: List<Float64Array>
  private gatheredIn = -1
  private seeker: Entity = 0
  private owner: Entity | undefined = undefined

  constructor(playfield: Playfield) {
    this.playfield = playfield
    this.pierced = playfield.world.store(Pierced).targets
  }

  /** The nearest hurtbox within `range` of `seeker` that its shots could hit, and that it has not pierced; of equals, the lowest id. */
  nearest(seeker: Entity, team: number, range: number): Entity | undefined {
    const { x, y, kit } = this.playfield
    if (this.gatheredIn !== kit.clock.runs) this.gather()
    this.seeker = seeker
    this.owner = kit.entities.resolve(this.playfield.ownerOf(seeker))
    this.tree.from[0] = x[seeker]
    this.tree.from[1] = y[seeker]
    return this.tree.nearest(range, team || NO_TEAM, this.accepts) || undefined
  }

  private readonly accepts = (id: Entity): boolean => {
    const { seeker, pierced } = this
    const { tables, kit } = this.playfield
    if (id === this.owner || id === seeker) return false
    if (!tables.pierced.has(seeker)) return true
    const ref = kit.entities.ref(id)
    for (let index = pierced.length(seeker) - 1; index >= 0; index--)
      if (pierced.at(seeker, index) === ref) return false
    return true
  }

  private gather(): void {
    const { kit, hurtboxes, x, y } = this.playfield
    const ids = kit.query(Hurtbox).idsInPlace()
    this.gatheredIn = kit.clock.runs
    this.tree.clear()
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index]
      this.tree.add(id, x[id], y[id], 0, 0, hurtboxes.team[id])
    }
  }
}
