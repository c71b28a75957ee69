import fc from 'fast-check'
import type { Diagram } from 'murmura'
import { parseTreeDiagrams } from 'murmura/behavior-tree'
import { parseGraphDiagram, toJson } from 'murmura/logic-nodes'
import { expect, test } from 'vitest'
import {
  Ailments,
  actor,
  Hunt,
  Lamp,
  Machines,
  Mood,
  newWorld,
  Rise,
  Robot,
  Sentry,
} from './fixtures/library-page/cast.ts'

const turns = fc.array(
  fc.record({ who: fc.integer({ min: 1, max: 40 }), event: fc.constantFrom(...Robot.events), mood: fc.nat(9) }),
  { minLength: 20, maxLength: 60 },
)

test('counts agree with readings, events with states, and one tracer with the tracer of all', async () => {
  const agrees = fc.asyncProperty(turns, async (steps) => {
    const world = await newWorld(64)
    for (let at = 0; at < 40; at++) world.spawn(Robot('Hunting'), Lamp, Sentry, Rise, Ailments, actor('one'))
    const traced = [Robot, Lamp, Ailments, Hunt, Sentry, Rise].map((behaviour) => {
      const probe = behaviour.options.probe!(world)
      const [all, one] = [undefined, steps[0].who].map((only) => {
        const heard: [number, number, string][] = []
        probe.trace({ only, event: (...event) => void heard.push(event), wantsValues: () => false, value() {} })
        return heard
      })
      return { behaviour, probe, all, one, before: probe.census().map((ids) => Array.from(ids)) }
    })
    for (const { who, event, mood } of steps) {
      if (world.alive(who)) {
        world.use(Machines).of(Robot).send(who, event)
        world.use(Machines).of(Lamp).send(who, 'flip')
        world.set(who, Mood, { value: mood })
      }
      world.step(2)
    }
    for (const { behaviour, probe, all, one, before } of traced) {
      const { kind, nodes } = behaviour.options.diagram!()
      const members = [...world.query(behaviour).ids()]
      const readings = members.map((e) => probe.read(e).states)
      expect(one).toEqual(all.filter(([e]) => e === steps[0].who))
      for (const [node, ids] of probe.census().entries()) {
        expect(Array.from(ids)).toEqual(members.filter((_, at) => readings[at][node] === 'active'))
        if (kind === 'tree' || !nodes[node].breaks?.includes('entered')) continue
        const inside = new Set(before[node])
        for (const [e, index, event] of all)
          if (index === node && event !== 'taken') inside[event === 'entered' ? 'add' : 'delete'](e)
        expect(members.filter((e) => inside.has(e))).toEqual(Array.from(ids))
      }
    }
    world.dispose()
  })
  await fc.assert(agrees, { numRuns: 15, seed: 26 })
})

test('a graph file is drawn like the graph that it was written from', () => {
  const shapeOf = ({ nodes, edges }: Diagram) => [
    nodes.map(({ label, detail, inputs }) => [label, detail, inputs]),
    edges,
  ]
  expect(shapeOf(parseGraphDiagram(toJson(Rise)))).toEqual(shapeOf(Rise.options.diagram!()))
})

test('a file that cannot be drawn is refused with its place', () => {
  const endless = '<root>\n<BehaviorTree ID="A"><SubTree ID="A"/></BehaviorTree></root>'
  expect(() => parseTreeDiagrams(endless, { file: 'a.xml' })).toThrow(/a\.xml:2.*calls itself/)
  expect(() => parseGraphDiagram('{ "graph": "G", "nodes": [null] }', { file: 'g.json' })).toThrow(/g\.json.*node 1/)
})
