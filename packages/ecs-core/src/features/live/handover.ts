import { FOLLOWS_BEHAVIOUR, isComponent } from '../../api/component.ts'
import { type Definition, interchangeable, keyOf } from '../../api/definition.ts'
import type { EventType } from '../../api/event.ts'
import type { AnyComponent, AnyRelation, World } from '../../api/world.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import { countInRuns } from '../../runtime/state/image.ts'
import { applySave } from '../saves/load-world.ts'
import type { Migration } from '../saves/migration.ts'
import { idsInRuns } from '../saves/runs.ts'
import { takeSave } from '../saves/save-world.ts'
import type { SavedName, SavedState } from '../saves/saved-state.ts'
import { originOf } from '../scenario.ts'
import { refitCells, refitFields } from './refit.ts'

const keysOf = (definitions: readonly Definition[] = []): Set<string> => new Set(definitions.map(keyOf))
const heldBy = (component: AnyComponent): readonly AnyComponent[] => component.options.holds ?? []
const systemsOf = (world: World): string[] => world.profiler.report().systems.map(({ name }) => name)

function isBehaviour({ fingerprint }: Definition): boolean {
  return fingerprint !== undefined && fingerprint !== FOLLOWS_BEHAVIOUR
}

/** Moves the state of a world into a new one that was made from edited code. The old world is only read. */
export class Handover {
  /** What did not carry over as it was. */
  readonly notes: string[] = []
  private readonly from: Engine
  private readonly to: Engine
  /** What is left to do once the new world holds the state. */
  private readonly afterwards: (() => void)[] = []

  constructor(from: World, to: World) {
    this.from = engineOf(from)
    this.to = engineOf(to)
  }

  run(): void {
    const { from, to } = this
    const save = takeSave('reloadScenario', from.world, {})
    to.directory.takesLatest = true
    applySave(to.world, save, (migration) => this.migrate(migration, save.state))
    for (const step of this.afterwards) step()
    to.world.paused = from.world.paused
    to.world.timeScale = from.world.timeScale
  }

  private migrate(migration: Migration, state: SavedState): void {
    const { from, to } = this
    const kept = systemsOf(to.world)
    for (const name of systemsOf(from.world)) if (!kept.includes(name)) migration.remove('system', name)
    const gone = this.settleDefinitions(state)
    const membersOf = new Map(state.components.map((saved) => [keyOf(saved), saved.members]))
    for (const old of from.directory.all()) {
      const now = gone.has(old) ? undefined : this.heirOf(old)
      const members = membersOf.get(keyOf(old))
      if (now === undefined) migration.remove(old.kind, old.name)
      if (members !== undefined) this.passOn(migration, old as AnyComponent, now as AnyComponent | undefined, members)
      else if (now !== undefined && now.fingerprint !== old.fingerprint) migration.accept(now)
    }
    for (const saved of state.components) {
      saved.fields = refitFields(saved.fields, (this.heirOf(saved) as AnyComponent).fields, countInRuns(saved.members))
    }
    for (const saved of state.events) {
      const { fields } = this.heirOf({ kind: 'event', name: saved.name }) as EventType
      saved.fields = refitFields(saved.fields, fields, saved.length)
    }
    state.cells = refitCells(state.cells, from, to)
    state.externals = state.externals.filter(({ name }) => to.externals.has(name))
    state.tickRate = to.clock.tickRate
  }

  private heirOf({ kind, name }: SavedName): Definition | undefined {
    return this.to.directory.find(kind, name)
  }

  /** Sets up the heirs of the components that have members, and returns the old definitions that the edit did away with. */
  private settleDefinitions(state: SavedState): Set<Definition> {
    const { from, to } = this
    const gone = new Set(from.directory.all().filter((old) => this.isGone(old)))
    const inUse = state.components
      .map(({ kind, name }) => from.directory.find(kind, name) as AnyComponent)
      .filter((old) => !gone.has(old) && old.fingerprint !== FOLLOWS_BEHAVIOUR)
    // The new code goes first, so that it is the old code that fails where the two use different definitions of one name.
    for (const old of inUse) if (this.heirOf(old) !== old) to.tables.of(this.heirOf(old) as AnyComponent)
    for (const old of inUse.filter((each) => this.heirOf(each) === each)) {
      try {
        to.tables.of(old)
      } catch {
        gone.add(old)
      }
    }
    return gone
  }

  /** A definition that was deleted from its module is still in memory, so it has to be told by signs. */
  private isGone(old: Definition): boolean {
    const now = this.heirOf(old)
    if (now === undefined || this.isOutdated(now)) return true
    if (!isComponent(now)) return false
    // The two kinds of relation keep their pairs in different forms.
    if (now.kind === 'relation' && (now as AnyRelation).exclusive !== (old as AnyRelation).exclusive) return true
    const { plugin } = now.options
    if (plugin !== undefined && this.from.pluginNames.has(plugin) && !this.to.pluginNames.has(plugin)) return true
    const startedWith = ({ world }: Engine): boolean => originOf(world)?.definitions.includes(old) ?? false
    return now === old && isBehaviour(old) && startedWith(this.from) && !startedWith(this.to)
  }

  /** Whether a definition is built on one that has been replaced. */
  private isOutdated(definition: Definition, seen = new Set<Definition>()): boolean {
    if (seen.has(definition)) return false
    seen.add(definition)
    const isReplaced = (used: Definition): boolean => !interchangeable(this.heirOf(used) ?? used, used)
    return (definition.uses ?? []).some((used) => isReplaced(used) || this.isOutdated(used, seen))
  }

  private passOn(migration: Migration, old: AnyComponent, now: AnyComponent | undefined, members: Uint32Array): void {
    if (now === old || old.fingerprint === FOLLOWS_BEHAVIOUR) return
    const { world } = this.to
    const [held, holds] = [keysOf(heldBy(old)), keysOf(now && heldBy(now))]
    const released = heldBy(old).filter((each) => !holds.has(keyOf(each)))
    const holdsOthers = released.length > 0 || held.size !== holds.size
    if (now === undefined) this.notes.push(`${keyOf(old)} is gone or no longer fits, and was taken off its entities.`)
    else if (now.fingerprint !== old.fingerprint || holdsOthers) {
      migration.restart(now)
      this.notes.push(`${keyOf(old)} has changed, and starts again.`)
    }
    const required = keysOf(old.required.map(({ component }) => component))
    const gained = now?.required.filter(({ component }) => !required.has(keyOf(component))) ?? []
    if (released.length + gained.length === 0) return
    this.afterwards.push(() => {
      const heirs = released.map((each) => this.heirOf(each)).filter(isComponent)
      for (const id of idsInRuns(members).filter((each) => world.alive(each))) {
        world.remove(id, ...heirs)
        world.add(id, ...gained.filter(({ component }) => !world.has(id, component)))
      }
    })
  }
}
