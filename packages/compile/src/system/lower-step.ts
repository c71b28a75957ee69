import { MurmuraError } from '@murmura/ecs-core/base'
import { ID_SPAN } from '@murmura/ecs-core/kit'
import { Graph } from '../ir/graph.ts'
import { analyse, type Liveness } from '../ir/liveness.ts'
import { type Buffer, type Program, Spread } from '../ir/nodes.ts'
import { between } from '../ir/ranges.ts'
import { type Fault, Flow } from '../lower/flow.ts'
import { Functions } from '../lower/functions.ts'
import { callValue } from '../lower/members.ts'
import { exactly, type Value } from '../lower/values.ts'
import { parseFunction, type Source } from '../parse/source.ts'
import { Codec } from './codec.ts'
import { effectsOf } from './effects.ts'
import { fixFor } from './free-names.ts'
import { randomOf, type ValueTypes, valuesOf } from './inputs.ts'
import { type Origin, Origins } from './origins.ts'
import { lookupOf, neighboursOf } from './others.ts'
import { type Parts, record } from './parts.ts'
import type { Plan } from './plan.ts'
import { storesOf } from './stores.ts'

/** A step in the intermediate form. It belongs to no world. */
export interface LoweredStep {
  readonly program: Program
  readonly liveness: Liveness
  readonly origins: ReadonlyMap<Buffer, Origin>
  /** By their number, less 1. */
  readonly faults: readonly Fault[]
}

/** Each takes up to two of the 50,000 locals that WebAssembly allows a function. */
const MAX_OPERATIONS = 20_000

function scopeOf(parts: Parts, helpers: (readonly [string, Value])[], types: ValueTypes | undefined): Value {
  const { plan, flow, origins, maths, entity } = parts
  const { g } = flow
  const scope = {
    dt: exactly(g, origins.parameter('dt')),
    tick: exactly(g, origins.parameter('tick', between(0, 2 ** 40))),
    time: exactly(g, origins.parameter('time')),
    entity: exactly(g, entity),
    math: maths.object,
    values: valuesOf(parts, types),
    near: record(
      parts,
      'near',
      plan.near.map((set, index) => [set.name, neighboursOf(parts, set, index)]),
      'near',
    ),
    lookup: record(
      parts,
      'lookup',
      plan.lookups.map((set, index) => [set.name, lookupOf(parts, set, index)]),
      'lookup',
    ),
    uses: record(parts, 'uses', helpers, 'uses'),
    random: randomOf(parts),
    ...effectsOf(parts),
  }
  return record(parts, 'the scope', Object.entries(scope))
}

function lower(
  plan: Plan,
  step: Source,
  helpers: readonly (readonly [string, Source])[],
  types: ValueTypes | undefined,
): LoweredStep {
  const g = new Graph()
  const occupied = g.pure('occupied', 'bool', [], { spread: Spread.varying })
  const entity = g.pure('entity', 'i32', [], { spread: Spread.varying })
  entity.range = between(0, ID_SPAN)
  const flow = new Flow(g, { source: step, start: 0, end: 1 }, occupied)
  const origins = new Origins(g)
  const codec = new Codec(flow, origins, plan)
  const functions = new Functions(flow, { nameOf: (text) => codec.nameOf(text), fixFor: (name) => fixFor(plan, name) })
  const parts: Parts = { plan, flow, maths: functions.maths, origins, codec, entity, endings: [] }
  const functionOf = (source: Source): Value => functions.functionOf(source, source.tree, undefined)
  const uses = helpers.map(([name, source]) => [name, functionOf(source)] as const)
  callValue(flow, functionOf(step), [storesOf(parts), scopeOf(parts, uses, types)], undefined)
  for (const end of parts.endings) end()
  const liveness = analyse(g)
  if (liveness.nodes.size > MAX_OPERATIONS) {
    throw new MurmuraError(
      `${plan.place} comes to more than ${MAX_OPERATIONS} operations. Split it, or call its helpers from a loop.`,
    )
  }
  return { program: g, liveness, origins: origins.byBuffer, faults: flow.faults }
}

/**
 * Reads a step and refuses what cannot be compiled. Returns a function that gives its intermediate form, which
 * depends on the types of its `values`.
 */
export function lowerStep(plan: Plan): (types: ValueTypes) => LoweredStep {
  const step = parseFunction(plan.place, plan.step)
  const helpers = Object.entries(plan.uses).map(
    ([name, each]) => [name, parseFunction(`${plan.place}, in uses.${name}`, each)] as const,
  )
  const known = new Map<string, LoweredStep>()
  const lowered = (types: ValueTypes): LoweredStep => {
    const key = JSON.stringify(types)
    const result = known.get(key) ?? lower(plan, step, helpers, types)
    known.set(key, result)
    return result
  }
  if (plan.values === undefined) lowered([])
  else lower(plan, step, helpers, undefined)
  return lowered
}
