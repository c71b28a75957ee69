import { array, type Field, f64, list, oneOf, type Schema, u8, u16, u32 } from '@murmura/ecs-core'
import { fingerprintOf, MurmuraError } from '@murmura/ecs-core/base'
import { type Chart, FIRST_EVENT, type State } from './chart.ts'
import { canComplete } from './read-transitions.ts'

/** The names of a machine's fields. The brackets keep them apart from those of regions. */
export const FIELDS = {
  region: (top: State): string => (top.index === 0 ? 'state' : top.name),
  clock: (clock: number): string => `(entered ${clock})`,
  history: ({ name }: State): string => `(history ${name})`,
  stack: ({ name }: State): string => `(stack ${name})`,
  start: '(start)',
  outcome: '(outcome)',
  firstEvent: '(first event)',
  laterEvents: '(later events)',
  buffered: '(buffered)',
  recent: '(recent)',
} as const

/** The regions whose fields a history state records. A shallow one records a single child. */
export function recordedRegions({ regions }: Chart, history: State): number[] {
  const parent = history.parent as State
  const inner = history.deep ? regions.filter((top) => top !== parent && parent.covers(top.index)) : []
  return [parent.region, ...inner.map(({ region }) => region)]
}

/** The columns that a chart needs, and no others. */
export function fieldsOf(chart: Chart): Schema {
  const { states, regions, events, transitions, recent } = chart
  const stateField = states.length <= 256 ? oneOf(states.map(({ name }) => name)) : u16()
  const fields: [string, Field][] = regions.map((top) => [FIELDS.region(top), stateField])
  fields.push([FIELDS.start, stateField])
  for (const state of states) {
    if (state.kind === 'history')
      fields.push([FIELDS.history(state), array(u16(), recordedRegions(chart, state).length)])
    if (state.stackDepth > 0) fields.push([FIELDS.stack(state), list(u32())])
  }
  for (const clock of new Set(states.map((state) => state.clock))) fields.push([FIELDS.clock(clock), u32()])
  if (canComplete(states[0])) fields.push([FIELDS.outcome, oneOf(['running', 'done', 'failed'])])
  if (events.length > 0) {
    fields.push([FIELDS.firstEvent, FIRST_EVENT + events.length <= 256 ? u8() : u16()])
    fields.push([FIELDS.laterEvents, list(f64())])
  }
  if (transitions.some(({ buffer }) => buffer > 0)) fields.push([FIELDS.buffered, list(f64())])
  if (recent > 0) fields.push([FIELDS.recent, array(u32(), recent)])
  const clash = fields.find(([name], index) => fields.findIndex(([other]) => other === name) < index)
  if (clash !== undefined) throw new MurmuraError(`${chart.place}: a region cannot be named "${clash[0]}". Rename it.`)
  return Object.fromEntries(fields)
}

/** Saved state fits another chart only if its numbers stand for the same states and events. */
export function fingerprintOfChart({ states, events, storage }: Chart): string {
  return fingerprintOf([
    storage,
    states.map(({ name, kind, end, deep }) => [name, kind, end, deep]),
    events.map(({ name, fieldNames }) => [name, fieldNames]),
  ])
}
