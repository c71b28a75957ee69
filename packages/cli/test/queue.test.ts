import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'
import { freePort, noRedis, startRedis } from '../../../test/support/redis.ts'
import { connect } from '../src/study/queue/server.ts'
import { eventually, start, startsIn, WALK } from './running.ts'

const PASSWORD = 'open-sesame'

test.skipIf(noRedis)(
  'workers give the table of a local study, though one is killed and the server restarts',
  async () => {
    const [home, first, second] = [{}, { 'hold-1': '' }, { 'hold-6': '' }].map((hold) =>
      folderWith({ 'walk.ts': WALK, ...hold }),
    )
    const stale = folderWith({ 'walk.ts': WALK.replace('pace * ', '2 * pace * ') })
    const port = await freePort()
    const serve = () => startRedis(port, home, ['--requirepass', PASSWORD])
    let killServer = await serve()
    onTestFinished(() => killServer())
    const queue = ['--queue', `redis://:${PASSWORD}@127.0.0.1:${port}`]
    const workerIn = (folder) => start(['worker', 'walk.ts', ...queue, '--jobs', '1', '--lock', '2'], folder)
    const sweep = 'study walk.ts --seed 1..8 --param pace=1,0.2 --every 1'.split(' ')
    const seedsIn = (folder) => startsIn(folder).map(({ seed }) => seed)

    const local = murmura([...sweep, '--store', 'local', '--csv', 'local.csv', '--series', 'local-series.csv'], home)
    const study = start([...sweep, ...queue, '--csv', 'a.csv', '--series', 'series.csv', '--html', 'a.html'], home)
    const other = workerIn(stale)
    await study.says('A worker for walk.ts refuses these runs')
    await other.says('Refusing a study of walk.ts')
    expect(study.output).toContain(`Waiting for a worker: murmura worker walk.ts --queue redis://127.0.0.1:${port}\n`)

    const doomed = workerIn(first)
    await eventually(() => expect(seedsIn(first)).toEqual([1]))
    const survivor = start(['worker', 'walk.ts', ...queue, '--jobs', '3', '--lock', '2'], second)
    await eventually(() => expect(seedsIn(second)).toContain(8))
    // Longer than its lock, and nobody has taken it over.
    await sleep(3500)
    const timesStarted = (seed) => seedsIn(second).filter((each) => each === seed).length
    expect(timesStarted(1)).toBe(1)
    doomed.child.kill('SIGKILL')
    await eventually(() => expect(timesStarted(1)).toBe(2))

    // It comes back with nothing, while two runs are under way.
    await killServer()
    await study.says('does not answer. Waiting for it.')
    killServer = await serve()
    rmSync(join(second, 'hold-6'))
    expect(await study.status, study.output).toBe(0)
    await local
    const read = (file) => readFileSync(join(home, file), 'utf8')
    expect([read('a.csv'), read('series.csv')]).toEqual([read('local.csv'), read('local-series.csv')])
    expect([read('a.csv').split('\n').length, seedsIn(home).length, seedsIn(stale)]).toEqual([18, 16, []])
    const kept = readdirSync(join(home, '.murmura/studies')).map((file) => read(`.murmura/studies/${file}`))
    expect([study.output, survivor.output, other.output, read('a.html'), ...kept].join()).not.toContain(PASSWORD)

    const refusal = await connect(`redis://:not-${PASSWORD}@127.0.0.1:${port}`).catch((error) => error)
    expect([refusal.message, refusal.cause]).toEqual([
      expect.stringMatching(/WRONGPASS.*Check the password/),
      undefined,
    ])
  },
)

test('a server that is down and a URL that is wrong get messages without the password', async () => {
  const host = `127.0.0.1:${await freePort()}`
  const messageFor = (url) => connect(url).catch((error) => error.message)
  expect(await messageFor(`redis://me:${PASSWORD}@${host}`)).toBe(
    `Cannot use the queue at redis://${host}: connect ECONNREFUSED ${host}. Check that redis-server is running there.`,
  )
  for (const url of [`${PASSWORD}@${host}`, `redis://:${PASSWORD}#@${host}`, `redis://${host}?password=${PASSWORD}`]) {
    expect(await messageFor(url)).toMatch(/^--queue must be like(?!.*sesame)/)
  }
})
