import { bool, type Entity, type World } from '@murmura/ecs-core'
import { isPlainObject } from '@murmura/ecs-core/base'
import { Sets } from '@murmura/logic-bricks/internal'
import { nodeType } from '../authoring/node-type.ts'
import { socket } from '../authoring/sockets.ts'
import { asVector, type SocketValue } from '../values/value.ts'
import { textSetting } from './settings.ts'

type Runtime = NonNullable<(typeof Sets)['api']>['runtimes'][number]
type Role = 'sensors' | 'actuators'

/** Finds the pass of a named brick, in the first of an object's sets that has one. */
function finderOf<Kind extends Role>(
  world: World,
  role: Kind,
  name: string,
): (id: Entity) => Runtime[Kind][number] | undefined {
  const registry = world.use(Sets)
  const prefix = `${name}: `
  const isNamed = ({ label }: { readonly label: string }): boolean => label.startsWith(prefix)
  return (id) => {
    for (const runtime of registry.runtimes) {
      const index = world.has(id, runtime.set) ? runtime.plan[role].findIndex(isNamed) : -1
      if (index >= 0) return runtime[role][index]
    }
    return undefined
  }
}

/** The keys under which readings hold entities. A bare number, or a list of them, is entities too. */
const ENTITY_KEYS = ['', 'entity', 'from']

/** A brick's reading as a value: records become dictionaries, and entities become objects. */
function asValue(world: World, reading: unknown, key = ''): SocketValue {
  if (Array.isArray(reading)) return reading.map((item) => asValue(world, item, key))
  if (typeof reading === 'number' && ENTITY_KEYS.includes(key))
    return world.alive(reading) ? { ref: world.ref(reading) } : null
  if (typeof reading === 'number' || typeof reading === 'string' || typeof reading === 'boolean') return reading
  if (!isPlainObject(reading)) return null
  return asVector(reading) ?? new Map(Object.entries(reading).map(([name, item]) => [name, asValue(world, item, name)]))
}

/** Whether the sensor of that name in an object's brick sets is positive, and what it found. */
export const getSensor = nodeType('getSensor', {
  kind: 'condition',
  inputs: { object: socket('object') },
  settings: { sensor: textSetting },
  outputs: { out: 'boolean', value: 'any' },
  setup({ world, inputs: { object }, settings, outputs, isLinked }) {
    const find = finderOf(world, 'sensors', settings.sensor)
    const reads = isLinked('value')
    return (lane) => {
      const sensor = find(object.at(lane))
      if (sensor === undefined) return
      outputs.out.set(lane, sensor.positive.has(object.at(lane)))
      if (reads) outputs.value.write(lane, asValue(world, sensor.hooks.read?.(object.at(lane))))
    }
  },
})

/** Keeps the actuator of that name on while `when` is met, and turns it off when that lapses. */
export const runActuator = nodeType('runActuator', {
  kind: 'action',
  inputs: { object: socket('object') },
  settings: { actuator: textSetting },
  memory: { wasMet: bool() },
  setup({ world, inputs: { object }, settings, memory: { wasMet } }) {
    const find = finderOf(world, 'actuators', settings.actuator)
    const pulse = (lane: number, owner: Entity, positive: boolean): boolean => {
      const actuator = object.has(lane) ? find(object.at(lane)) : undefined
      actuator?.pulse(object.at(lane), positive)
      wasMet[owner] = +positive
      return actuator !== undefined
    }
    return {
      each: (lane, owner) => pulse(lane, owner, true),
      idle: (lane, owner) => wasMet[owner] === 1 && pulse(lane, owner, false),
    }
  },
})
