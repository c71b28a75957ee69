import type { Entity, World } from '@murmura/ecs-core'
import { type DiagramEvent, type DiagramReading, kitOf } from '@murmura/ecs-core/kit'
import { rounded } from '../behaviours.ts'
import { type Frame, happeningOf, type Moment } from '../tracing/event-log.ts'
import type { Trace } from '../tracing/trace.ts'

/** A colour with a meaning. */
export type Tone = 'active' | 'success' | 'failure' | 'neutral'

export interface Badge {
  readonly tone: Tone
  readonly text: string
  /** It tells of an earlier tick. */
  readonly faded?: boolean
}

export interface NodeLook {
  readonly tone?: Tone | 'dormant'
  readonly badges?: readonly Badge[]
  /** The share of the crowd that is here. */
  readonly share?: number
}

export interface EdgeLook {
  readonly tone?: Tone
  /** The value on a wire, or how many have taken a transition. */
  readonly text?: string
}

/** How a diagram is lit at one moment. */
export interface Looks {
  readonly nodes: readonly NodeLook[]
  readonly edges: readonly EdgeLook[]
}

/** Those who are at a node, or to whom one thing happened there in the last tick. */
export interface Party {
  readonly event: DiagramEvent | undefined
  readonly members: ArrayLike<Entity>
}

export const SIGNS: Readonly<Record<DiagramEvent, Badge>> = {
  running: { tone: 'active', text: '●' },
  success: { tone: 'success', text: '✓' },
  failure: { tone: 'failure', text: '✗' },
  skipped: { tone: 'neutral', text: 'skipped' },
  halted: { tone: 'neutral', text: 'halted' },
  entered: { tone: 'success', text: 'in' },
  left: { tone: 'neutral', text: 'out' },
  taken: { tone: 'active', text: '→' },
  positive: { tone: 'success', text: '+' },
  negative: { tone: 'failure', text: '−' },
  ran: { tone: 'success', text: '✓' },
}

/** While the world runs, an event stays lit for this many seconds, since one tick is too short to see. */
const AFTERGLOW = 0.25
/** Events that a node's state already shows. */
const SHOWN_BY_STATE: readonly DiagramEvent[] = ['running', 'entered', 'left', 'taken']

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' })

/** A badge has room for four digits. */
const countText = (count: number): string => (count < 10_000 ? String(count) : COMPACT.format(count))

/** In a tree an edge takes the colour of its child, and among bricks, of the brick that sends along it. */
function edgeTones({ diagram: { kind, edges } }: Trace, nodes: readonly NodeLook[]): EdgeLook[] {
  return edges.map(({ from, to }) => {
    const tone = kind === 'tree' ? nodes[to].tone : kind === 'bricks' ? nodes[from].tone : undefined
    return tone === 'dormant' ? {} : { tone }
  })
}

/** The diagram for the trace's subject. `reading` is missing if that does not have the behaviour now. */
export function entityLooks(world: World, trace: Trace, reading: DiagramReading | undefined): Looks {
  const { kind, nodes, edges } = trace.diagram
  const past = trace.moments.filter(({ tick }) => tick <= world.tick)
  const isFresh = ({ tick }: Moment): boolean => world.tick - tick <= (world.paused ? 0 : AFTERGLOW / world.dt)
  const latest: { event: DiagramEvent; moment: Moment }[] = []
  for (const moment of past)
    for (const { index, event } of moment.happenings)
      if (!SHOWN_BY_STATE.includes(event)) latest[index] = { event, moment }
  const looks = nodes.map((_, index): NodeLook => {
    const state = reading?.states[index] ?? 'idle'
    const note = reading?.notes?.[index]
    const notes: Badge[] = note === undefined ? [] : [{ tone: state === 'active' ? 'active' : 'neutral', text: note }]
    if (state === 'active' && kind === 'tree') return { tone: state, badges: note ? notes : [SIGNS.running] }
    const last = latest[index]
    const sign = last && { ...SIGNS[last.event], faded: !isFresh(last.moment) }
    const lasting = state === 'idle' ? undefined : state
    return { tone: sign && !sign.faded ? sign.tone : lasting, badges: sign ? [...notes, sign] : notes }
  })
  if (kind === 'statechart') {
    const taken = past.findLast(({ happenings }) => happenings.some(({ event }) => event === 'taken'))?.happenings
    const isLast = (edge: number): boolean => !!taken?.some(({ index, event }) => index === edge && event === 'taken')
    return { nodes: looks, edges: edges.map((_, edge) => (isLast(edge) ? { tone: 'active' } : {})) }
  }
  if (kind !== 'graph') return { nodes: looks, edges: edgeTones(trace, looks) }
  const values = past.findLast((moment) => moment.values)?.values ?? []
  const wireOf = (text: string | undefined): EdgeLook =>
    text === undefined ? {} : { text: rounded(text), tone: text === 'true' ? 'success' : undefined }
  return { nodes: looks, edges: edges.map((_, edge) => wireOf(values[edge])) }
}

/** The entities of some frames by the codes of their events, each once. */
function sortOut(world: World, frames: readonly Frame[]): Map<number, Entity[]> {
  const byCode = new Map<number, Entity[]>()
  for (const { pairs } of frames) {
    for (let at = 0; at < pairs.length; at += 2)
      if (!byCode.get(pairs[at + 1])?.push(pairs[at])) byCode.set(pairs[at + 1], [pairs[at]])
  }
  const seenWith = new Int32Array(byCode.size > 0 ? kitOf(world).rows : 0)
  for (const [code, entities] of byCode) {
    const isFirst = (entity: Entity): boolean => {
      const before = seenWith[entity]
      seenWith[entity] = code + 1
      return before !== code + 1
    }
    byCode.set(code, entities.filter(isFirst))
  }
  return byCode
}

/** By node: who is there, and who has passed through in the last tick. */
export function partiesOf(world: World, trace: Trace): Party[][] {
  const census = trace.census()
  const parties = trace.diagram.nodes.map((_, index): Party[] =>
    census[index]?.length > 0 ? [{ event: undefined, members: census[index] }] : [],
  )
  for (const [code, members] of [...sortOut(world, trace.framesOfLast(1))].sort(([left], [right]) => left - right)) {
    const { index, event } = happeningOf(code)
    if (!SHOWN_BY_STATE.includes(event)) parties[index].push({ event, members })
  }
  return parties
}

/** The diagram for all who have the behaviour. A transition shows how often it was taken in the last second. */
export function crowdLooks(world: World, trace: Trace, parties: readonly (readonly Party[])[]): Looks {
  const total = Math.max(1, world.query(trace.behaviour).count)
  const nodes = parties.map((here): NodeLook => {
    const badges = here.map(({ event, members: { length } }) => {
      const { tone, text } = SIGNS[event ?? 'running']
      return { tone, text: event === undefined ? countText(length) : `${text} ${countText(length)}` }
    })
    const most = Math.max(0, ...here.map(({ members }) => members.length))
    const telling = here.findIndex(({ event, members }) => event === undefined || members.length === most)
    return { tone: badges[telling]?.tone, badges, share: most / total }
  })
  if (trace.diagram.kind !== 'statechart') return { nodes, edges: edgeTones(trace, nodes) }
  const counts = trace.diagram.edges.map(() => 0)
  for (const { pairs } of trace.framesOfLast(Math.round(1 / world.dt))) {
    for (let at = 1; at < pairs.length; at += 2) {
      const { index, event } = happeningOf(pairs[at])
      if (event === 'taken') counts[index]++
    }
  }
  return { nodes, edges: counts.map((count) => (count > 0 ? { tone: 'active', text: countText(count) } : {})) }
}
