import { named, Position } from '@murmura/ecs-core'
import { Message } from '@murmura/logic-bricks'
import { graph, nodes } from '@murmura/logic-nodes'
import { describe, expect, test } from 'vitest'
import { beats, rig, script, valuesOf, WAITING } from './rig.ts'

// A tick is a tenth of a second.
test.each<[string, () => any, string]>([
  ['onInit', () => nodes.onInit(), 'x---'],
  ['onUpdate', () => nodes.onUpdate(), 'xxxx'],
  ['onNextTick', () => nodes.onNextTick({ when: beats('x-xx-') }), '-x-xx-'],
  ['once', () => nodes.once({ when: beats('-xx-x') }), '-x---'],
  ['once, repeating', () => nodes.once({ when: beats('-xx-x'), repeat: true }), '-x--x'],
  ['onValueChangedTo', () => nodes.onValueChangedTo({ value: script(2, 2, 1, 2, 2, 'a'), target: 2 }), '---x--'],
  ['onValueChangedTo, waiting', () => nodes.onValueChangedTo({ value: script(1, WAITING, 2), target: 2 }), '-?x-'],
  ['timer', () => nodes.timer({ when: beats('-xx-'), seconds: 0.2 }), 'x---xx'],
  ['delay', () => nodes.delay({ when: beats('xx-x-'), seconds: 0.2 }), '--xx-x-'],
  ['delay, one in a tick', () => nodes.delay({ when: beats('xx-'), seconds: script(0.3, 0.2) }), '---xx-'],
  ['pulsify', () => nodes.pulsify({ when: beats('xxxx---x'), gap: 0.3 }), 'x--x---x-'],
  ['barrier', () => nodes.barrier({ when: beats('xx-xxxx-'), seconds: 0.2 }), '-----xx-'],
  ['not', () => nodes.not({ value: script(true, false, WAITING, null, 0, '', 3) }), '-x?xxx-'],
  ['not, of an idle action', () => nodes.not({ value: nodes.initList({ when: beats('-x-') }).done }), 'x-x'],
  ['and', () => nodes.and({ a: beats('--xx'), b: beats('-x-x') }), '---x'],
  ['or', () => nodes.or({ a: beats('--xx'), b: script(WAITING, 1, 0, 1) }), '-xxx'],
  ['andNot', () => nodes.andNot({ a: beats('--xx'), b: beats('-x-x') }), '--x-'],
  ['orNot', () => nodes.orNot({ a: beats('--xx'), b: beats('-x-x') }), 'x-xx'],
  ['xor', () => nodes.xor({ a: beats('--xx'), b: beats('-x-x') }), '-xx-'],
  ['allOf', () => nodes.allOf({ a: beats('x-xx'), b: beats('xx-x'), f: beats('xxx-') }), 'x---'],
  ['anyOf', () => nodes.anyOf({ a: beats('-x--'), b: beats('--x-'), f: beats('---x') }), '-xxx'],
  ['compare, texts', () => nodes.compare({ a: script('a', 'b', 'c', 1), operator: '>=', b: 'b' }), '-xx-'],
  ['compare, vectors', () => nodes.compare({ a: script({ x: 1, y: 0, z: 0 }, 1, WAITING), b: { x: 1 } }), 'x-?'],
  ['isNull', () => nodes.isNull({ value: script(null, 0, WAITING) }), 'x-?'],
  ['notNull', () => nodes.notNull({ value: script(null, 0, WAITING) }), '-x?'],
  ['branch', () => nodes.branch({ when: beats('x-') }), 'x-'],
  ['branch, otherwise', () => nodes.branch({ when: beats('x-') }).otherwise, '-x'],
  ['withinRange', () => nodes.withinRange({ value: script(1, 2, 3), min: 1, max: 3 }), '-x-'],
])('%s', async (_, build, expected) => {
  expect((await rig(build)).picture(expected.length)).toBe(expected)
})

test('onValueChanged gives the old and the new value', async () => {
  const { step } = await rig(() => {
    const changed = nodes.onValueChanged({ value: script('a', 'a', 'b') })
    return [changed, changed.old, changed.new]
  })
  expect([step(), step(), step()]).toEqual([
    [false, WAITING, 'a'],
    [false, 'a', 'a'],
    [true, 'a', 'b'],
  ])
})

test('valueSwitch waits only for the side that it gives', async () => {
  const { step } = await rig(() => nodes.valueSwitch({ when: beats('x-'), a: 'yes', b: script(WAITING) }))
  expect([step(), step()]).toEqual([['yes'], [WAITING]])
})

describe('time', () => {
  test("timeData has the graph's clock and the world's", async () => {
    const { step } = await rig(() => {
      const time = nodes.timeData()
      return [time, time.dt, time.tickRate, time.worldTime]
    })
    expect(step()).toEqual([0, 0.1, 10, 0.1])
    expect(step(2)[0]).toBeCloseTo(0.2)
  })

  test('setTimeScale paces the host, and getTimeScale reads it back', async () => {
    const { world, step } = await rig(() => [nodes.getTimeScale(), nodes.setTimeScale({ scale: 0.5 })])
    expect([step()[0], step()[0], world.timeScale]).toEqual([1, 0.5, 0.5])
  })

  test('tween goes forth, holds and returns', async () => {
    const { logs, step } = await rig(() => {
      const tween = nodes.tween({
        when: beats('x-xx-'),
        back: beats('----x'),
        from: 10,
        to: 18,
        seconds: 0.2,
        easing: 'quadIn',
      })
      return [tween, tween.reached]
    })
    step(6)
    expect(logs).toEqual([
      [12, 12, 18, 18, 12, 10],
      [false, false, true, true, false, false],
    ])
  })
})

describe('events', () => {
  test('an event is received on the next tick, and a later one replaces it', async () => {
    const { world, owner, step } = await rig(() => {
      nodes.sendEvent({ when: nodes.onInit(), subject: 'ping', content: 1 })
      nodes.sendEvent({ when: nodes.onInit(), subject: 'ping', content: 2 })
      const ping = nodes.receiveEvent({ subject: 'ping' })
      return [ping, ping.content, ping.messenger]
    })
    expect([step()[0], step(), step()[0]]).toEqual([false, [true, 2, { ref: world.ref(owner) }], false])
  })

  test('only its target receives an addressed event', async () => {
    const Listen = graph('Listen', (owner) =>
      nodes.applyMovement({ when: nodes.receiveEvent({ subject: 'go' }), object: owner, vector: { x: 1 } }),
    )
    const { world, step, position } = await rig(() => {
      nodes.sendEvent({ when: nodes.onInit(), subject: 'go', target: 'b' })
      return nodes.sendEvent({ subject: 'go', target: 'nobody' })
    })
    const [a, b] = ['a', 'b'].map((name) => world.spawn(named(name), Position, Listen))
    expect(step(3)).toEqual([false])
    expect([position(a).x, position(b).x]).toEqual([0, 1])
  })

  test('sendMessage reaches the bricks', async () => {
    const { world, owner, step } = await rig(() => nodes.sendMessage({ subject: 'hello', body: 'there', to: 'door' }))
    step()
    expect(world.events(Message).read()).toEqual([{ subject: 'hello', body: 'there', to: 'door', from: owner }])
  })
})

test('an unlinked condition acts on every tick', async () => {
  expect(await valuesOf(() => nodes.initList().done)).toEqual([true])
})
