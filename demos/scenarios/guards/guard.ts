import { Look, math, type Part, Position, Rotation, system } from 'murmura'
import {
  behaviorTree,
  inverter,
  parallel,
  parallelSelector,
  repeater,
  returnSuccess,
  script,
  scriptCondition,
  sequence,
  untilSuccess,
} from 'murmura/behavior-tree'
import { BulletHit, Hurtbox } from 'murmura/bullets'
import { Mind, RUNNING, Sentry } from './components.ts'
import {
  aim,
  faceHomeDirection,
  fire,
  homeIsFar,
  moveHome,
  moveToCover,
  moveToTarget,
  seeIntruder,
  targetIsFar,
  wasShot,
} from './leaves.ts'

export const EYE_HEIGHT = 1

const watch = untilSuccess(parallelSelector(faceHomeDirection, seeIntruder, wasShot))
const takeCover = returnSuccess(sequence(scriptCondition('sniped == false'), moveToCover))
const fight = returnSuccess(
  parallel(
    returnSuccess(sequence(scriptCondition('sniped == true'), repeater(moveToTarget))),
    repeater(sequence(aim, fire)),
    inverter(targetIsFar),
    inverter(homeIsFar),
  ),
)
const standDown = script('sniped = false; target = 0')

export const Guard = behaviorTree('Guard', sequence(watch, takeCover, fight, moveHome, standDown), { blackboard: Mind })

/** A guard whose home is where it stands. */
export function guardAt(x: number, z: number, heading: number): Part {
  return [
    Position({ x, y: EYE_HEIGHT, z }),
    Rotation({ y: math.sin(heading / 2), w: math.cos(heading / 2) }),
    Sentry({ homeX: x, homeZ: z, homeHeading: heading, heading }),
    Hurtbox({ radius: 0.5, team: 'guards' }),
    Look({ shape: 'capsule', color: 0x4f8fe0, size: 1.6 }),
    RUNNING,
    Guard,
  ]
}

/** Tells each guard who hit it. */
export const feelHits = system(
  'feel hits',
  (world) => {
    const hits = world.events(BulletHit)
    const { shotBy } = world.store(Sentry)
    return () => {
      for (const row of hits.rows()) {
        const victim = world.resolve(hits.columns.target[row])
        if (victim !== undefined && world.has(victim, Sentry)) shotBy[victim] = hits.columns.owner[row]
      }
    }
  },
  { phase: 'late' },
)
