import { basename } from 'node:path'
import { type BulletML, Bullets, bulletPattern, bulletPatterns, bullets, parseBulletML } from '@murmura/bullets'
import { Look, Position, type Scenario, SystemError, scenario, startScenario } from '@murmura/ecs-core'
import type { FileHandler } from './file-type.ts'

/** Published patterns expect a screen of about this size, with the emitter a quarter of the way down. */
const SCREEN = { min: [-240, -480], max: [240, 160] } as const
const CHECKED_FRAMES = 600

function previewOf(source: BulletML): Scenario {
  const name = basename(source.file)
  return scenario<{ rank: number; emitterSpeed: number }>(name, {
    description: `A BulletML pattern with ${source.tops.length} top actions`,
    params: { rank: 0.5, emitterSpeed: 0 },
    ticks: 150,
    world: () => ({ capacity: 500_000, plugins: [bullets({ bounds: SCREEN }), bulletPatterns()] }),
    setup(world, params) {
      const target = world.spawn(Position({ y: -360 }), Look({ shape: 'ring', color: 0x6ee7d0, size: 14 }))
      const Pattern = bulletPattern(name, source, { ...params, atEnd: 'repeat' })
      world.spawn(Pattern({ target }), Look({ shape: 'ring', color: 0xffffff, size: 20 }))
    },
    counters: (world) => ({ bullets: world.use(Bullets).count }),
    view: () => ({ plane: 'xy', center: [0, -160], size: [480, 640] }),
  })
}

export const bulletMLFiles: FileHandler = {
  /** Runaway recursion shows only when it runs, so the check plays the pattern too. */
  async check(bytes, file) {
    const source = parseBulletML(bytes, { file })
    if (source.tops.length === 0) return ['fires nothing', ...source.warnings].join('\n  warning: ')
    const world = await startScenario(previewOf(source))
    let most = 0
    world.onTick(() => {
      most = Math.max(most, world.use(Bullets).count)
    })
    try {
      world.step(CHECKED_FRAMES)
    } catch (error) {
      throw error instanceof SystemError ? error.cause : error
    } finally {
      world.dispose()
    }
    return `${source.tops.join(', ')}: up to ${most} bullets at once in ${CHECKED_FRAMES} frames`
  },
  preview: (bytes, file) => previewOf(parseBulletML(bytes, { file })),
}
