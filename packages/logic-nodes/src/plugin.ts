import { type Plugin, plugin, system } from '@murmura/ecs-core'
import { checkFunction, checkOptions, show } from '@murmura/ecs-core/base'
import { kitOf, Registry } from '@murmura/ecs-core/kit'
import { logicBricks } from '@murmura/logic-bricks'
import { Display, Displays } from './runtime/display.ts'
import { abandonAll, Runners } from './runtime/runner.ts'
import { GraphGlobals, ValueStore, Values } from './values/store.ts'
import type { SocketValue } from './values/value.ts'

/** Options of `logicNodes`. */
export interface LogicNodesOptions {
  /** The first values of globals, by category and key. */
  readonly globals?: Readonly<Record<string, Readonly<Record<string, SocketValue>>>>
  /** Where the `print` node writes. Default: the console. */
  readonly print?: (text: string) => void
}

const deliver = system(
  'logic node events',
  (world) => {
    const store = world.use(Values)
    const display = world.use(Displays)
    return () => {
      store.deliverEvents()
      display.clear()
    }
  },
  { phase: 'input' },
)

const evaluate = system(
  'logic nodes',
  (world) => {
    const runners = world.use(Runners)
    return () => {
      for (const runner of runners.inOrder) {
        try {
          runner.tick()
        } catch (error) {
          kitOf(world).fail(error)
        }
      }
    }
  },
  { after: 'bricks.scripts', before: 'bricks.actuators' },
)

/** The plugin that evaluates graphs, in the `update` phase between the bricks' controllers and actuators, and provides `GraphGlobals`. */
export function logicNodes(options: LogicNodesOptions = {}): Plugin {
  checkOptions('logicNodes', options, ['globals', 'print'])
  const { globals = {}, print = (text: string): void => console.log(text) } = options
  checkFunction('logicNodes: "print"', print)
  return plugin('logicNodes', {
    requires: [logicBricks()],
    systems: [deliver, evaluate],
    setup(world): void {
      const store = new ValueStore()
      const display = new Display(print)
      for (const [category, values] of Object.entries(globals)) {
        checkOptions(`logicNodes: the globals of ${show(category)}`, values, Object.keys(values ?? {}))
        for (const [key, value] of Object.entries(values)) store.set(category, key, value)
      }
      world.keep(store)
      world.provide(Values, store)
      world.provide(GraphGlobals, store)
      world.provide(Displays, display)
      world.provide(Runners, new Registry())
      world.debugLayers.push(display)
      kitOf(world).onRebuild(() => abandonAll(world))
      world.onRestore(() => display.clear())
    },
  })
}
