// Installs the package as a user would, from a tarball and from a git URL, and uses every part of each install.
// Usage: npm run check-install -- [tarball | git]
import assert from 'node:assert/strict'
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { manifest, root } from './checkout.ts'
import { checkBundles } from './install/check-bundles.ts'
import { checkInNode } from './install/check-in-node.ts'
import { checkKernel } from './install/check-kernel.ts'
import { checkStarter } from './install/check-starter.ts'
import { run } from './install/run.ts'

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'murmura-install-')))
const clone = join(scratch, 'clone')

/** A repository of the working tree as it is now, with nothing installed or built. */
function makeClone(): void {
  const files = run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')
  for (const file of files.filter((each) => each && existsSync(join(root, each)))) {
    cpSync(join(root, file), join(clone, file))
  }
  run(clone, 'git', 'init', '--quiet')
  run(clone, 'git', 'add', '.')
  const identity = ['-c', 'user.name=check', '-c', 'user.email=check@localhost', '-c', 'commit.gpgsign=false']
  run(clone, 'git', ...identity, 'commit', '--quiet', '--message', 'Working tree')
}

const sources: Record<string, () => string> = {
  tarball: () => join(scratch, run(clone, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim()),
  git: () => `git+${pathToFileURL(clone)}`,
}

async function check(kind: string): Promise<void> {
  console.log(`Installing from the ${kind} source`)
  const project = join(scratch, `${kind} project`)
  mkdirSync(project)
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }')
  run(project, 'npm', 'install', '--no-audit', sources[kind]())
  assert(!existsSync(join(project, 'node_modules', 'three')), 'three is optional, but was installed')
  const extras = ['three', '@types/three', '@types/node'].map((name) => `${name}@${manifest.devDependencies[name]}`)
  run(project, 'npm', 'install', '--no-audit', ...extras)
  cpSync(join(root, 'test', 'fixtures', 'consumer'), project, { recursive: true })
  await checkBundles(project, checkInNode(project))
  checkKernel(project)
  if (kind === 'tarball') await checkStarter(project, join(scratch, 'my starter'))
}

try {
  const kinds = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sources)
  assert(
    kinds.every((kind) => kind in sources),
    `Choose from: ${Object.keys(sources).join(', ')}.`,
  )
  makeClone()
  for (const kind of kinds) await check(kind)
  console.log('The package installs and works.')
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
