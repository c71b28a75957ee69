import { gridFor } from './follow-field'
import { areRun, readFour, rowsFrom } from './fours'
import { floatAt, OrderState, State, Status, Step, wordAt } from './records'

export const MOST_SIZE: f32 = 1000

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
  if (changed !== 0 || !sameTarget || stage < OrderState.coasting || load<u8>(step.state + e) === State.idle)
    return true
  if (stage === OrderState.over) return load<u8>(step.status + e) === Status.running
  if (load<f64>(step.delay + (e << 3)) !== 0) return true
  const route = wordAt(step.route, e)
  return route !== 0 && gridFor(wordAt(step.definitions, route), floatAt(step.radius, e)) === 0
}

/** A bit for each of four walkers that has not been moved by others, and whose size and speed make sense. */
function soundLanes<Width>(step: Step, rows: v128): i32 {
  const sameX = i32x4.eq(readFour<Width>(step.x, rows), readFour<Width>(step.lastX, rows))
  const sameZ = i32x4.eq(readFour<Width>(step.z, rows), readFour<Width>(step.lastZ, rows))
  const radius = readFour<Width>(step.radius, rows)
  const speed = readFour<Width>(step.speed, rows)
  const positive = v128.and(f32x4.gt(radius, f32x4.splat(0)), f32x4.ge(speed, f32x4.splat(0)))
  const fits = f32x4.le(f32x4.add(radius, speed), f32x4.splat(MOST_SIZE))
  return i32x4.bitmask(v128.and(v128.and(sameX, sameZ), v128.and(positive, fits)))
}

/** A job over fours of the list of walkers: gives an outcome to each one that `Walking.attend` might have work for. */
export function survey(start: i32, end: i32, table: usize, _worker: i32): void {
  const step = changetype<Step>(table)
  const ids = step.ids
  const stages = step.stage
  const models = step.model
  const definitions = step.definitions
  const hasOrder = step.hasOrder
  for (let first = start << 2; first < end << 2; first += 4) {
    const rows = inline.always(rowsFrom(step, first))
    let sound = inline.always(areRun(rows)) ? soundLanes<v128>(step, rows) : soundLanes<f32>(step, rows)
    for (let index = first, last = min(first + 4, step.count); index < last; index++, sound >>= 1) {
      const e = <usize>wordAt(ids, index)
      const stage = <i32>load<u8>(stages + e)
      if (stage === OrderState.over && step.anyOver === 0) step.anyOver = 1
      const settled =
        (sound & 1) !== 0 &&
        wordAt(definitions, wordAt(models, e)) !== 0 &&
        (wordAt(hasOrder, e >> 5) & (1 << (<u32>(e & 31)))
          ? !orderNeedsAttention(step, e, stage)
          : stage === OrderState.none)
      store<u8>(step.outcomes + <usize>index, <u8>!settled)
    }
  }
}
