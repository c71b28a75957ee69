import { type Plugin, plugin } from '../../api/plugin.ts'
import { system } from '../../api/system.ts'
import { Driven, not } from '../../api/terms.ts'
import motionKernel from '../../generated/motion.generated.ts'
import { ArgumentTable } from '../../memory/argument-table.ts'
import { engineOf } from '../../runtime/facade.ts'
import { Position, Velocity } from './components.ts'

const WORDS_WORTH_A_THREAD = 2048
const DT_SLOT = 7

const move = system(
  'motion',
  (world) => {
    const { memory, frame, queries } = engineOf(world)
    const moving = queries.of(Position, Velocity, not(Driven))
    const position = world.store(Position)
    const velocity = world.store(Velocity)
    const table = new ArgumentTable(memory, 8).point(
      1,
      position.x,
      position.y,
      position.z,
      velocity.x,
      velocity.y,
      velocity.z,
    )
    const run = memory.job(motionKernel, 'move', WORDS_WORTH_A_THREAD)
    return ({ dt }) => {
      if (moving.count === 0) return
      table.words[0] = moving.bits().byteOffset
      table.floats[DT_SLOT] = dt
      run(0, frame.words, table.address)
    }
  },
  { phase: 'move' },
)

/** The plugin that adds `Velocity` to `Position` on each tick, for entities that nothing else drives. */
export function motion(): Plugin {
  return plugin('motion', { systems: [move] })
}
