// Installs the workspace. It runs before anything is installed, so it uses nothing but Node.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'

export const root = resolve(dirname(fileURLToPath(import.meta.url)), '..')
export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

const stampFile = join(root, 'node_modules', '.installed-lockfile')
const lockFile = join(root, '.cache', 'install.pid')

/** @returns {string} */
function lockfileDigest() {
  return createHash('sha256')
    .update(readFileSync(join(root, 'pnpm-lock.yaml')))
    .digest('hex')
}

/** @returns {boolean} */
function isInstalled() {
  return existsSync(stampFile) && readFileSync(stampFile, 'utf8') === lockfileDigest()
}

/** @returns {boolean} */
function lockIsAbandoned() {
  try {
    process.kill(Number(readFileSync(lockFile, 'utf8')), 0)
    return false
  } catch (error) {
    return error.code === 'ESRCH'
  }
}

/**
 * Two commands started together in a fresh clone must not both install.
 * @returns {Promise<void>}
 */
async function takeLock() {
  mkdirSync(dirname(lockFile), { recursive: true })
  for (let attempt = 0; ; attempt++) {
    try {
      return writeFileSync(lockFile, String(process.pid), { flag: 'wx' })
    } catch (error) {
      if (error.code !== 'EEXIST') throw error
    }
    if (lockIsAbandoned()) rmSync(lockFile, { force: true })
    else if (attempt === 0) console.error(`Waiting for another install. If none is running, delete ${lockFile}.`)
    await sleep(250)
  }
}

/** @returns {void} */
function install() {
  console.error(`Installing dependencies with ${manifest.packageManager}`)
  // npm hands its own flags down as variables, and these would hide or skip the install.
  const inherited = /^npm_config_(loglevel|json|silent|dry_run|global|prefix|omit)$/i
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)))
  const flags = '--frozen-lockfile --ignore-scripts --prod=false --config.confirm-modules-purge=false'
  const command = `npm exec --yes -- ${manifest.packageManager} install ${flags} --config.update-notifier=false`
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio: ['ignore', 2, 2] })
  if (status !== 0) throw new Error(`The dependencies could not be installed. The command that failed:\n  ${command}`)
  writeFileSync(stampFile, lockfileDigest())
}

/**
 * Installs the dependencies, unless those of the present lockfile are already there.
 * @returns {Promise<void>}
 */
export async function ensureInstalled() {
  if (isInstalled()) return
  await takeLock()
  try {
    if (!isInstalled()) install()
  } finally {
    rmSync(lockFile, { force: true })
  }
}

/**
 * The flags that make Node run the checkout's TypeScript, from any folder.
 * @returns {string[]}
 */
export function sourceFlags() {
  const loader = new URL('../packages/ecs-core/src/base/typescript/register.js', import.meta.url).href
  return ['--conditions=murmura-source', '--import', loader]
}
