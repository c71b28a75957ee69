import { animation } from '@murmura/animation'
import { type Plugin, plugin, system } from '@murmura/ecs-core'
import { checkCallback, checkOptions } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import { Bricks, bricksOver } from './bricks.ts'
import { BrickSets, Sets } from './engine/registry.ts'
import { inboxOf, Message } from './messages.ts'
import { timersOf } from './properties.ts'
import { scriptsOf } from './scripts/schedule.ts'
import { padsOf } from './sensors/pads.ts'

/** Options of `logicBricks`. */
export interface LogicBricksOptions {
  /** Hears of faults in scripts and expressions, which do not end the tick. Default: logs the first 20. */
  readonly onError?: (error: Error) => void
}

const MOST_LOGGED = 20

function logger(): (error: Error) => void {
  let count = 0
  return (error) => {
    if (++count <= MOST_LOGGED) console.error(error)
    if (count === MOST_LOGGED) console.error('murmura: further faults are not logged. Give logicBricks an "onError".')
  }
}

const receive = system(
  'bricks.input',
  (world) => {
    const inbox = inboxOf(world)
    const pads = padsOf(world)
    kitOf(world).onRebuild(() => inbox.clear())
    return () => {
      inbox.deliver()
      pads.poll()
    }
  },
  { phase: 'input' },
)

const sense = system('bricks.sensors', (world) => {
  const registry = world.use(Sets)
  const timers = timersOf(world)
  return ({ dt }) => {
    for (const { holders, value } of timers) {
      const ranges = holders.ranges()
      for (let range = 0; range < ranges.length; range += 2) {
        for (let id = ranges[range], end = ranges[range + 1]; id < end; id++) value[id] += dt
      }
    }
    registry.sense()
  }
})

const control = system('bricks.controllers', (world) => {
  const registry = world.use(Sets)
  return () => {
    registry.control(true)
    registry.control(false)
  }
})

const runScripts = system('bricks.scripts', (world) => {
  const scripts = scriptsOf(world)
  return () => scripts.run()
})

const actuate = system('bricks.actuators', (world) => {
  const registry = world.use(Sets)
  return () => {
    registry.actuate(true)
    registry.actuate(false)
    registry.cleanUp()
  }
})

/** The plugin that runs brick sets, script components and timer properties, in the `update` phase. */
export function logicBricks(options: LogicBricksOptions = {}): Plugin {
  checkOptions('logicBricks', options, ['onError'])
  const { onError } = options
  checkCallback('logicBricks: "onError"', onError)
  return plugin('logicBricks', {
    requires: [animation()],
    systems: [receive, sense, control, runScripts, actuate],
    definitions: [Message],
    setup(world) {
      const registry = new BrickSets(world, onError ?? logger())
      world.provide(Sets, registry)
      world.provide(Bricks, bricksOver(world, registry))
    },
  })
}
