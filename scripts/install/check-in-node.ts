import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bundledScenarios } from '../../packages/cli/src/loader/bundled.ts'
import { entryPoints, tool } from '../checkout.ts'
import { PLAN_LIBRARIES, READ_PLANS } from './plans.ts'
import { run } from './run.ts'

function checkEntryPoints(project: string): void {
  const entries = [...entryPoints.keys()]
  const source = entries.map((entry, index) => `export * as entry${index} from '${entry}'\n`).join('')
  writeFileSync(join(project, 'entries.ts'), source)
  const { stdout, stderr } = spawnSync(process.execPath, [tool('tsc'), '-p', '.'], { cwd: project, encoding: 'utf8' })
  // Our declarations are checked too. Faults in those of other libraries are not ours to mend.
  const errors = `${stdout}${stderr}`.split('\n').filter((line) => /^(?!\s|node_modules\/(?!murmura\/))./.test(line))
  assert.deepEqual(errors, [], 'The installed types have errors')
  for (const entry of entries) {
    const loaded = run(project, process.execPath, 'list-imports.js', entry)
    const heavy = { three: 'murmura/render', navcat: 'murmura/crowd', '@dimforge': 'murmura/physics' }
    for (const [library, owner] of Object.entries(heavy)) {
      assert(
        entry.startsWith(owner) || !loaded.includes(`/node_modules/${library}/`),
        `Importing ${entry} loads ${library}`,
      )
    }
    assert.doesNotMatch(loaded, PLAN_LIBRARIES, `Importing ${entry} loads a library that only reading a plan needs`)
  }
  console.log(`  ${entries.length} entry points load and type-check`)
}

/** Uses the types, the entry points and the command. Returns the hash at which the sample scenario ends. */
export function checkInNode(project: string): string {
  checkEntryPoints(project)
  const corners = run(project, process.execPath, '--input-type=module', '--eval', `${READ_PLANS}\nconsole.log(corners)`)
  assert.equal(corners.trim(), '3 3', 'The installed package must read floor plans')
  const murmura = (...parameters: string[]): string => run(project, 'npx', '--no', '--', 'murmura', ...parameters)
  const hashOf = (...parameters: string[]): string => JSON.parse(murmura('run', ...parameters, '--json')).hash
  const hash = hashOf('drift.ts', '--picture', 'drift.png')
  assert.equal(readFileSync(join(project, 'drift.png'), 'latin1').slice(1, 4), 'PNG')
  assert.equal(hashOf('drift.ts', '--threads', '2'), hash)
  murmura('bench', 'drift.ts', '--ticks', '10', '--html', 'report.html')
  assert(existsSync(join(project, 'report.html')))
  assert.equal(JSON.parse(murmura('study', 'drift.ts', '--html', 'study.html', '--json')).runs[0].hash, hash)
  assert.throws(() => murmura('worker', 'drift.ts', '--queue', 'redis://127.0.0.1:1'), /npm install bullmq/)
  assert.match(murmura('run', 'bullet-hell'), /bullets\.hits/)
  const names = [...bundledScenarios().keys()]
  for (const name of names) hashOf(name, '--ticks', '2')
  console.log(`  the command runs a TypeScript scenario, and ${names.join(', ')}`)
  return hash
}
