import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { inspectSave, Position, playRecording, saveWorld, startScenario, Velocity } from 'murmura'
import { Walker } from 'murmura/crowd'
import { describe, expect, test } from 'vitest'
import { savedValues } from '../packages/ecs-core/test/saves/saved-values.ts'
import { readPins } from '../scripts/pins/pin-file.ts'
import { finalHash, hasWalkers, PIN_TICK, resume, startSmall } from '../scripts/pins/runs.ts'
import { RELEASED, subjects } from '../scripts/pins/subjects.ts'

const REPIN = 'The hash is not the pinned one. If that is meant, run `npm run pin` and say why in the commit'
const all = await subjects()
const pins = readPins()

async function expectWalkersToGoOn(subject) {
  const world = await resume(subject)
  const underWay = [...world.query(Walker).ids()].filter((e) => {
    const { x, z } = world.get(e, Velocity)
    return Math.hypot(x, z) > 0.1 || world.get(e, Walker).state === 'moving'
  })
  const starts = new Map(underWay.map((e) => [e, world.get(e, Position)]))
  const moved = new Set()
  while (world.tick < PIN_TICK) {
    world.step()
    for (const [e, start] of starts) {
      const now = world.has(e, Walker) ? world.get(e, Position) : undefined
      if (!now || Math.hypot(now.x - start.x, now.z - start.z) > 0.5) moved.add(e)
    }
  }
  expect(moved.size).toBeGreaterThan(starts.size / 2)
  const numbers = [...world.query(Walker).ids()]
    .flatMap((e) => [world.get(e, Position), world.get(e, Velocity)])
    .flatMap(Object.values)
  expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([])
  expect(finalHash(world)).toBe(finalHash(await resume(subject)))
}

describe.each(all.map((subject) => [subject.name, subject] as const))('%s', (name, subject) => {
  test.runIf(subject.isBundled)('reaches its pinned hash', async () => {
    expect(pins.scenarios[name], 'It has no pin. Run `npm run pin`').toBeDefined()
    expect(finalHash(await startSmall(subject.scenario)), REPIN).toBe(pins.scenarios[name])
  })

  const hasSave = existsSync(subject.saveFile)
  test('has a save', () => expect(hasSave, 'It has no save. Run `npm run pin`').toBe(true))

  test.runIf(hasSave)('loads its save whole', async () => {
    const world = await resume(subject)
    const loaded = savedValues(saveWorld(world))
    world.dispose()
    const lost = [...savedValues(readFileSync(subject.saveFile))]
      .filter(([path, saved]) => !loaded.has(path) || !isDeepStrictEqual(loaded.get(path), saved))
      .map(([path, saved]) => ({ path, saved, loaded: loaded.get(path) }))
    expect(lost.slice(0, 5), `${lost.length} saved values were dropped or changed`).toEqual([])
  })

  test.runIf(hasSave)('runs on from its save', async () => {
    if (hasWalkers(subject)) await expectWalkersToGoOn(subject)
    else expect(finalHash(await resume(subject)), REPIN).toBe(pins.saves[name])
  })
})

test('every save has a scenario or a world of its own', () => {
  const files = readdirSync(RELEASED, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.save'))
  expect(all.map(({ saveFile }) => saveFile)).toEqual(expect.arrayContaining(files.map((file) => join(RELEASED, file))))
  expect(new Set(all.map(({ name }) => name)).size).toBe(all.length)
})

test('the recording replays', async () => {
  const bytes = readFileSync(join(RELEASED, 'scenarios', 'boss.recording'))
  const { scenario, recording } = inspectSave(bytes)
  expect(recording!.inputs).toBeGreaterThan(0)
  const boss = all.find(({ name }) => name === scenario!.name)!.scenario
  const world = await startScenario(boss, { params: scenario!.params, autoplay: false })
  expect(playRecording(world, bytes).verify()).toBeUndefined()
  world.dispose()
})
