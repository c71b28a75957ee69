import { type Entity, math, type Random } from '@murmura/ecs-core'
import { checkChoice, checkNumber, checkOptions, lowestId, MurmuraError } from '@murmura/ecs-core/base'
import { type Actuator, type ActuatorHooks, type BrickSite, customActuator, type SetScope } from '../brick.ts'
import { detailOf } from '../built-in.ts'
import { checkExpression, type Typed } from '../expressions/check.ts'
import { compile } from '../expressions/compile.ts'
import { type Located, locate, PropertyAccess, textOf, type Value } from '../operations/property-access.ts'
import { readTarget, type Target } from '../operations/targets.ts'
import type { Address } from '../properties.ts'

/**
 * What `actuator.property` does. A string to `assign` or `add` is an expression, so text needs quotes inside it.
 * `level` stores true on a positive pulse and false on a negative one.
 */
export type PropertyChange =
  | 'toggle'
  | 'level'
  | { readonly assign: Value }
  | { readonly add: Value }
  | { readonly copy: Address; readonly from: Target }

function checkedValue(scope: SetScope, located: Located, given: Value, adds: boolean): Typed {
  const type = typeof given === 'boolean' ? 'boolean' : Number.isInteger(given) ? 'integer' : 'float'
  if (typeof given !== 'string' && type !== 'boolean') checkNumber(`${scope.place}: the value`, given)
  const value: Typed =
    typeof given === 'string' ? checkExpression(scope, given) : { kind: 'constant', type, value: given }
  if (!adds || located.type === 'string' || (located.type !== 'boolean' && ['integer', 'float'].includes(value.type)))
    return value
  throw new MurmuraError(`${scope.place}: a ${value.type} cannot be added to the ${located.type} ${located.name}.`)
}

function assigner(site: BrickSite, access: PropertyAccess, value: Typed, adds: boolean): ActuatorHooks<undefined> {
  const { data, table } = access
  if (
    value.kind === 'constant' &&
    typeof value.value === 'number' &&
    (access.type === 'float' || access.type === value.type)
  ) {
    const amount = value.value
    return {
      runBlock(first, block) {
        for (let rest = block & table.bits[first >>> 5]; rest !== 0; rest &= rest - 1) {
          const entity = lowestId(first >>> 5, rest)
          data[entity] = adds ? data[entity] + amount : amount
        }
      },
    }
  }
  const evaluate = compile(site.world, value)
  return {
    run(entity) {
      if (!access.has(entity)) return
      try {
        const result = evaluate(entity)
        if (!adds) access.set(entity, result, value.type)
        else
          access.set(
            entity,
            access.type === 'string' ? access.text(entity) + textOf(result, value.type) : data[entity] + Number(result),
          )
      } catch (error) {
        site.fail(entity, error)
      }
    },
  }
}

/** Changes a property of the owner, once for each positive pulse. */
export function property(address: Address, change: PropertyChange): Actuator<never, undefined> {
  const given: { assign?: Value; add?: Value; copy?: Address; from?: Target } = typeof change === 'string' ? {} : change
  const place = 'actuator.property'
  checkOptions(place, given, ['assign', 'add', 'copy', 'from'])
  const located = locate(place, address)
  if (typeof change === 'string') checkChoice(`${place}: the change`, change, ['toggle', 'level'])
  else if (Object.keys(given).filter((key) => key !== 'from').length !== 1)
    throw new MurmuraError(`actuator.property on ${located.name} needs exactly one of: assign, add, copy.`)
  const source = given.copy && locate(`${place}: "copy"`, given.copy)
  if (source) readTarget(`${place}: "from"`, given.from as Target)
  const value = given.assign ?? given.add
  const adds = given.add !== undefined
  return customActuator({
    type: 'Property',
    detail: `${located.name} ${detailOf(given) || change}`,
    properties: [located.component],
    targets: source && [given.from as Target],
    check: (scope) => value === undefined || checkedValue(scope, located, value, adds),
    setup(site): ActuatorHooks<undefined> {
      const access = new PropertyAccess(site.world, located)
      const store = (entity: Entity, truth: boolean): unknown => access.has(entity) && access.set(entity, truth)
      if (value !== undefined) return assigner(site, access, checkedValue(site, located, value, adds), adds)
      if (change === 'toggle') return { run: (entity) => store(entity, access.number(entity) === 0) }
      if (source === undefined) return { run: (entity) => store(entity, true), stop: (entity) => store(entity, false) }
      const [from, find] = [new PropertyAccess(site.world, source), site.finder(given.from as Target)]
      return {
        run(entity) {
          const other = find(entity)
          if (from.has(other) && access.has(entity)) access.set(entity, from.get(other), from.type)
        },
      }
    },
  })
}

/** Options of `actuator.random`. Give one distribution. */
export interface RandomOptions {
  /** Picks a stream under the world's seed. */
  readonly seed?: number
  readonly constant?: number | boolean
  /** True with this probability. */
  readonly chance?: number
  /** Evenly between two numbers. An integer property gets whole numbers, both ends included. */
  readonly uniform?: readonly [min: number, max: number]
  readonly normal?: readonly [mean: number, deviation: number]
  /** Poisson, with this mean. */
  readonly poisson?: number
  /** Negative exponential, with this mean. */
  readonly exponential?: number
}

const DISTRIBUTIONS = ['constant', 'chance', 'uniform', 'normal', 'poisson', 'exponential'] as const

function drawer(options: RandomOptions, whole: boolean): (stream: Random) => number | boolean {
  const given = DISTRIBUTIONS.filter((name) => options[name] !== undefined)
  if (given.length !== 1) throw new MurmuraError(`actuator.random needs exactly one of: ${DISTRIBUTIONS.join(', ')}.`)
  const [name] = given
  const place = `actuator.random: "${name}"`
  if (name === 'uniform' || name === 'normal') {
    const integer = whole && name === 'uniform'
    const first = checkNumber(`${place}: the first number`, options[name]?.[0], { integer })
    const second = checkNumber(`${place}: the second number`, options[name]?.[1], {
      integer,
      min: name === 'uniform' ? first : 0,
    })
    return (stream) => stream[name === 'normal' ? name : integer ? 'int' : 'range'](first, second)
  }
  if (name === 'constant') {
    const constant = typeof options.constant === 'boolean' ? options.constant : checkNumber(place, options.constant)
    return () => constant
  }
  const amount = checkNumber(place, options[name], { min: 0, max: name === 'chance' ? 1 : 1e6 })
  if (name === 'chance') return (stream) => stream.chance(amount)
  if (name === 'exponential') return (stream) => -amount * math.log(1 - stream.next())
  return (stream) => {
    let arrivals = -1
    for (let time = 0; time <= amount; arrivals++) time -= math.log(1 - stream.next())
    return arrivals
  }
}

/** Assigns a random draw to a property of the owner. */
export function random(address: Address, options: RandomOptions): Actuator<never, undefined> {
  checkOptions('actuator.random', options, ['seed', ...DISTRIBUTIONS])
  const located = locate('actuator.random', address)
  const draw = drawer(options, located.type === 'integer')
  const seed = options.seed === undefined ? 0 : checkNumber('actuator.random: "seed"', options.seed, { min: 0 })
  return customActuator({
    type: 'Random',
    detail: `${located.name} ${detailOf(options)}`,
    properties: [located.component],
    setup({ world, place }) {
      const [access, stream] = [new PropertyAccess(world, located), world.random(`${place} ${seed}`)]
      return { run: (entity) => access.has(entity) && access.set(entity, draw(stream)) }
    },
  })
}
