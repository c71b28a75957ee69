import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { root, sourceFlags } from '../../../scripts/workspace.mjs'

/** Each run notes its seed and process in `starts.log`, and waits in its set-up while there is a file `hold-SEED`. */
export const WALK = `
import { appendFileSync, existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { resource, scenario, system } from 'murmura'
const Walk = resource('Walk', { distance: 0 })
const stride = (pace) => system('stride', (world) => () => {
  world.resource(Walk).distance += pace * world.random().next()
})
export default scenario('walk', {
  params: { pace: 1, goal: 10, note: '' },
  ticks: 50,
  world: ({ pace }) => ({ capacity: 4, tickRate: 10, systems: [stride(pace)] }),
  async setup(world) {
    appendFileSync('starts.log', world.seed + ' ' + process.pid + '\\n')
    while (existsSync('hold-' + world.seed)) await sleep(20)
  },
  until: (world, { goal }) => world.resource(Walk).distance >= goal,
  counters: (world) => ({ distance: world.resource(Walk).distance }),
})`

export function startsIn(folder: string): { seed: number; pid: number }[] {
  const file = join(folder, 'starts.log')
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : []
  return lines.map((line) => line.split(' ').map(Number)).map(([seed, pid]) => ({ seed, pid }))
}

export function eventually(check: () => void): Promise<void> {
  return vi.waitFor(check, { timeout: 90_000, interval: 30 })
}

/** Starts the command, and leaves it running until the test ends. */
export function start(args: string[], cwd: string) {
  const child = spawn(process.execPath, [...sourceFlags(), join(root, 'packages/cli/src/bin.ts'), ...args], { cwd })
  onTestFinished(() => void child.kill('SIGKILL'))
  const running = {
    child,
    output: '',
    status: once(child, 'close').then(([code]) => code),
    says: (text: string) => eventually(() => expect(running.output).toContain(text)),
  }
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (running.output += text))
  return running
}
