import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { examplesOf } from '../../test/support/examples.ts'
import { manifest, root, tool } from '../checkout.ts'
import { run } from './run.ts'

/** Builds and runs the example of docs/kit.md, as its reader would. */
export function checkKernel(project: string): void {
  const folder = join(project, 'kernel')
  const example = examplesOf(readFileSync(join(root, 'docs', 'kit.md'), 'utf8')).find(
    ({ files }) => 'orbits.ts' in files,
  )
  assert(example, 'docs/kit.md has no orbits.ts')
  mkdirSync(folder)
  for (const [name, text] of Object.entries(example.files)) writeFileSync(join(folder, name), text)
  const murmura = (...parameters: string[]): string => run(folder, 'npx', '--no', '--', 'murmura', ...parameters)
  assert.throws(() => murmura('kernel', 'orbit.kernel.ts'), /npm install --save-dev assemblyscript/)
  run(
    project,
    'npm',
    'install',
    '--no-audit',
    '--save-dev',
    `assemblyscript@${manifest.devDependencies.assemblyscript}`,
  )
  murmura('kernel', 'orbit.kernel.ts')
  const config = { extends: '../tsconfig.json', compilerOptions: { skipLibCheck: true }, include: ['orbits.ts'] }
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config))
  run(folder, process.execPath, tool('tsc'), '-p', '.')
  const hashOn = (threads: string): string =>
    JSON.parse(murmura('run', 'orbits.ts', '--threads', threads, '--json')).hash
  const hash = hashOn('1')
  assert.equal(hashOn('2'), hash)
  console.log(`  a kernel of one's own builds, and reaches ${hash} on 1 and 2 threads`)
}
