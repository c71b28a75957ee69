import { checkReplay, Position, scenario, startScenario, system } from '@murmura/ecs-core'
import { bezier, circle, linear, sequence, trajectory } from '@murmura/trajectory'
import { expect, it } from 'vitest'
import { BulletHit, Bullets, bullet, bullets, emitter, Hurtbox } from '../src/index.ts'

const Shard = bullet('shard', {
  path: bezier({ points: [[0, 0], { point: [6, 0], in: [-2, 4] }], speed: 9 }),
  pierce: 1,
})
const Missile = bullet('missile', {
  speed: 8,
  homing: { turnRate: 200 },
  lifetime: 1.5,
  pool: { size: 40, overflow: 'drop' },
})
const Shell = bullet('shell', {
  path: sequence(linear({ speed: 9, distance: 2 }), circle({ radius: 3, angularSpeed: 100 })),
  split: { after: 0.6, bullet: [Shard], count: 3, scatter: 20 },
  pool: { size: 90, overflow: 'recycle' },
})
const Mortar = emitter('mortar', { bullet: Shell, rate: 9, count: 20, spin: 33, speed: [0.8, 1.3] })
const Rack = emitter('rack', {
  bullet: Missile,
  rate: 40,
  aim: 'target',
  scatter: 180,
  burst: { volleys: 9, pause: 0.1 },
})
const Lap = trajectory('lap', circle({ radius: 2, angularSpeed: 300, sweep: 360 }), { atEnd: 'repeat' })

const reflect = system('reflect', (world) => () => {
  for (const { bullet, target } of world.events(BulletHit).read()) {
    if (bullet && target! % 2 === 0) world.use(Bullets).redirect(bullet, { owner: target })
  }
})

const skirmish = scenario('skirmish', {
  ticks: 150,
  world: () => ({
    capacity: 2000,
    plugins: [bullets({ bounds: { min: [-12, -12], max: [12, 12] } })],
    systems: [reflect],
  }),
  setup(world) {
    world.spawn(Lap, Mortar, Rack, Hurtbox({ team: 'boss' }))
    for (let heading = 0; heading < 360; heading += 60) {
      world.spawn(
        Position({ x: 3 }),
        Lap({ heading, scale: 2 }),
        Hurtbox({ shape: 'capsule', height: 2, graze: 1, team: 'player' }),
      )
    }
  },
})

it('replays exactly through restores and save files', async () => {
  const world = await startScenario(skirmish)
  let hits = 0
  world.events(BulletHit).listen(() => hits++)
  world.step(skirmish.ticks)
  expect(hits).toBeGreaterThan(100)
  expect(await checkReplay(skirmish, { restores: 8 })).toBe(world.hash())
})
