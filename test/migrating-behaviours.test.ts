import { createWorld, loadWorld, type Migration, type Part, Position, saveWorld, tag } from 'murmura'
import { behaviorTree, behaviorTrees, hold, sequence, Trees, wait } from 'murmura/behavior-tree'
import { Bullet, bulletPattern, bulletPatterns, parseBulletML } from 'murmura/bullets'
import { Machines, machine, stateMachines } from 'murmura/fsm'
import { describe, expect, test } from 'vitest'

const Armed = tag('Armed')
const Marching = tag('Marching')

const open = (...definitions) =>
  createWorld({ capacity: 500, plugins: [stateMachines(), behaviorTrees(), bulletPatterns()], definitions })

async function saved(ticks: number, ...parts: Part[]) {
  const world = await open()
  world.spawn(...parts)
  world.step(ticks)
  return saveWorld(world)
}

async function loaded(bytes, definition, migrate?: (save: Migration) => void) {
  const world = await open(definition)
  loadWorld(world, bytes, { migrate })
  return world
}

describe.each(['tags', 'enum'] as const)('a changed machine with %s storage', (storage) => {
  const Old = machine('Guard', { storage, states: { Patrol: {}, Alert: { holds: [Armed] } } })
  const New = machine('Guard', { storage, states: { Rest: {}, Patrol: {}, Alert: { holds: [Armed] } } })
  const states = (world, Guard) => Object.keys(Guard.states).filter((name) => world.has(1, Guard.states[name]))

  test('is refused, or keeps its state when accepted', async () => {
    const bytes = await saved(3, Old('Alert'))
    await expect(loaded(bytes, New)).rejects.toThrow(/machine "Guard" has changed/)
    const world = await loaded(bytes, New, (save) => save.accept(New))
    expect([world.use(Machines).of(New).active(1), states(world, New)]).toEqual([['Alert'], ['Alert']])
  })

  test('restarts without its old states or what they held', async () => {
    const world = await loaded(await saved(3, Old('Alert')), New, (save) => save.restart(New))
    expect([states(world, New), world.has(1, Armed)]).toEqual([['Rest'], false])
  })

  test('is converted, renamed or removed in one step, states and all', async () => {
    const bytes = await saved(3, Old('Patrol'))
    const Sentry = machine('Sentry', { storage, states: { Walk: {}, Stand: {} } })
    const world = await loaded(bytes, Sentry, (save) => {
      save.rename('machine', 'Guard', 'Sentry')
      save.convert(Sentry, () => ({ state: 'Stand', '(start)': 'Walk' }))
    })
    expect(states(world, Sentry)).toEqual(['Stand'])
    const bare = await loaded(bytes, Sentry, (save) => save.remove('machine', 'Guard'))
    expect(bare.componentsOf(1)).toEqual([])
  })
})

describe('a changed tree', () => {
  const Old = behaviorTree('Soldier', hold(Marching))
  const New = behaviorTree('Soldier', sequence(wait(0.5), hold(Marching)))

  test('restarts without what its leaves held', async () => {
    const bytes = await saved(3, Old)
    await expect(loaded(bytes, New)).rejects.toThrow(/tree "Soldier" has changed/)
    const world = await loaded(bytes, New, (save) => save.restart(New))
    world.step(10)
    expect(world.has(1, Marching)).toBe(false)
    world.step(30)
    expect([world.has(1, Marching), world.use(Trees).status(1)]).toEqual([true, 'running'])
  })

  test('carries on when a leaf is added at its end and the change is accepted', async () => {
    const Longer = behaviorTree('Sleeper', sequence(wait(1), wait(0.1), hold(Marching)))
    const bytes = await saved(40, behaviorTree('Sleeper', sequence(wait(1), wait(0.1))))
    const world = await loaded(bytes, Longer, (save) => save.accept(Longer))
    world.step(15)
    expect(world.has(1, Marching)).toBe(false)
    world.step(15)
    expect(world.has(1, Marching)).toBe(true)
  })

  test.each([1, -1])('is left to the restarted machine that held it, in either order (%i)', async (order) => {
    const before = machine('Captain', { states: { Idle: {}, Lead: { holds: [Old] } } })
    const after = machine('Captain', { states: { Idle: {}, Lead: { holds: [New] }, Flee: {} } })
    const world = await loaded(await saved(3, before('Lead')), after, (save) => {
      for (const each of order > 0 ? [after, New] : [New, after]) save.restart(each)
    })
    expect([after, New, Marching].map((each) => world.has(1, each))).toEqual([true, false, false])
  })
})

describe('a changed BulletML pattern', () => {
  const pattern = (speed: number, opening = '') =>
    bulletPattern(
      'spray',
      parseBulletML(`<bulletml><action label="top">${opening}
        <fire><direction type="absolute">90</direction><bullet><action>
          <wait>10</wait><changeSpeed><speed>${speed}</speed><term>1</term></changeSpeed>
        </action></bullet></fire>
        <wait>1000</wait>
      </action></bulletml>`),
    )
  const Old = pattern(3)
  const Rewritten = pattern(3, '<repeat><times>2 + $rank</times><action><wait>50</wait></action></repeat>')
  const speeds = (world) => {
    const xs = () => Array.from(world.query(Bullet).ids(), (id) => world.get(id, Position).x)
    const before = xs()
    world.step()
    return xs().map((x, index) => x - before[index])
  }

  test('takes new numbers in mid-flight when accepted', async () => {
    const Faster = pattern(7)
    const bytes = await saved(5, Old)
    await expect(loaded(bytes, Faster)).rejects.toThrow(/pattern "spray" has changed/)
    const world = await loaded(bytes, Faster, (save) => save.accept(Faster))
    world.step(20)
    expect(speeds(world)).toEqual([7])
  })

  test.each(['restart', 'accept'])('with other commands, %s starts it afresh and its bullets fly on', async (step) => {
    const world = await loaded(await saved(5, Old), Rewritten, (save) => save[step](Rewritten))
    world.step(90)
    expect(speeds(world)).toEqual([1])
    world.step(40)
    expect(speeds(world)).toEqual([1, 3])
  })

  test('leaves its bullets flying when it is removed', async () => {
    const world = await loaded(await saved(5, Old), Armed, (save) => save.remove('pattern', 'spray'))
    world.step(20)
    expect(speeds(world)).toEqual([1])
  })
})
