import type { Diagram, Entity } from '@murmura/ecs-core'
import {
  type DiagramEdge,
  type DiagramNode,
  type DiagramProbe,
  type DiagramReading,
  flatten,
} from '@murmura/ecs-core/kit'
import type { Sensor } from './brick.ts'
import type { Plan } from './engine/plan.ts'
import { ANY_STATE } from './engine/roster.ts'
import type { SetRuntime } from './engine/set-runtime.ts'
import type { Wire } from './link.ts'
import { readTarget } from './operations/targets.ts'

/** The pulse options of a sensor that are set. */
export function pulsesOf({ pulse }: Sensor): string[] {
  return Object.entries(pulse).flatMap(([name, value]) => (value === true ? name : value ? `${name} ${value}` : []))
}

/** A brick set as a diagram: its states, sensors, controllers and actuators, and then other entities' bricks. */
export function diagramOf({ name, states, sensors, controllers, actuators }: Plan): Diagram {
  const nodes: DiagramNode[] = [
    ...states.map((label): DiagramNode => ({ role: 'state', label, breaks: ['entered', 'left'] })),
    ...sensors.map(({ label, brick }): DiagramNode => {
      const detail = [brick.spec.detail || [], pulsesOf(brick)].flat().join(', ')
      return { role: 'sensor', label, detail, breaks: ['positive', 'negative'] }
    }),
    ...controllers.map(({ label, brick: { spec, priority }, states: mask }): DiagramNode => {
      const required = flatten(name, spec.requires ?? []).entries.map(({ component }) => component)
      return {
        role: 'controller',
        label,
        detail: [spec.detail, priority && 'priority'].filter(Boolean).join(', '),
        parent: mask === ANY_STATE ? undefined : 31 - Math.clz32(mask),
        holds: required.filter(({ options }) => options.diagram !== undefined),
        breaks: ['positive', 'negative'],
      }
    }),
    ...actuators.map(({ label, brick }): DiagramNode => {
      return { role: 'actuator', label, detail: brick.spec.detail, breaks: ['positive', 'negative'] }
    }),
  ]
  const bricks = [...sensors, ...controllers, ...actuators].map(({ brick }) => brick)
  const nodeOf = ({ brick, target }: Wire): number => {
    if (target === undefined) return states.length + bricks.indexOf(brick)
    const label = `${brick.spec.type} of ${readTarget('A link', target)}`
    return nodes.push({ role: brick.kind, label, detail: brick.spec.detail, foreign: true }) - 1
  }
  const edges = controllers.flatMap(({ brick }, index): DiagramEdge[] => {
    const controller = states.length + sensors.length + index
    return [
      ...brick.sensors.map((wire) => ({ from: nodeOf(wire), to: controller })),
      ...brick.actuators.map((wire) => ({ from: controller, to: nodeOf(wire) })),
    ]
  })
  return { name, kind: 'bricks', nodes, edges }
}

type StateOf = (entity: Entity) => DiagramReading['states'][number]

function readersOf({ plan, roster, sensors, controllers, actuators }: SetRuntime): StateOf[] {
  const isIn = (entity: Entity, mask: number): boolean => (roster.activeStates(entity) & mask) !== 0
  return [
    ...plan.states.map(
      (_, bit): StateOf =>
        (e) =>
          isIn(e, 1 << bit) ? 'active' : 'idle',
    ),
    ...sensors.map(
      ({ awake, positive }): StateOf =>
        (e) =>
          positive.has(e) ? 'active' : awake.has(e) ? 'idle' : 'dormant',
    ),
    ...controllers.map(
      ({ state }): StateOf =>
        (e) =>
          isIn(e, state) ? 'idle' : 'dormant',
    ),
    ...actuators.map(
      ({ on }): StateOf =>
        (e) =>
          on.has(e) ? 'active' : 'idle',
    ),
  ]
}

export function probeOf(runtime: SetRuntime): DiagramProbe {
  const { roster, set } = runtime
  const readers = readersOf(runtime)
  return {
    read: (entity) => ({ states: readers.map((stateOf) => stateOf(entity)) }),
    census() {
      const members = roster.kit.query(set).ids()
      return readers.map((stateOf) => members.filter((entity) => stateOf(entity) === 'active'))
    },
    trace: (tracer) => roster.tracers.add(tracer),
  }
}
