// Relation churn: units change squads, squads are despawned with their units, and every squad is queried.
import * as bitecs from 'bitecs'
import * as koota from 'koota'
import { createWorld, relation } from 'murmura'
import type { Contender } from '../../suite.ts'

const SQUADS = 200
const UNITS = 20_000
const MOVED_PER_STEP = 2000
const DISBANDED_PER_STEP = 4

/** One library's exclusive relation, whose sources go with their target. */
interface Library<Entity> {
  spawnSquad(): Entity
  spawnUnit(squad: Entity): Entity
  move(unit: Entity, squad: Entity): void
  despawn(squad: Entity): void
  count(squad: Entity): number
  dispose?(): void
}

function churning<Entity>(library: Library<Entity>): Contender {
  const squads = Array.from({ length: SQUADS }, () => library.spawnSquad())
  const squadOf = Uint16Array.from({ length: UNITS }, (_, unit) => unit % SQUADS)
  const units = Array.from(squadOf, (squad) => library.spawnUnit(squads[squad]))
  const moves = new Uint32Array(MOVED_PER_STEP * 2)
  let disbanded: number[] = []
  let lost: number[] = []
  let seed = 1
  let weightedCount = 0
  const draw = (below: number): number => {
    seed = (seed * 48271) % 0x7fffffff
    return seed % below
  }
  return {
    prepare() {
      for (let at = 0; at < moves.length; at += 2) {
        moves[at] = draw(UNITS)
        moves[at + 1] = draw(SQUADS)
        squadOf[moves[at]] = moves[at + 1]
      }
      const first = draw(SQUADS)
      disbanded = Array.from({ length: DISBANDED_PER_STEP }, (_, index) => (first + index) % SQUADS)
      lost = [...squadOf.keys()].filter((unit) => disbanded.includes(squadOf[unit]))
    },
    step() {
      for (let at = 0; at < moves.length; at += 2) library.move(units[moves[at]], squads[moves[at + 1]])
      for (const squad of disbanded) library.despawn(squads[squad])
      for (const squad of disbanded) squads[squad] = library.spawnSquad()
      for (const unit of lost) units[unit] = library.spawnUnit(squads[squadOf[unit]])
      for (let squad = 0; squad < SQUADS; squad++) weightedCount += (squad + 1) * library.count(squads[squad])
    },
    work: () => ({ weightedCount }),
    dispose: library.dispose,
  }
}

const InSquad = relation('InSquad', { exclusive: true, onTargetGone: 'despawn' })

export async function ourSquads(): Promise<Contender> {
  const world = await createWorld({ capacity: SQUADS + UNITS })
  return churning({
    spawnSquad: () => world.spawn(),
    spawnUnit: (squad) => world.spawn(InSquad(squad)),
    move: (unit, squad) => world.add(unit, InSquad(squad)),
    despawn: (squad) => world.despawn(squad),
    count: (squad) => world.query(InSquad(squad)).ids().length,
    dispose: () => world.dispose(),
  })
}

export function bitecsSquads(): Contender {
  const world = bitecs.createWorld()
  const Member = bitecs.createRelation({ exclusive: true, autoRemoveSubject: true })
  return churning({
    spawnSquad: () => bitecs.addEntity(world),
    spawnUnit: (squad) => bitecs.addEntity(world, Member(squad)),
    move: (unit, squad) => bitecs.addComponent(world, unit, Member(squad)),
    despawn: (squad) => bitecs.removeEntity(world, squad),
    count: (squad) => bitecs.query(world, [Member(squad)]).length,
  })
}

export function kootaSquads(): Contender {
  const world = koota.createWorld()
  const Member = koota.relation({ exclusive: true, autoDestroy: 'orphan' })
  return churning<koota.Entity>({
    spawnSquad: () => world.spawn(),
    spawnUnit: (squad) => world.spawn(Member(squad)),
    move: (unit, squad) => unit.add(Member(squad)),
    despawn: (squad) => squad.destroy(),
    count: (squad) => world.query(Member(squad)).length,
  })
}
