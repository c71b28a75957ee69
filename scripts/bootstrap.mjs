// Stands behind every npm script: installs and builds what is missing, then runs a TypeScript file from source.
// Usage: node scripts/bootstrap.mjs FILE [ARGUMENT...]
import { spawn } from 'node:child_process'
import { constants } from 'node:os'
import { join } from 'node:path'
import { ensureInstalled, manifest, root, sourceFlags } from './workspace.mjs'

try {
  const oldest = manifest.engines.node.replace('>=', '')
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    throw new Error(`Murmura needs Node ${oldest} or later, and this is ${process.version}.`)
  }
  await ensureInstalled()
  const { buildKernels } = await import('./build-kernels.mjs')
  await buildKernels()
} catch (error) {
  console.error(error.message)
  process.exit(1)
}

const [file, ...rest] = process.argv.slice(2)
const child = spawn(process.execPath, [...sourceFlags(), join(root, file), ...rest], {
  // npm moves to the root; relative paths in the arguments mean the folder where the user typed them.
  cwd: process.env.npm_lifecycle_script?.includes('bootstrap.mjs') ? process.env.INIT_CWD : undefined,
  stdio: 'inherit',
})
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal))
child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]))
