import { type AnyComponent, entity, type Field, type Schema, u32 } from '@murmura/ecs-core'
import { checkArray, checkOptions, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import { isComponent } from '@murmura/ecs-core/kit'
import type { Actuator, Sensor, SetScope } from '../brick.ts'
import { type Brick, readWires, type Wire } from '../link.ts'
import { PARENT } from '../operations/targets.ts'
import { ACTUATOR_BITS } from './actuator-pass.ts'
import type { Controller } from './controller-pass.ts'
import { ANY_STATE } from './roster.ts'
import { SENSOR_BITS } from './sensor-pass.ts'

/** Options of `brickSet`. */
export interface BrickSetOptions<State extends string = string> {
  /** Controllers that are active in every state. They run before those of `states`. */
  readonly controllers?: readonly Controller<NoInfer<State>>[]
  /** Up to 30 states by name, each with its controllers. An entity may be in several at once. */
  readonly states?: { readonly [Name in State]: readonly Controller<NoInfer<State>>[] }
  /** Default: the first state. */
  readonly initial?: NoInfer<State> | readonly NoInfer<State>[]
  /** What expressions may name: game properties, which the set then brings, and other components. */
  readonly properties?: readonly AnyComponent[]
  /** Names sensors, and adds those that only other entities link to. */
  readonly sensors?: Readonly<Record<string, Sensor>>
  /** The same for actuators. These run first, in this order, and the rest in the order in which controllers name them. */
  readonly actuators?: Readonly<Record<string, Actuator<NoInfer<State>>>>
}

/** A brick with its place in a set. */
export interface Placed<Kind> {
  readonly brick: Kind
  /** Unique in the set. It starts the names of the brick's columns. */
  readonly id: string
  readonly label: string
  /** The states of its controllers, or a controller's own. */
  readonly states: number
  readonly scope: SetScope
}

/** A brick set, checked and laid out. */
export interface Plan {
  readonly name: string
  readonly states: readonly string[]
  readonly sensors: readonly Placed<Sensor>[]
  readonly controllers: readonly Placed<Controller<string>>[]
  readonly actuators: readonly Placed<Actuator<string>>[]
  readonly properties: readonly AnyComponent[]
  /** The names that are looked for in each entity's family. The nth is kept in the column `relative{n}`. */
  readonly relatives: readonly string[]
  readonly fields: Schema
  mask(place: string, states: string | readonly string[]): number
}

const MAX_STATES = 30
type Wired = { readonly brick: Controller<string>; readonly states: number }

function readControllers(place: string, given: readonly Controller<string>[], states: number): Wired[] {
  checkArray(place, given, 'controllers')
  return given.map((brick) => {
    if (brick?.kind === 'controller') return { brick, states }
    throw new MurmuraError(
      `${place}: ${show(brick)} is not a controller. Wire bricks with controller.and(sensors, actuators).`,
    )
  })
}

/** The set's own bricks of one kind, in order, each with the name that it was first given and its controllers' states. */
function collect<Kind extends Brick>(
  listed: readonly Wire<Kind>[],
  wired: readonly (readonly [Wire<Kind>, number])[],
): { brick: Kind; states: number; name?: string }[] {
  const found = new Map<Kind, { brick: Kind; states: number; name?: string }>()
  for (const [{ brick, name, target }, states] of [...listed.map((wire) => [wire, 0] as const), ...wired]) {
    if (target !== undefined) continue
    const earlier = found.get(brick)
    found.set(brick, {
      brick,
      states: (earlier?.states ?? 0) | states,
      name: earlier?.name ?? (/^\d/.test(name) ? undefined : name),
    })
  }
  return [...found.values()]
}

function layOut({ sensors, controllers, actuators, relatives }: Omit<Plan, 'fields'>, initial: number): Schema {
  const fields: Record<string, Field> = { initial: u32(initial), state: u32() }
  const bitCount = sensors.length * SENSOR_BITS + controllers.length + actuators.length * ACTUATOR_BITS
  for (let word = 0; word * 32 < bitCount; word++) fields[`bits${word}`] = u32()
  for (const index of relatives.keys()) fields[`relative${index}`] = entity()
  for (const { id, brick } of sensors) {
    if (brick.pulse.skip > 0 && (brick.pulse.pulseTrue || brick.pulse.pulseFalse)) fields[id] = u32()
  }
  for (const { id, brick } of [...sensors, ...controllers, ...actuators]) {
    for (const [name, field] of Object.entries(brick.spec.fields ?? {})) fields[`${id}.${name}`] = field
  }
  return fields
}

/** Checks a set and lays it out. */
export function planSet(name: string, options: BrickSetOptions): Plan {
  const place = `Brick set "${name}"`
  checkOptions(place, options, ['controllers', 'states', 'initial', 'properties', 'sensors', 'actuators'])
  const states = Object.keys(options.states ?? {})
  if (states.length > MAX_STATES)
    throw new MurmuraError(`${place} has ${states.length} states. The most is ${MAX_STATES}.`)
  const mask: Plan['mask'] = (at, names) => {
    let bits = 0
    for (const state of Array.isArray(names) ? names : [names]) {
      const bit = states.indexOf(state)
      if (bit < 0) throw new MurmuraError(`${at}: there is no state ${show(state)}. ${suggest(String(state), states)}`)
      bits |= 1 << bit
    }
    return bits
  }
  const wired = [
    ...readControllers(`${place}: "controllers"`, options.controllers ?? [], ANY_STATE),
    ...Object.entries(options.states ?? {}).flatMap(([state, own], bit) =>
      readControllers(`${place}, state "${state}"`, own, 1 << bit),
    ),
  ]
  const sensors = collect(
    readWires<Sensor>(place, 'sensor', options.sensors ?? {}),
    wired.flatMap((each) => each.brick.sensors.map((wire) => [wire, each.states] as const)),
  )
  const actuators = collect(
    readWires<Actuator<string>>(place, 'actuator', options.actuators ?? {}),
    wired.flatMap((each) => each.brick.actuators.map((wire) => [wire, each.states] as const)),
  )
  if (sensors.some(({ brick: { spec } }) => spec.watches && !actuators.some(({ brick }) => brick === spec.watches))) {
    throw new MurmuraError(
      `${place}: a sensor watches an actuator that is not in the set. Link it, or list it in "actuators".`,
    )
  }
  const specs = [...sensors, ...wired, ...actuators].map(({ brick }) => brick.spec)
  const properties = [...new Set([options.properties ?? [], specs.flatMap((spec) => spec.properties ?? [])].flat())]
  if (!properties.every(isComponent))
    throw new MurmuraError(`${place}: "properties" must be an array of properties and components.`)
  const placeAll = <Kind extends Brick | Controller<string>>(
    all: readonly { brick: Kind; states: number; name?: string }[],
  ): Placed<Kind>[] =>
    all.map(({ brick, states: bits, name: own }, index) => {
      const at = `${place}, ${brick.spec.type} ${brick.kind} ${own === undefined ? index + 1 : show(own)}`
      const scope: SetScope = { place: at, properties, mask: (names) => mask(at, names) }
      brick.spec.check?.(scope)
      return {
        brick,
        id: `${brick.kind}${index}`,
        label: own === undefined ? brick.spec.type : `${own}: ${brick.spec.type}`,
        states: bits,
        scope,
      }
    })
  const links = wired.flatMap(({ brick }) => [...brick.sensors, ...brick.actuators].map(({ target }) => target))
  const targets = [...links, ...specs.flatMap((spec) => spec.targets ?? [])]
  const relatives = [
    ...new Set(targets.filter((target): target is string => typeof target === 'string' && target !== PARENT)),
  ]
  const plan = {
    name,
    states,
    properties,
    relatives,
    mask,
    sensors: placeAll(sensors),
    controllers: placeAll(wired),
    actuators: placeAll(actuators),
  }
  return { ...plan, fields: layOut(plan, mask(`${place}: "initial"`, options.initial ?? states.slice(0, 1))) }
}
