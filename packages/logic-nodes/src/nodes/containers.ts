import { nodeType } from '../authoring/node-type.ts'
import { optionalSocket, socket } from '../authoring/sockets.ts'
import { changeable, owned, type SocketValue, sameValue, textOf } from '../values/value.ts'

/** Any two owners may hold the same list or dictionary. */
const CONTAINERS = 'containers'
const READ = { kind: 'parameter', reads: CONTAINERS } as const
const EDIT_DICTIONARY = { kind: 'action', outputs: { out: 'dictionary' }, writes: CONTAINERS } as const
const EDIT_LIST = { kind: 'action', outputs: { out: 'list' }, writes: CONTAINERS } as const

/** A new, empty dictionary each time that `when` is met. */
export const initDictionary = nodeType('initDictionary', {
  kind: 'action',
  outputs: { out: 'dictionary' },
  setup:
    ({ outputs }) =>
    (lane) =>
      outputs.out.set(lane, new Map()),
})

/** A new dictionary with one entry. Keys are converted to text. */
export const initDictionaryFromItem = nodeType('initDictionaryFromItem', {
  kind: 'action',
  inputs: { key: socket('any'), value: socket('any') },
  outputs: { out: 'dictionary' },
  setup:
    ({ inputs: { key, value }, outputs: { out } }) =>
    (lane) =>
      out.set(lane, new Map([[textOf(key.value(lane)), owned(value.value(lane))]])),
})

/** A dictionary's value for a key, or `default`. */
export const getKey = nodeType('getKey', {
  ...READ,
  inputs: { dictionary: socket('dictionary'), key: socket('any'), default: socket('any', null) },
  outputs: { out: 'any' },
  setup:
    ({ inputs, outputs: { out } }) =>
    (lane) => {
      const stored = inputs.dictionary.at(lane).get(textOf(inputs.key.value(lane)))
      out.write(lane, stored === undefined ? inputs.default.value(lane) : stored)
    },
})

/** Sets a key, and passes the dictionary on. */
export const setKey = nodeType('setKey', {
  ...EDIT_DICTIONARY,
  inputs: { dictionary: socket('dictionary'), key: socket('any'), value: socket('any') },
  setup:
    ({ inputs: { dictionary, key, value }, outputs: { out } }) =>
    (lane) =>
      out.set(lane, changeable(dictionary.at(lane)).set(textOf(key.value(lane)), owned(value.value(lane)))),
})

/** Removes a key, and passes the dictionary on. It is done only if the key was there. */
export const removeKey = nodeType('removeKey', {
  ...EDIT_DICTIONARY,
  inputs: { dictionary: socket('dictionary'), key: socket('any') },
  setup:
    ({ inputs: { dictionary, key }, outputs: { out } }) =>
    (lane) => {
      out.set(lane, dictionary.at(lane))
      return changeable(dictionary.at(lane)).delete(textOf(key.value(lane)))
    },
})

/** A list of a dictionary's keys, in the order in which they were added. */
export const getKeys = nodeType('getKeys', {
  ...READ,
  inputs: { dictionary: socket('dictionary') },
  outputs: { out: 'list' },
  setup:
    ({ inputs, outputs }) =>
    (lane) =>
      outputs.out.set(lane, [...inputs.dictionary.at(lane).keys()]),
})

/** A new list each time that `when` is met: a copy of `items`, empty by default. */
export const initList = nodeType('initList', {
  kind: 'action',
  inputs: { items: socket('list', []) },
  outputs: { out: 'list' },
  reads: CONTAINERS,
  setup:
    ({ inputs, outputs }) =>
    (lane) =>
      outputs.out.set(lane, inputs.items.at(lane).map(owned)),
})

const ITEM = { ...optionalSocket('any'), optional: false }

