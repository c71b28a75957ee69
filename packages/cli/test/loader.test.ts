import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { sourceFlags } from '../../../scripts/workspace.mjs'

function run(files: Record<string, string>) {
  const cwd = mkdtempSync(join(tmpdir(), 'murmura-loader-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true })
    writeFileSync(join(cwd, path), text)
  }
  return spawnSync(process.execPath, [...sourceFlags(), 'main.ts'], { cwd, encoding: 'utf8' })
}

test('imports are found as a bundler finds them, with no warning', () => {
  const { stdout, stderr } = run({
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }',
    'a.ts': 'export enum A { one = 1 }',
    'b.ts': 'export const b: number = 2',
    'c/index.ts': 'export default 3',
    'lib/d.ts': 'export default 4',
    'e.json': '{ "e": 5 }',
    'f.cjs': 'module.exports = require("./e.json").e + 1',
    'main.ts': `import { A } from './a'; import { b } from './b.js'; import c from './c'; import d from '@/d'
      import { e } from './e.json'; import f from './f.cjs'; import g from './c/../e.json' with { type: 'json' }
      console.log([A.one, b, c, d, e, f, g.e].join())`,
  })
  expect([stdout, stderr]).toEqual(['1,2,3,4,5,6,5\n', ''])
})

test('threads and child processes load TypeScript too', () => {
  const { stdout, stderr } = run({
    'child.ts': 'console.log("child" as string)',
    'seven.ts': 'export const seven: number = 7',
    'step.ts': `import { seven } from './seven'
      export default ({ at }: any, start: number, end: number) => at.x.fill(seven, start, end)`,
    'main.ts': `import { fork } from 'node:child_process'
      import { createWorld, parallelSystem, Position } from 'murmura'
      const step = parallelSystem('step', { module: new URL('./step.ts', import.meta.url), stores: { at: Position } })
      const world = await createWorld({ threads: 2, systems: [step] })
      const e = world.spawn(Position)
      world.step()
      console.log([world.threads.count, world.get(e, Position).x].join())
      fork('child.ts')`,
  })
  expect([stdout, stderr]).toEqual(['2,7\nchild\n', ''])
})

test.each([
  ['import "./missing"', /Cannot find module .*missing/],
  ['\nconst = 1', /main\.ts:2:7: Expected identifier/],
  ['type A = 1\n\nthrow new Error("here")', /main\.ts:3:7/],
])('%j is reported with its place', (program, message) => {
  expect(run({ 'main.ts': program }).stderr).toMatch(message)
})
