import { floatAt, Step, wordAt } from './records'

// As in src/course.ts and src/components.ts.
const NO_ORDER = 0
const COASTING = 3
const OVER = 4
const STATE_IDLE = 0
const STATUS_RUNNING = 0
const MOST_SIZE: f32 = 1000

function differs(left: usize, right: usize, e: usize): u32 {
  return wordAt(left, e) ^ wordAt(right, e)
}

function orderNeedsAttention(step: Step, e: usize, stage: i32): bool {
  const changed =
    differs(step.goalX, step.orderX, e) |
    differs(step.goalY, step.orderY, e) |
    differs(step.goalZ, step.orderZ, e) |
    differs(step.goalWithin, step.orderWithin, e) |
    differs(step.goalRoute, step.route, e)
  const sameTarget = load<u64>(step.goalTarget + (e << 3)) === load<u64>(step.orderTarget + (e << 3))
  if (changed !== 0 || !sameTarget || stage < COASTING || load<u8>(step.state + e) === STATE_IDLE) return true
  if (stage === OVER) return load<u8>(step.status + e) === STATUS_RUNNING
  if (load<f64>(step.delay + (e << 3)) !== 0) return true
  const route = wordAt(step.route, e)
  return route !== 0 && wordAt(step.definitions, route) === 0
}

/** A job over the list of walkers: gives an outcome to each one that `Walking.attend` might have work for. */
export function survey(start: i32, end: i32, table: usize, _worker: i32): void {
  const step = changetype<Step>(table)
  for (let index = start; index < end; index++) {
    const e = <usize>wordAt(step.ids, index)
    const radius = floatAt(step.radius, e)
    const speed = floatAt(step.speed, e)
    const stage = <i32>load<u8>(step.stage + e)
    const settled =
      (differs(step.x, step.lastX, e) | differs(step.z, step.lastZ, e)) === 0 &&
      radius > 0 &&
      speed >= 0 &&
      radius + speed <= MOST_SIZE &&
      wordAt(step.definitions, wordAt(step.model, e)) !== 0 &&
      (wordAt(step.hasOrder, e >> 5) & (1 << (<u32>(e & 31)))
        ? !orderNeedsAttention(step, e, stage)
        : stage === NO_ORDER)
    store<u8>(step.outcomes + <usize>index, <u8>!settled)
  }
}
