import { describe, expect, test } from 'vitest'
import { drive, STORAGES } from './support.ts'

describe.each(STORAGES)('%s storage', (storage) => {
  test('the character', async () => {
    let speed = 0
    const { tick, start } = await drive(storage, {
      events: ['jump', 'leftGround', 'apex', 'landed', 'attack', 'defendDown', 'defendUp', 'hpZero'],
      any: { on: { hpZero: { target: 'Die', force: true } } },
      states: {
        Alive: {
          type: 'parallel',
          states: {
            Move: {
              states: {
                Ground: {
                  on: { jump: 'Jump', leftGround: 'Fall' },
                  states: {
                    Idle: { when: { target: 'Walk', guard: () => speed > 0 } },
                    Walk: {
                      when: [
                        { target: 'Run', guard: () => speed > 3 },
                        { target: 'Idle', guard: () => speed === 0 },
                      ],
                    },
                    Run: { when: { target: 'Walk', guard: () => speed <= 3 } },
                  },
                },
                Jump: { on: { apex: 'Fall', landed: 'Idle' } },
                Fall: { on: { landed: 'Idle' } },
              },
            },
            Action: {
              states: {
                None: { on: { attack: 'Attack', defendDown: 'Defend' } },
                Attack: {
                  minActive: 0.2,
                  maxActive: 0.5,
                  timeout: 'None',
                  on: { attack: { target: 'Attack', reenter: true }, defendDown: 'Defend' },
                },
                Defend: { on: { attack: 'Attack', defendUp: 'None' } },
              },
            },
          },
        },
        Die: {},
      },
    })
    expect([start, tick()]).toEqual(['+Alive +Move +Ground +Idle +Action +None', ''])
    const script = [
      ['', '-Idle +Walk'],
      ['', '-Walk +Run'],
      ['attack', '-None +Attack'],
      ['attack', ''],
      ['attack', '-Attack +Attack'],
      ['jump leftGround', '-Run -Ground +Jump'],
      ['defendDown', '-Attack +Defend'],
      ['apex jump', '-Jump +Fall'],
      ['attack', '-Defend +Attack'],
      ['landed', '-Fall +Ground +Idle'],
      ['', ''],
      ['', ''],
      ['', ''],
      ['', '-Attack +None'],
      ['attack', '-None +Attack'],
      ['hpZero', '-Attack -Action -Idle -Ground -Move -Alive +Die'],
      ['attack hpZero', ''],
    ]
    script.forEach(([events, trace], index) => {
      speed = index < 9 ? 5 : 0
      expect(tick(...events.split(' ').filter(Boolean)), `tick ${index + 1}`).toBe(trace)
    })
  })

  test.each([
    [[0], '0 -Rest +Swing1; 6 -Swing1 +Rest', 1, 1],
    [[0, 1], '0 -Rest +Swing1; 6 -Swing1 +Rest', 1, 1],
    [[0, 2, 3], '0 -Rest +Swing1; 4 -Swing1 +Swing2; 10 -Swing2 +Rest', 2, 1],
    [[0, 3, 9, 12], '0 -Rest +Swing1; 4 -Swing1 +Swing2; 9 -Swing2 +Swing3; 15 -Swing3 +Rest', 5, 1],
    [[0, 7], '0 -Rest +Swing1; 6 -Swing1 +Rest; 7 -Rest +Swing1; 13 -Swing1 +Rest', 2, 2],
  ])('the combo, pressed at %j', async (presses, trace, damage, signals) => {
    const seen = { damage: 0, signals: 0 }
    const swing = (hurt: number, target?: string) => ({
      minActive: 0.4,
      maxActive: 0.6,
      timeout: { target: 'Rest', action: () => seen.signals++ },
      onEnter: () => {
        seen.damage += hurt
      },
      on: { press: target ? { target, buffer: 0.2 } : [] },
    })
    const { tick } = await drive(storage, {
      events: ['press'],
      states: {
        Rest: { on: { press: 'Swing1' } },
        Swing1: swing(1, 'Swing2'),
        Swing2: swing(1, 'Swing3'),
        Swing3: swing(3),
      },
    })
    const traces = Array.from({ length: 25 }, (_, now) => (presses.includes(now) ? tick('press') : tick()))
    expect(traces.flatMap((each, now) => (each ? `${now} ${each}` : [])).join('; ')).toBe(trace)
    expect(seen).toEqual({ damage, signals })
  })

  test('an event raised on entry is handled after it, every time', async () => {
    const { tick, world, chart } = await drive(storage, {
      events: ['jump', 'land'],
      states: {
        Ground: { on: { jump: 'Air' } },
        Air: { onEnter: (_e, _w, { raise }) => raise('land'), on: { land: 'Ground' } },
      },
    })
    expect([tick('jump'), tick('jump')]).toEqual(Array(2).fill('-Ground +Air -Air +Ground'))
    if (storage === 'enum') return
    const heard: string[] = []
    for (const name of ['Ground', 'Air']) world.onAdd(chart.states[name], () => heard.push(name))
    tick('jump')
    expect(heard).toEqual(['Air', 'Ground'])
  })

  test.each([
    ['a', { target: 'b' }, '-a t +b'],
    ['a', { target: 'd' }, '-a -P t +Q +d'],
    ['a', {}, 't'],
    ['a', { target: 'a' }, 't'],
    ['a', { target: 'a', reenter: true }, '-a t +a'],
    ['P', { target: 'b' }, '-a t +b'],
    ['P', { target: 'b', reenter: true }, '-a -P t +P +b'],
    ['P', { target: 'P' }, '-a t +a'],
    ['a', { target: 'P' }, '-a -P t +P +a'],
  ])('a transition on %s with %j gives %s', async (source, options, trace) => {
    const on = (name: string) => (name === source ? { go: { ...options, action: () => log.push('t') } } : {})
    const { tick, log } = (await drive(storage, {
      events: ['go'],
      states: { P: { on: on('P'), states: { a: { on: on('a') }, b: {} } }, Q: { states: { c: {}, d: {} } } },
    })) as Awaited<ReturnType<typeof drive>>
    expect(tick('go')).toBe(trace)
  })

  test('re-entering one region restarts its siblings', async () => {
    const X = { on: { again: { target: 'X', reenter: true } }, states: { x1: {} } }
    const Y = { states: { y1: { on: { go: 'y2' } }, y2: {} } }
    const { tick } = await drive(storage, {
      events: ['go', 'again'],
      states: { R: { type: 'parallel', states: { X, Y } } },
    })
    expect([tick('go'), tick('again')]).toEqual(['-y1 +y2', '-y2 -Y -x1 -X +X +x1 +Y +y1'])
  })

  test('the late event and the buffered press of an interrupted state do not end its successor', async () => {
    const { tick } = await drive(storage, {
      events: ['hit', 'press', 'swung'],
      states: {
        Swing: {
          minActive: 0.3,
          on: { swung: 'Idle', press: { target: 'Idle', buffer: 1 }, hit: { target: 'Stagger', force: true } },
        },
        Stagger: { maxActive: 0.3, timeout: 'Idle', on: { press: 'Swing' } },
        Idle: {},
      },
    })
    expect([tick('press', 'hit'), tick('swung'), tick(), tick()]).toEqual(['-Swing +Stagger', '', '', '-Stagger +Idle'])
  })

  test('a reset exits the whole stack from the top down, and a replacement only the top', async () => {
    const { tick, handle, e, log } = (await drive(storage, {
      stack: 3,
      events: ['push', 'swap', 'quit'],
      on: { swap: 'D', quit: { reset: 'D', action: () => log.push('t') } },
      states: {
        A: { on: { push: { push: 'B' } } },
        B: { on: { push: { push: 'C' } }, states: { b: {} } },
        C: {},
        D: { minActive: 0.2 },
      },
    })) as Awaited<ReturnType<typeof drive>>
    tick('push', 'push')
    expect([tick('swap'), handle.stack(e), tick('quit')]).toEqual(['-C +D', ['D', 'B', 'A'], ''])
    expect([tick('quit'), handle.stack(e)]).toEqual(['-D -b -B -A t +D', ['D']])
  })

  test('an any-state transition is off while its target is active', async () => {
    const { tick, handle, e } = await drive(storage, { any: { when: 'Stun' }, states: { Idle: {}, Stun: {} } })
    expect([tick(), tick(), tick(), handle.age(e, 'Stun')]).toEqual(['-Idle +Stun', '', '', 0.3])
  })

  test('a state that an event has ended gets no update, and its timer dies with it', async () => {
    let updates = 0
    const { tick } = await drive(storage, {
      events: ['stop'],
      states: {
        Move: { maxActive: 0.2, timeout: 'Late', onUpdate: () => updates++, on: { stop: 'Idle' } },
        Idle: {},
        Late: {},
      },
    })
    expect([tick(), tick('stop'), tick(), tick(), updates]).toEqual(['', '-Move +Idle', '', '', 1])
  })

  test('a transition that waited for minActive does not fire once its guard is false', async () => {
    let wanted = true
    const { tick } = await drive(storage, {
      states: { A: { minActive: 0.2, when: { target: 'B', guard: () => wanted } }, B: {} },
    })
    expect(tick()).toBe('')
    wanted = false
    expect(tick() + tick() + tick()).toBe('')
  })

  test("a young child holds back its parent's transition, unless that is forced", async () => {
    const { tick } = await drive(storage, {
      events: ['rest', 'stun'],
      states: {
        Movement: { on: { rest: 'Idle', stun: { target: 'Idle', force: true } }, states: { Dodge: { minActive: 1 } } },
        Idle: {},
      },
    })
    expect([tick('rest'), tick('stun')]).toEqual(['', '-Dodge -Movement +Idle'])
  })

  test.each([
    ['x2', 0, '-y1 -x1 +x2 +y2'],
    ['Out', 0, '-y1 -Y -x1 -X -R +Out'],
    ['Out', 1, '-y1 +y2'],
    ['y2', 0, '-y1 -Y -x1 -X +X +x1 +Y +y2'],
  ])('one region goes to %s while the other moves with priority %i', async (target, priority, trace) => {
    const X = { states: { x1: { on: { T: target } }, x2: {} } }
    const Y = { states: { y1: { on: { T: { target: 'y2', priority } } }, y2: {} } }
    const { tick } = await drive(storage, {
      events: ['T'],
      states: { R: { type: 'parallel', states: { X, Y } }, Out: {} },
    })
    expect(tick('T')).toBe(trace)
  })

  test.each(['onEnter', 'onExit', 'onUpdate', 'outside'])('a despawn from %s runs each onExit once', async (hook) => {
    const alive: boolean[] = []
    const own = hook === 'outside' ? {} : { [hook]: () => world.despawn(e) }
    const { tick, world, e, trace } = (await drive(storage, {
      events: ['go'],
      states: {
        P: {
          onExit: (id, w) => alive.push(w.alive(id)),
          states: { a: { on: { go: 'b' } }, b: { ...own, on: { go: 'a' } } },
        },
      },
    })) as Awaited<ReturnType<typeof drive>>
    const before = hook === 'onExit' ? tick('go', 'go', 'go') : tick('go')
    world.despawn(e)
    expect([`${before} ${trace()}`.trim(), alive]).toEqual(['-a +b -b -P', [true]])
  })

  test('a stack pauses and resumes, with frozen ages, and polling moves on from there', async () => {
    let walking = false
    const { tick, handle, e, world, trace } = await drive(storage, {
      stack: 3,
      events: ['jump', 'attack', 'back'],
      on: { jump: { push: 'Jump' }, attack: { push: 'Attack' }, back: { pop: true } },
      states: {
        Idle: { when: { target: 'Walk', guard: () => walking } },
        Walk: {},
        Jump: { states: { Up: {} } },
        Attack: { maxActive: 0.2 },
      },
    })
    expect([tick('back'), tick('jump')]).toEqual(['', 'pause Idle +Jump +Up'])
    expect([tick('attack'), tick('jump')]).toEqual(['pause Up pause Jump +Attack', ''])
    expect(handle.stack(e)).toEqual(['Attack', 'Jump', 'Idle'])
    expect([tick(), handle.age(e, 'Jump')]).toEqual(['-Attack resume Jump resume Up', 0.2])
    walking = true
    expect([tick('back'), tick('attack')]).toEqual(['-Up -Jump resume Idle -Idle +Walk', 'pause Walk +Attack'])
    world.despawn(e)
    expect(trace()).toBe('-Attack -Walk')
  })

  test('1,000 entities that change state in one tick are each updated once', async () => {
    const updates = new Map<number, number>()
    const count = (e: number) => updates.set(e, (updates.get(e) ?? 0) + 1)
    const { world, chart } = await drive(storage, {
      events: ['go'],
      states: {
        A: { onUpdate: (e, _w, { raise }) => count(e) && raise('go'), on: { go: 'B' } },
        B: { onUpdate: count },
      },
    })
    world.spawnMany(999, chart)
    world.step()
    expect([updates.size, Math.max(...updates.values()), world.query(chart.states.B).count]).toEqual([1000, 1, 1000])
  })
})