/** A new list, in every evaluation, of those of up to six items that are given. */
export const listFromItems = nodeType('listFromItems', {
  kind: 'parameter',
  inputs: { a: ITEM, b: ITEM, c: ITEM, d: ITEM, e: ITEM, f: ITEM },
  outputs: { out: 'list' },
  setup({ inputs, outputs: { out }, isGiven }) {
    const given = (['a', 'b', 'c', 'd', 'e', 'f'] as const).filter(isGiven).map((name) => inputs[name])
    return (lane) =>
      out.set(
        lane,
        given.map((wire) => owned(wire.value(lane))),
      )
  },
})

/** The place of an index in a list, where a negative one counts from the end, or -1. */
function placeIn(list: readonly SocketValue[], index: number): number {
  const place = index < 0 ? list.length + index : index
  return Number.isInteger(place) && place >= 0 && place < list.length ? place : -1
}

/** A list's item, or null. A negative index counts from the end. */
export const getItem = nodeType('getItem', {
  ...READ,
  inputs: { list: socket('list'), index: socket('number') },
  outputs: { out: 'any' },
  setup:
    ({ inputs: { list, index }, outputs: { out } }) =>
    (lane) =>
      out.write(lane, list.at(lane)[placeIn(list.at(lane), index.at(lane))] ?? null),
})

/** How many items a list has. */
export const listLength = nodeType('listLength', {
  ...READ,
  inputs: { list: socket('list') },
  outputs: { out: 'number' },
  setup:
    ({ inputs, outputs }) =>
    (lane) =>
      outputs.out.set(lane, inputs.list.at(lane).length),
})

/** Replaces an item, if there is one at the index, and passes the list on. */
export const setItem = nodeType('setItem', {
  ...EDIT_LIST,
  inputs: { list: socket('list'), index: socket('number'), value: socket('any') },
  setup:
    ({ inputs: { list, index, value }, outputs: { out } }) =>
    (lane) => {
      const items = changeable(list.at(lane))
      const place = placeIn(items, index.at(lane))
      if (place >= 0) items[place] = owned(value.value(lane))
      out.set(lane, items)
      return place >= 0
    },
})

/** Adds an item at the end, and passes the list on. */
export const appendItem = nodeType('appendItem', {
  ...EDIT_LIST,
  inputs: { list: socket('list'), value: socket('any') },
  setup:
    ({ inputs: { list, value }, outputs: { out } }) =>
    (lane) => {
      changeable(list.at(lane)).push(owned(value.value(lane)))
      out.set(lane, list.at(lane))
    },
})

/** Removes the item at `index`, or without one, the first that equals `value`. It passes the list on. */
export const removeItem = nodeType('removeItem', {
  ...EDIT_LIST,
  inputs: { list: socket('list'), index: optionalSocket('number'), value: socket('any', null) },
  setup({ inputs: { list, index, value }, outputs: { out }, isGiven }) {
    const find = (items: SocketValue[], lane: number): number => {
      if (isGiven('index')) return index.has(lane) ? placeIn(items, index.at(lane)) : -1
      const wanted = value.value(lane)
      return items.findIndex((item) => sameValue(item, wanted))
    }
    return (lane) => {
      const items = changeable(list.at(lane))
      const place = find(items, lane)
      if (place >= 0) items.splice(place, 1)
      out.set(lane, items)
      return place >= 0
    }
  },
})

/** Evaluates all that is linked to it once for each item that the list has when it begins. `out` is true in each round. */
export const loop = nodeType('loop', {
  kind: 'condition',
  inputs: { when: socket('boolean', true), list: socket('list') },
  outputs: { out: 'boolean', item: 'any', index: 'number' },
  reads: CONTAINERS,
  repeats: true,
  setup({ inputs: { when, list }, outputs, round }) {
    const items: SocketValue[] = []
    return (lane) => {
      if (round() === 0) {
        items.length = 0
        if (when.at(lane)) for (const item of list.at(lane)) items.push(item)
      }
      outputs.out.set(lane, round() < items.length)
      if (round() >= items.length) return
      outputs.item.write(lane, items[round()])
      outputs.index.set(lane, round())
    }
  },
})
