import { expect, test } from 'vitest'
import { importProblem } from '../scripts/import-rules.ts'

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
