import { tag } from '@murmura/ecs-core'
import { expect, test } from 'vitest'
import { machine, stateSet, toMermaid } from '../src/index.ts'
import { drive } from './support.ts'

const lines = (definition: Parameters<typeof toMermaid>[0]) => toMermaid(definition).trimEnd().split('\n')

test('a diagram shows nesting, regions, history, final states and any-state transitions', () => {
  const isLoud = () => true
  const Player = machine('Player', {
    events: ['power', 'unplug'],
    any: { on: { unplug: 'Off' } },
    states: {
      Off: { on: { power: 'Last' } },
      On: {
        type: 'parallel',
        states: {
          Deck: {
            initial: 'Play',
            states: {
              Over: { type: 'final' },
              Play: { maxActive: 2, timeout: 'Over' },
              Last: { type: 'history', deep: true, default: 'Play' },
            },
          },
          Lamp: { states: { Dim: { when: { target: 'Lit', guard: isLoud } }, Lit: { holds: [tag('Glow')] } } },
        },
      },
    },
  })
  expect(lines(Player)).toMatchInlineSnapshot(`
    [
      "stateDiagram-v2",
      "  state "Off" as s1",
      "  state "On" as s2 {",
      "    state "Deck" as s3 {",
      "      state "Over" as s4",
      "      s4 --> [*]",
      "      state "Play, max 2 s" as s5",
      "      state "Last, deep history" as s6",
      "      [*] --> s5",
      "    }",
      "    --",
      "    state "Lamp" as s7 {",
      "      state "Dim" as s8",
      "      state "Lit, holds Glow" as s9",
      "      [*] --> s8",
      "    }",
      "  }",
      "  state "any state" as any0",
      "  [*] --> s1",
      "  s6 --> s5 : default",
      "  any0 --> s1 : unplug",
      "  s1 --> s6 : power",
      "  s5 --> s4 : timeout",
      "  s8 --> s9 : when if isLoud",
    ]
  `)
})

test('a diagram puts the regions of a parallel root in one state, and marks stack operations', () => {
  const Screens = machine('Screens', {
    type: 'parallel',
    events: ['open', 'back'],
    states: {
      Menus: { stack: 2, states: { Game: { on: { open: { push: 'Map' } } }, Map: { on: { back: { pop: true } } } } },
      Music: {},
    },
  })
  expect(lines(Screens)).toMatchInlineSnapshot(`
    [
      "stateDiagram-v2",
      "  state "Screens" as s0 {",
      "    state "Menus, stack of 2" as s1 {",
      "      state "Game" as s2",
      "      state "Map" as s3",
      "      [*] --> s2",
      "    }",
      "    --",
      "    state "Music" as s4",
      "  }",
      "  s2 --> s3 : open #40;push#41;",
      "  s3 --> [*] : back #40;pop#41;",
    ]
  `)
})

test('a diagram of a state set shows exclusions and fallbacks', () => {
  const Ailments = stateSet('Ailments', { states: { Hot: { fallback: 'Dry' }, Wet: { excludes: ['Hot'] }, Dry: {} } })
  expect(lines(Ailments)).toEqual([
    'flowchart LR',
    '  s1("Hot")',
    '  s1 x--x s2',
    '  s1 -. fallback .-> s3',
    '  s2("Wet")',
    '  s3("Dry")',
  ])
})

test('the inspector is shown active and paused states, ages, and the newest transition first', async () => {
  const { world, chart, e, tick } = await drive('enum', {
    stack: 2,
    events: ['go'],
    states: { A: { on: { go: 'B' } }, B: { on: { go: { push: 'C' } } }, C: { states: { c: {} } } },
  })
  tick('go')
  tick('go')
  tick()
  expect(chart.options.describe?.(world, e)).toEqual({
    label: 'Test',
    state: 'active',
    children: [
      { label: 'A', children: [] },
      { label: 'B', detail: 'paused', children: [] },
      {
        label: 'C',
        state: 'active',
        detail: '0.20 s',
        children: [{ label: 'c', state: 'active', detail: '0.20 s', children: [] }],
      },
      {
        label: 'Recent transitions',
        children: [
          { label: 'B → C', detail: 'go (push), tick 1' },
          { label: 'A → B', detail: 'go, tick 0' },
        ],
      },
    ],
  })
})
