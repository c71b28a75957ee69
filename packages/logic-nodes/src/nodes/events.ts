import { bool, type Entity } from '@murmura/ecs-core'
import { Message } from '@murmura/logic-bricks'
import { nodeType } from '../authoring/node-type.ts'
import { optionalSocket, socket } from '../authoring/sockets.ts'
import { Values } from '../values/store.ts'
import { owned, type SocketValue, sameValue } from '../values/value.ts'

/** True on an owner's first evaluation only. */
export const onInit = nodeType('onInit', {
  kind: 'condition',
  setup:
    ({ outputs, age }) =>
    (lane, owner) =>
      outputs.out.set(lane, age(owner) === 0),
})

/** Always true. */
export const onUpdate = nodeType('onUpdate', {
  kind: 'condition',
  setup: ({ outputs: { out } }) => ({
    all: (lanes, count) => out.fill(true, lanes[0], lanes[count - 1] + 1),
  }),
})

/** What `when` was in the previous evaluation. */
export const onNextTick = nodeType('onNextTick', {
  kind: 'condition',
  inputs: { when: socket('boolean') },
  memory: { was: bool() },
  setup:
    ({ inputs: { when }, outputs: { out }, memory: { was } }) =>
    (lane, owner) => {
      out.set(lane, was[owner] === 1)
      was[owner] = when.values[lane]
    },
})

/** True the first time that `when` is met. With `repeat`, again each time that it has lapsed. */
export const once = nodeType('once', {
  kind: 'condition',
  inputs: { when: socket('boolean'), repeat: socket('boolean', false) },
  memory: { spent: bool() },
  setup: ({ inputs: { when, repeat }, outputs: { out }, memory: { spent }, owners }) => ({
    all(lanes, count): void {
      const [met, rearms, fired] = [when.values, repeat.values, out.values]
      for (let index = 0; index < count; index++) {
        const lane = lanes[index]
        const was = spent[owners[lane]]
        fired[lane] = met[lane] & ~was
        spent[owners[lane]] = met[lane] | (was & ~rearms[lane])
      }
    },
  }),
})

/** True when `value` differs from the previous evaluation's and equals `target`. The first evaluation only records. */
export const onValueChangedTo = nodeType('onValueChangedTo', {
  kind: 'condition',
  inputs: { value: socket('any'), target: socket('any') },
  slots: ['previous'],
  setup:
    ({ inputs, outputs, slots: { previous } }) =>
    (lane, owner) => {
      const before = previous.get(owner)
      const now = inputs.value.value(lane)
      outputs.out.set(
        lane,
        before !== undefined && !sameValue(before, now) && sameValue(now, inputs.target.value(lane)),
      )
      previous.set(owner, now)
    },
})

/** True when `value` differs from the previous evaluation's. The first evaluation only records. */
export const onValueChanged = nodeType('onValueChanged', {
  kind: 'condition',
  inputs: { value: socket('any') },
  outputs: { out: 'boolean', old: 'any', new: 'any' },
  slots: ['previous'],
  refine: ({ value }) => ({ old: value, new: value }),
  setup:
    ({ inputs, outputs, slots: { previous } }) =>
    (lane, owner) => {
      const before = previous.get(owner)
      const now = inputs.value.value(lane)
      outputs.out.set(lane, before !== undefined && !sameValue(before, now))
      if (before !== undefined) outputs.old.write(lane, before)
      outputs.new.write(lane, now)
      previous.set(owner, now)
    },
})

/** The key of an event: a ref, or 0 for everybody, and its subject. */
const keyFor = (ref: number, subject: string): string => `${ref} ${subject}`

/** Sends an event that is received throughout the next tick. A later one with the same subject and target replaces it. */
export const sendEvent = nodeType('sendEvent', {
  kind: 'action',
  inputs: {
    subject: socket('text'),
    content: socket('any', null),
    messenger: optionalSocket('object'),
    target: optionalSocket('object'),
  },
  setup({ world, inputs: { subject, content, messenger, target }, isGiven }) {
    const { sent } = world.use(Values)
    const isAddressed = isGiven('target')
    return (lane, owner) => {
      if (isAddressed && !target.has(lane)) return false
      const from = messenger.value(lane) ?? { ref: world.ref(owner) }
      return sent.set(keyFor(isAddressed ? world.ref(target.at(lane)) : 0, subject.at(lane)), [
        owned(content.value(lane)),
        from,
      ])
    }
  },
})

/** True while an event of the last tick has this subject, and was sent to the owner or to everybody. */
export const receiveEvent = nodeType('receiveEvent', {
  kind: 'condition',
  inputs: { subject: socket('text') },
  outputs: { out: 'boolean', content: 'any', messenger: 'object' },
  setup({ world, inputs, outputs }) {
    const { delivered } = world.use(Values)
    const find = (subject: string, owner: Entity): SocketValue | undefined =>
      delivered.get(keyFor(world.ref(owner), subject)) ?? delivered.get(keyFor(0, subject))
    return (lane, owner) => {
      const event = delivered.size === 0 ? undefined : find(inputs.subject.at(lane), owner)
      outputs.out.set(lane, Array.isArray(event))
      if (!Array.isArray(event)) return
      outputs.content.write(lane, event[0] ?? null)
      outputs.messenger.write(lane, event[1] ?? null)
    }
  },
})

/** Sends a message to the bricks' Message sensors. `to` is a name; without one, everybody gets it. */
export const sendMessage = nodeType('sendMessage', {
  kind: 'action',
  inputs: { subject: socket('text'), body: socket('text', ''), to: socket('text', '') },
  setup({ world, inputs: { subject, body, to } }) {
    const messages = world.events(Message)
    return (lane, owner) =>
      messages.emit({ subject: subject.at(lane), body: body.at(lane), to: to.at(lane), from: owner })
  },
})
