import { type Plugin, plugin } from '../../api/plugin.ts'
import { system } from '../../api/system.ts'
import { Driven, not } from '../../api/terms.ts'
import motionKernel, { MoveTable } from '../../generated/motion.generated.ts'
import { engineOf } from '../../runtime/facade.ts'
import { Position, Velocity } from './components.ts'

const WORDS_WORTH_A_THREAD = 2048

const move = system(
  'motion',
  (world) => {
    const { memory, bitsets, queries } = engineOf(world)
    const moving = queries.of(Position, Velocity, not(Driven))
    const { x: speedX, y: speedY, z: speedZ } = world.store(Velocity)
    const table = new MoveTable(memory).write({ ...world.store(Position), speedX, speedY, speedZ })
    const run = memory.job(motionKernel, 'move', WORDS_WORTH_A_THREAD)
    return ({ dt }) => {
      if (moving.count === 0) return
      table.members = moving.bits()
      table.dt = dt
      run(0, bitsets.words, table.address)
    }
  },
  { phase: 'move' },
)

/** The plugin that adds `Velocity` to `Position` on each tick, for entities that nothing else drives. */
export function motion(): Plugin {
  return plugin('motion', { systems: [move] })
}
