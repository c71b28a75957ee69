import { gridFor } from './follow-field'
import { guideOf, isGuided } from './follow-search'
import { areRun, fourBits, readFour, rowsFrom } from './fours'
import { isOnLevel } from './levels'
import { floatAt, OrderState, State, Status, Step, wordAt } from './records'
import { DOZES_AFTER } from './sleep'

export const MOST_SIZE: f32 = 1000

function differs<Width>(left: usize, right: usize, rows: v128): v128 {
  return v128.xor(readFour<Width>(left, rows), readFour<Width>(right, rows))
}

/** A bit for each of four walkers whose `WalkTo` has the place and the route that were last seen. */
function sameOrderLanes<Width>(step: Step, rows: v128): i32 {
  const place = v128.or(differs<Width>(step.goalX, step.orderX, rows), differs<Width>(step.goalZ, step.orderZ, rows))
  const size = v128.or(
    differs<Width>(step.goalY, step.orderY, rows),
    differs<Width>(step.goalWithin, step.orderWithin, rows),
  )
  const changed = v128.or(v128.or(place, size), differs<Width>(step.goalRoute, step.route, rows))
  return i32x4.bitmask(i32x4.eq(changed, i32x4.splat(0)))
}

function orderNeedsAttention(step: Step, e: usize, stage: i32): bool {
  const sameTarget = load<u64>(step.goalTarget + (e << 3)) === load<u64>(step.orderTarget + (e << 3))
  if (!sameTarget || stage < OrderState.coasting || load<u8>(step.state + e) === State.idle) return true
  if (stage === OrderState.over) return load<u8>(step.status + e) === Status.running
  if (load<f64>(step.delay + (e << 3)) !== 0) return true
  if (stage === OrderState.resting) return false
  if (load<u16>(step.guide + (e << 1)) !== 0) return !inline.always(isGuided(step, e))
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

/** Whether four walkers in a row are all under way with one guide, as most of a horde are. */
function areOneBand(step: Step, e: usize): bool {
  const guides = load<u64>(step.guide + (e << 1))
  const number = <i32>(guides & 0xffff)
  if (number === 0 || number >= step.guideCount || guides !== rotl<u64>(guides, 16)) return false
  if (load<u32>(step.stage + e) !== OrderState.coasting * 0x01010101) return false
  if (load<u32>(step.state + e) !== State.moving * 0x01010101) return false
  const guide = inline.always(guideOf(step, e))
  const radii = v128.load(step.radius + (e << 2))
  let faults = v128.or(f32x4.le(radii, f32x4.splat(guide.leastRadius)), f32x4.gt(radii, f32x4.splat(guide.mostRadius)))
  for (let at = e << 3; at < (e + 4) << 3; at += 16) {
    const retargeted = v128.xor(v128.load(step.goalTarget + at), v128.load(step.orderTarget + at))
    faults = v128.or(faults, v128.or(retargeted, v128.load(step.delay + at)))
  }
  return !v128.any_true(faults)
}

/** Whether four sound walkers in a row need nothing: they have one model, and either no orders or one band's. */
function areSettled(step: Step, e: usize, sameOrders: i32): bool {
  const model = wordAt(step.model, e)
  const differ = v128.any_true(v128.xor(v128.load(step.model + (e << 2)), i32x4.splat(model)))
  if (differ || wordAt(step.definitions, model) === 0) return false
  const ordered = fourBits(step.hasOrder, e)
  if (ordered === 0) return load<u32>(step.stage + e) === OrderState.none * 0x01010101
  return (ordered & sameOrders) === 15 && areOneBand(step, e)
}

/** Notes whether any of four walkers is asleep, or pushed. */
function noteExceptions<Width>(step: Step, rows: v128): void {
  const asleep = f32x4.ge(readFour<Width>(step.calm, rows), f32x4.splat(DOZES_AFTER))
  const pushes = i32x4.shl(v128.or(readFour<Width>(step.pushX, rows), readFour<Width>(step.pushZ, rows)), 1)
  if (v128.any_true(asleep) && step.anyAsleep === 0) step.anyAsleep = 1
  if (v128.any_true(pushes) && step.anyPushed === 0) step.anyPushed = 1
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
    const isRun = inline.always(areRun(rows))
    if (isRun) inline.always(noteExceptions<v128>(step, rows))
    else noteExceptions<f32>(step, rows)
    let sound = isRun ? soundLanes<v128>(step, rows) : soundLanes<f32>(step, rows)
    let same = step.anyOrders === 0 ? 0 : isRun ? sameOrderLanes<v128>(step, rows) : sameOrderLanes<f32>(step, rows)
    if (isRun && sound === 15 && step.levels === 0 && areSettled(step, wordAt(ids, first), same)) {
      store<u32>(step.outcomes + <usize>first, 0)
      continue
    }
    for (let index = first, last = min(first + 4, step.count); index < last; index++, sound >>= 1, same >>= 1) {
      const e = <usize>wordAt(ids, index)
      const stage = <i32>load<u8>(stages + e)
      if (stage === OrderState.over && step.anyOver === 0) step.anyOver = 1
      const settled =
        (sound & 1) !== 0 &&
        (step.levels === 0 || isOnLevel(step, e)) &&
        wordAt(definitions, wordAt(models, e)) !== 0 &&
        (wordAt(hasOrder, e >> 5) & (1 << (<u32>(e & 31)))
          ? (same & 1) !== 0 && !inline.always(orderNeedsAttention(step, e, stage))
          : stage === OrderState.none)
      store<u8>(step.outcomes + <usize>index, <u8>!settled)
    }
  }
}
