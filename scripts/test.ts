// `npm test` runs every check. `npm test -- ARGUMENT...` runs only vitest, with those arguments.
import { spawnSync } from 'node:child_process'
import { noBrowser } from '../test/support/browser.ts'
import { noRedis } from '../test/support/redis.ts'
import { root, tool } from './checkout.ts'

const vitestArguments = process.argv.slice(2)
const staticChecks = {
  lint: [tool('biome'), 'check', '--error-on-warnings', '.'],
  types: [tool('tsc'), '-p', '.'],
  'type tests': [tool('tsc'), '-p', 'test/types'],
  imports: [...process.execArgv, 'scripts/check-imports.ts'],
  'public API': [...process.execArgv, 'scripts/public-api.ts', '--check'],
}
const checks = {
  ...(vitestArguments.length > 0 ? {} : staticChecks),
  tests: [tool('vitest'), 'run', ...vitestArguments],
}

const failed: string[] = []
for (const [name, command] of Object.entries(checks)) {
  console.error(`\n== ${name}`)
  const { status, signal } = spawnSync(process.execPath, command, { cwd: root, stdio: 'inherit' })
  if (status !== 0) failed.push(name)
  if (signal === 'SIGINT') break
}
if (noBrowser)
  console.error('\nNo Chromium was found, so the browser tests did not run. Install it, or set CHROMIUM_PATH.')
if (noRedis) console.error('\nNo redis-server was found, so the tests of queues did not run. Install it.')
console.error(failed.length > 0 ? `\nFailed: ${failed.join(', ')}` : '\nAll checks passed')
process.exitCode = failed.length > 0 ? 1 : 0
