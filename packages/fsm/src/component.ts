import { type AnyComponent, type ComponentOptions, type Part, type Tag, tag } from '@murmura/ecs-core'
import { MurmuraError, show } from '@murmura/ecs-core/base'
import { callableComponent, derivedFlag, FOLLOWS_BEHAVIOUR, flatten, kitOf, withValues } from '@murmura/ecs-core/kit'
import type { Chart, State } from './chart/chart.ts'
import { stateNamed } from './chart/checks.ts'
import { FIELDS, fieldsOf, fingerprintOfChart } from './chart/layout.ts'
import { diagramOf, probeOf } from './diagram.ts'
import type { Sender } from './handles.ts'
import { registryOf } from './machines.ts'
import { describe } from './view.ts'

const charts = new WeakMap<object, Chart>()

/** The chart behind a machine or state set. `place` starts the error. */
export function chartOf(place: string, definition: object): Chart {
  const chart = charts.get(definition)
  if (chart !== undefined) return chart
  throw new MurmuraError(`${place} takes a machine or a state set, but got ${show(definition)}.`)
}

/** The component that runs a chart, with a query term for each of its states. */
export function componentFor(chart: Chart, requires: readonly Part[] = []): AnyComponent & { states: object } {
  const { name, place, states } = chart
  const fields = fieldsOf(chart)
  const tagOptions: ComponentOptions = {
    plugin: 'stateMachines',
    fingerprint: FOLLOWS_BEHAVIOUR,
    setup: (world) => void kitOf(world).members(component),
  }
  const makeTag = (state: State): Tag =>
    (chart.storage === 'tags' ? tag : derivedFlag)(`${name}.${state.name}`, tagOptions)
  const tags = states.map((state) => (state.index === 0 || state.kind === 'history' ? undefined : makeTag(state)))
  const heldParts = states.flatMap(({ holding }) => holding?.parts ?? [])
  const component: AnyComponent = callableComponent(
    name,
    fields,
    {
      kind: chart.set ? 'state set' : 'machine',
      plugin: 'stateMachines',
      fingerprint: fingerprintOfChart(chart),
      requires,
      holds: states.flatMap(({ holding }) => holding?.components ?? []),
      uses: [...tags.flatMap((each) => each ?? []), ...heldParts.flatMap((part) => flatten(place, [part]).uses)],
      setup: (world) => registryOf(world).install({ chart, component, tags }),
      status:
        FIELDS.outcome in fields
          ? (world, entity) => (registryOf(world).of(component) as Sender).status(entity)
          : undefined,
      describe: (world, entity) => describe(registryOf(world).of(component).runtime.records, entity),
      diagram: () => diagramOf(chart),
      probe: (world) => probeOf(registryOf(world).of(component).runtime.records),
    },
    (initial: string): Part => {
      const { index } = stateNamed(chart, place, initial)
      return withValues(component, { [FIELDS.start]: fields[FIELDS.start].type === 'enum' ? initial : index })
    },
  )
  charts.set(component, chart)
  const terms = states.flatMap((state) => (tags[state.index] ? [[state.name, tags[state.index]]] : []))
  return Object.assign(component, { states: Object.freeze(Object.fromEntries(terms)) })
}
