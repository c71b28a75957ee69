import type { Entity } from '@murmura/ecs-core'
import { Hurtbox } from './components.ts'
import type { Playfield } from './playfield.ts'

/** Finds what there is to aim at. A search skips the seeker's own team, and reads every other hurtbox. */
export class Hostiles {
  private readonly playfield: Playfield
  private readonly teams: Entity[][] = []
  private readonly teamCodes = new Map<number, number>()
  private sortedIn = -1

  constructor(playfield: Playfield) {
    this.playfield = playfield
  }

  /** The nearest hurtbox within `range` of `seeker` that its shots could hit; of equals, the lowest id. */
  nearest(seeker: Entity, team: number, range: number): Entity | undefined {
    const { x, y, kit } = this.playfield
    if (this.sortedIn !== kit.clock.runs) this.sortIntoTeams()
    const owner = kit.entities.resolve(this.playfield.ownerOf(seeker))
    const friends = team === 0 ? undefined : this.teamCodes.get(team)
    let best: Entity | undefined
    let bestSquared = range * range
    for (let index = 0; index < this.teamCodes.size; index++) {
      if (index === friends) continue
      for (const id of this.teams[index]) {
        const squared = (x[id] - x[seeker]) * (x[id] - x[seeker]) + (y[id] - y[seeker]) * (y[id] - y[seeker])
        if (!(squared <= bestSquared) || id === owner || id === seeker) continue
        if (squared < bestSquared || best === undefined || id < best) best = id
        bestSquared = squared
      }
    }
    return best
  }

  private sortIntoTeams(): void {
    const { kit, hurtboxes } = this.playfield
    this.sortedIn = kit.clock.runs
    this.teamCodes.clear()
    for (const members of this.teams) members.length = 0
    for (const id of kit.query(Hurtbox).idsInPlace()) {
      const index = this.teamCodes.get(hurtboxes.team[id]) ?? this.teamCodes.size
      this.teamCodes.set(hurtboxes.team[id], index)
      this.teams[index] ??= []
      this.teams[index].push(id)
    }
  }
}
