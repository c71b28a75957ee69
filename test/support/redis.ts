import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'

/** Whether tests that need Redis must be skipped. With MURMURA_REQUIRE_REDIS they fail instead. */
export const noRedis: boolean =
  !process.env.MURMURA_REQUIRE_REDIS && spawnSync('redis-server', ['--version']).status !== 0

/** A port on loopback that nothing listens on. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

/** Starts a server on loopback that keeps its data in `folder`. Returns the function that kills it. */
export async function startRedis(port: number, folder: string, flags: string[] = []): Promise<() => Promise<void>> {
  const server = spawn('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', ...flags], {
    cwd: folder,
  })
  const ended = once(server, 'exit')
  let log = ''
  await new Promise((resolve, reject) => {
    ended.then(() => reject(new Error(`redis-server ended:\n${log}`)), reject)
    server.stdout.on('data', (text) => {
      log += text
      if (/ready to accept/i.test(log)) resolve(undefined)
    })
  })
  return async () => {
    server.kill('SIGKILL')
    await ended
  }
}
