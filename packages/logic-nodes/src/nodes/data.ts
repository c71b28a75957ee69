import type { Entity, World } from '@murmura/ecs-core'
import { MurmuraError, show } from '@murmura/ecs-core/base'
import { nodeType } from '../authoring/node-type.ts'
import { ANYTHING } from '../authoring/plan.ts'
import { type NodeSetting, nameIn, socket } from '../authoring/sockets.ts'
import { Displays } from '../runtime/display.ts'
import { Values } from '../values/store.ts'
import { copyValue, owned, type SocketValue, textOf } from '../values/value.ts'

/** Logs a value. */
export const print = nodeType('print', {
  kind: 'action',
  inputs: { value: socket('any') },
  setup({ world, inputs: { value } }) {
    const display = world.use(Displays)
    return (lane) => void display.print(textOf(value.value(lane)))
  },
})

/** A global, or `default` if there is none. */
export const getGlobal = nodeType('getGlobal', {
  kind: 'parameter',
  inputs: { category: socket('text'), key: socket('text'), default: socket('any', null) },
  outputs: { out: 'any' },
  reads: 'globals',
  setup({ world, inputs, outputs: { out } }) {
    const store = world.use(Values)
    return (lane) => {
      if (inputs.category.at(lane) === '') return
      const stored = store.get(inputs.category.at(lane), inputs.key.at(lane))
      out.write(lane, stored === undefined ? inputs.default.value(lane) : stored)
    }
  },
})

/** Stores a global, which every graph sees at once. See `GraphGlobals` for `persistent`. */
export const setGlobal = nodeType('setGlobal', {
  kind: 'action',
  inputs: { category: socket('text'), key: socket('text'), value: socket('any'), persistent: socket('boolean', false) },
  writes: 'globals',
  setup({ world, inputs: { category, key, value, persistent } }) {
    const store = world.use(Values)
    return (lane) => {
      if (category.at(lane) === '') return false
      if (persistent.at(lane)) store.persistent(category.at(lane)).set(key.at(lane), true)
      return store.category(category.at(lane)).set(key.at(lane), owned(value.value(lane)))
    }
  },
})

/** The function of a `call` node. What it returns must be a value, or nothing. */
type Callback = (argument: SocketValue | undefined, world: World, owner: Entity) => unknown

const namesInFiles = new WeakMap<Callback, string>()

const callbackSetting: NodeSetting<Callback, true> = {
  required: true,
  check(place: string, given: unknown): Callback {
    if (typeof given === 'function') return given as Callback
    throw new MurmuraError(`${place} takes a function, but got ${show(given)}.`)
  },
  write: (callback) => namesInFiles.get(callback) ?? (callback.name || 'callback'),
  read(place, written, lookup): unknown {
    const found = lookup('function', nameIn(place, written)) as Callback
    namesInFiles.set(found, written as string)
    return found
  },
}

/** Calls a function of yours, and gives a copy of what it returns. */
export const call = nodeType('call', {
  kind: 'action',
  inputs: { argument: socket('any', null) },
  settings: { callback: callbackSetting },
  outputs: { out: 'any' },
  writes: ANYTHING,
  setup({ world, inputs: { argument }, settings: { callback }, outputs: { out }, isGiven }) {
    const hasArgument = isGiven('argument')
    return (lane, owner) => {
      const returned = callback(hasArgument ? argument.value(lane) : undefined, world, owner)
      out.write(lane, copyValue('what the callback returned', returned))
    }
  },
})
