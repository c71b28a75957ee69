import type { AnyComponent, Diagram, Entity, EntityRef, World } from '@murmura/ecs-core'
import { type DiagramEvent, type DiagramProbe, ID_SPAN, kitOf, type Tracer } from '@murmura/ecs-core/kit'
import { paced } from '../paced.ts'
import { diagramOf } from './drawable.ts'
import { codeOf, EventLog, type Frame, type Moment, momentIn } from './event-log.ts'
import { type Change, changesIn } from './history.ts'

/** With up to this many entities, all are traced, so that whichever is picked has a history. */
const FEW = 256
/** The same for the values on wires, which cost more. */
const VERY_FEW = 32
const MAX_MOMENTS = 1200
const MAX_CHANGES = 200

/** Hears of an event that has a breakpoint. Returns whether the world will stop for this entity. */
export type Trap = (entity: Entity) => boolean

/** What one behaviour has lately done in one world, and the story of one entity in it. */
export class Trace implements Tracer {
  readonly behaviour: AnyComponent
  readonly diagram: Diagram
  readonly probe: DiagramProbe
  readonly log = new EventLog()
  /** By node: who is at it. */
  readonly census: () => readonly ArrayLike<Entity>[]
  only: Entity | undefined = 0
  /** By the code of their event. */
  traps: readonly (Trap | undefined)[] = []
  /** Of the subject, the oldest first. */
  moments: Moment[] = []
  changes: Change[] = []
  private subject: EntityRef = 0
  /** The subject's id, or 0 if it was gone when this tick began. */
  private subjectId = 0
  private caught = 0
  private takesAllValues = false
  private stop: (() => void) | undefined = undefined
  private readonly world: World

  constructor(world: World, behaviour: AnyComponent) {
    this.world = world
    this.behaviour = behaviour
    this.diagram = diagramOf(behaviour)
    this.probe = behaviour.options.probe?.(world) as DiagramProbe
    this.census = paced(world, () => this.probe.census())
  }

  /** Between ticks: says whose events are wanted. */
  aim(subject: EntityRef, everyone: boolean): void {
    const { count } = this.world.query(this.behaviour)
    this.subjectId = this.world.resolve(subject) ?? 0
    this.only = everyone || count <= FEW ? undefined : this.subjectId
    this.takesAllValues = count <= VERY_FEW
    this.caught = 0
    this.stop ??= this.probe.trace(this)
    if (subject !== this.subject) this.retell(subject)
  }

  /** Takes its hooks out of the behaviour, until the next `aim`. */
  rest(): void {
    this.stop?.()
    this.stop = undefined
  }

  event(entity: Entity, index: number, event: DiagramEvent): void {
    const code = codeOf(index, event)
    this.log.add(entity, code)
    if (this.traps[code]?.(entity)) this.caught = entity
  }

  wantsValues(entity: Entity): boolean {
    return this.takesAllValues || entity === this.subjectId || entity === this.caught
  }

  value(entity: Entity, edge: number, text: string | undefined): void {
    this.log.addValue(entity, edge, text)
  }

  /** Files what has happened since the last call under the present tick, and tells to whom it is news. */
  close(): 'subject' | 'others' | undefined {
    const { world } = this
    const { lastGeneration } = kitOf(world).entities
    const frame = this.log.close({ tick: world.tick, hasEveryone: this.only === undefined, lastGeneration })
    if (frame === undefined) return undefined
    if (this.subjectId !== 0 && this.add(momentIn(frame, this.subject))) return 'subject'
    return frame.hasEveryone ? 'others' : undefined
  }

  /** Forgets a future that will not come to pass. */
  dropFrom(tick: number): void {
    this.log.dropFrom(tick)
    for (const list of [this.moments, this.changes]) while ((list.at(-1)?.tick ?? -1) >= tick) list.pop()
  }

  /** The frames with everyone's events from the last so many ticks. */
  framesOfLast(ticks: number): Frame[] {
    const now = this.world.tick
    return this.log.frames.filter(({ tick, hasEveryone }) => hasEveryone && tick <= now && tick > now - ticks)
  }

  /** Begins the story of an entity with what the log and the world still know of it. */
  retell(subject: EntityRef): void {
    const { world } = this
    this.subject = subject
    this.moments = []
    this.changes = []
    if (subject === 0) return
    const logged = this.log.frames.flatMap((frame) => momentIn(frame, subject) ?? [])
    const isMember = world.resolve(subject) !== undefined && world.has(subject % ID_SPAN, this.behaviour)
    const remembered = (isMember ? (this.probe.read(subject % ID_SPAN).taken ?? []) : []).flatMap(
      ({ tick, edge }): Moment[] => {
        if (logged.some((moment) => moment.tick === tick + 1)) return []
        return [{ tick: Math.min(tick + 1, world.tick), happenings: [{ index: edge, event: 'taken' }] }]
      },
    )
    for (const moment of [...remembered, ...logged].sort((left, right) => left.tick - right.tick)) this.add(moment)
  }

  /** Returns whether it holds a change. */
  private add(moment: Moment | undefined): boolean {
    if (moment === undefined) return false
    const changes = changesIn(this.diagram, moment, this.moments.at(-1))
    if (this.moments.push(moment) > MAX_MOMENTS) this.moments.shift()
    this.changes.splice(0, this.changes.push(...changes) - MAX_CHANGES)
    return changes.length > 0
  }
}
