import { expect, test } from 'vitest'
import { circlesIn, importsIn } from '../scripts/import-graph.ts'
import { coreProblem, importProblem, textProblem } from '../scripts/import-rules.ts'

test.each([
  ['packages/bullets/src/a.ts', '@murmura/trajectory/internal'],
  ['packages/logic-nodes/src/a.ts', '@murmura/physics'],
  ['packages/render/src/view/a.ts', 'three/addons/controls/OrbitControls.js'],
  ['packages/fsm/src/deep/a.ts', '../b.ts'],
  ['packages/cli/src/a.ts', 'node:fs'],
  ['benchmarks/suites/a.ts', 'koota'],
  ['demos/scenarios/a/index.ts', 'murmura/fsm'],
])('%s may import %s', (file, specifier) => {
  expect(importProblem(file, specifier)).toBeUndefined()
})

test.each([
  ['packages/fsm/src/a.ts', '@murmura/behavior-tree', 'fsm may import ecs-core'],
  ['packages/ecs-core/src/a.ts', '@murmura/formats/files', 'no other package'],
  ['packages/fsm/src/a.ts', '../../physics/src/index.ts', 'must stay'],
  ['packages/fsm/src/a.ts', 'node:fs', 'only cli'],
  ['packages/fsm/src/a.ts', 'three', 'only render'],
  ['packages/fsm/src/a.ts', 'xstate', 'an install would lack it'],
  ['benchmarks/suites/a.ts', '@murmura/ecs-core/internal', 'public entry points'],
  ['conformance/sets/a.ts', '../../packages/fsm/src/index.ts', 'public entry points'],
  ['demos/scenarios/a.ts', 'node:fs', 'browser'],
  ['demos/scenarios/a.ts', '../gallery/a.ts', 'part of an install'],
])('%s may not import %s', (file, specifier, reason) => {
  expect(importProblem(file, specifier)).toContain(reason)
})

const CORE = 'packages/ecs-core/src'

test.each([
  [`${CORE}/storage/query/a.ts`, '../../memory/b.ts'],
  [`${CORE}/features/a.ts`, '../kit/b.ts'],
  [`${CORE}/index.ts`, './features/b.ts'],
  [`${CORE}/kit/index.ts`, '../features/b.ts'],
  ['packages/ecs-core/test/a.test.ts', '../src/runtime/facade.ts'],
  ['packages/fsm/src/a.ts', '@murmura/ecs-core/kit'],
  ['packages/fsm/src/a.ts', '@murmura/ecs-core/base'],
])('the core lets %s import %s', (file, specifier) => {
  expect(coreProblem(file, specifier)).toBeUndefined()
})

test.each([
  [`${CORE}/base/math/a.ts`, '../../api/b.ts', 'base/ may import only base'],
  [`${CORE}/api/a.ts`, '../memory/b.ts', 'api/ may import only base, api'],
  [`${CORE}/storage/a.ts`, '../runtime/engine.ts', 'storage/ may import only'],
  [`${CORE}/runtime/a.ts`, '../features/b.ts', 'runtime/ may import only'],
  [`${CORE}/kit/a.ts`, '../features/b.ts', 'kit/ may import only'],
  [`${CORE}/kit/a.ts`, './index.ts', 'not an entry point'],
  [`${CORE}/api/a.ts`, '../index.ts', 'not an entry point'],
  [`${CORE}/extras/a.ts`, '../base/b.ts', "not one of the core's layers"],
  ['packages/fsm/src/a.ts', '@murmura/ecs-core/internal', 'public entry, base and kit'],
  ['packages/fsm/test/a.test.ts', '../../ecs-core/src/runtime/facade.ts', 'public entry, base and kit'],
  ['scripts/a.ts', `../${CORE}/storage/table.ts`, 'public entry, base and kit'],
])('the core does not let %s import %s', (file, specifier, reason) => {
  expect(coreProblem(file, specifier)).toContain(reason)
})

test('only the core may fetch the engine', () => {
  const text = `const { tables } = engine${'Of'}(world)`
  expect(textProblem('packages/ecs-core/test/a.test.ts', text)).toBeUndefined()
  for (const file of ['packages/fsm/src/a.ts', 'packages/fsm/test/a.test.ts', 'scripts/a.ts'])
    expect(textProblem(file, text)).toContain('murmura/kit')
})

test('every way to import counts, and text that only looks like one does not', () => {
  const lines = [
    "import type { A } from 'a'",
    "export * as b from 'b'",
    "export type { C } from 'c'",
    "const d = () => import('d')",
    "let e: import('e').E",
    "declare module 'f' {}",
    "import 'g'",
    "const text = `import { H } from 'h'` // import 'i'",
  ]
  expect(importsIn(lines.join('\n'))).toEqual([...'abcdefg'].map((specifier, at) => ({ specifier, line: at + 1 })))
})

test('circles are found, and a diamond is none', () => {
  const circles = (graph: Record<string, string[]>) => circlesIn(new Map(Object.entries(graph)))
  expect(circles({ a: ['b', 'c'], b: ['d'], c: ['d'] })).toEqual([])
  expect(circles({ a: ['b'], b: ['c'], c: ['d'], d: ['b'], e: ['e'] })).toEqual([[...'bcdb'], [...'ee']])
})
