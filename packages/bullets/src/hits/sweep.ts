import { type Entity, not, type Step, Teleported } from '@murmura/ecs-core'
import { Bullet, Spent } from '../components.ts'
import { BulletGraze, BulletHit } from '../events.ts'
import { facing } from '../flight.ts'
import hitsKernel, { BLOCK, HitTable, SCRATCH_BYTES } from '../generated/hits.generated.ts'
import { moveOn } from '../homing.ts'
import type { Playfield } from '../playfield.ts'
import { GridShape } from './grid-shape.ts'
import { Solids } from './solids.ts'
import { Targets } from './targets.ts'

const BLOCKS_WORTH_A_THREAD = 128
/** The rows of so many scattered bullets still fit in the nearest caches. */
const PREFETCHED = 64
const MOST_HITS = 65_535

const GRAINS_PER_TICK = 64

/**
 * The seconds to count off lifetimes in a tick: whole grains of a power of two, which 32 bits subtract without rounding.
 * They differ from tick to tick, so that their sum stays within a grain of the true time.
 */
function countdown(tick: number, dt: number): number {
  let grain = 1
  while (grain * GRAINS_PER_TICK > dt) grain /= 2
  return (Math.round(((tick + 1) * dt) / grain) - Math.round((tick * dt) / grain)) * grain
}

/** Makes the function that reports a touching bullet's contacts, in the order in which it met them. */
function contactReporter(playfield: Playfield, table: HitTable, targets: Targets): (bullet: Entity) => void {
  const { x, y, depth, kit } = playfield
  const { fromX, fromY, pierce, hits } = playfield.bullets
  const kernel = kit.memory.kernel(hitsKernel)
  const hitEvents = kit.events(BulletHit)
  const grazeEvents = kit.events(BulletGraze)

  return (bullet) => {
    const count = kernel.listContacts(table.address, bullet)
    const endX = x[bullet]
    const endY = y[bullet]
    const endDepth = depth[bullet]
    const fall = endDepth - playfield.fromDepth(bullet)
    let spent = false
    for (let contact = 0; contact < count && !spent; contact++) {
      const { fraction, target, isHit } = targets.contacts.at(contact)
      x[bullet] = fromX[bullet] + (endX - fromX[bullet]) * fraction
      y[bullet] = fromY[bullet] + (endY - fromY[bullet]) * fraction
      if (fall !== 0) depth[bullet] = endDepth - fall * (1 - fraction)
      playfield.report(isHit ? hitEvents : grazeEvents, bullet, targets.records.at(target).ref)
      if (isHit && hits[bullet] < MOST_HITS) hits[bullet]++
      spent = isHit !== 0 && hits[bullet] > pierce[bullet]
      if (isHit && !spent && playfield.tables.homing.has(bullet))
        moveOn(playfield, bullet, targets.records.at(target).ref)
    }
    if (spent) playfield.spend(bullet)
    else {
      x[bullet] = endX
      y[bullet] = endY
      depth[bullet] = endDepth
    }
    playfield.startSweepHere(bullet)
  }
}

/** Makes the step that sweeps and culls every bullet. `bounds` is the lowest x and y, then the highest. */
export function sweep(playfield: Playfield, bounds: readonly number[]): Step {
  const { x, y, kit } = playfield
  const { memory } = kit
  const { fromX, fromY, radius, team, owner, hits } = playfield.bullets
  const flying = kit.query(Bullet, not(Spent))
  const jumping = kit.query(Bullet, Teleported)
  const touching = kit.bitset('bullets that touch something')
  const culled = kit.bitset('bullets to cull')
  const list = kit.lister()
  const [left, bottom, right, top] = bounds
  const scratch = memory.reserve(SCRATCH_BYTES * memory.threads, 'the hit kernel')
  const table = new HitTable(memory).write({
    ...playfield.bullets,
    x,
    y,
    depth: playfield.depth,
    fromHeight: playfield.ballistics.fromHeight,
    isBallistic: playfield.tables.ballistic.bits,
    touching,
    culled,
    scratch,
    left,
    bottom,
    right,
    top,
  })
  const kernel = memory.kernel(hitsKernel)
  const sweepBlocks = memory.job(hitsKernel, 'sweep', BLOCKS_WORTH_A_THREAD)
  const targets = new Targets(playfield, table)
  const shape = new GridShape(playfield, table)
  const solids = new Solids(playfield)
  const { pierce, damage } = playfield.bullets
  const { generations } = kit.entities
  const reportedColumns = [x, y, playfield.depth, fromX, fromY, radius, team, owner, hits, pierce, damage, generations]
  const reportContacts = contactReporter(playfield, table, targets)

  const face = facing(playfield)
  const cull = (): void => {
    // One that an event speaks of stays until the event has been read.
    memory.bits.andNot(culled.byteOffset, culled.byteOffset, playfield.tables.spent.bits.byteOffset, kit.words)
    kit.despawnMany(list.listIds(culled))
  }
  return ({ tick, dt }) => {
    targets.gather()
    if (flying.count === 0) return
    face()
    for (const bullet of jumping.idsInPlace()) playfield.startSweepHere(bullet)
    solids.cutSweeps()
    shape.fit(targets, flying)
    table.members = flying.bits()
    table.dt = countdown(tick, dt)
    kernel.buildGrids(table.address)
    sweepBlocks(0, (kit.words * 32) / BLOCK, table.address)
    kit.afterSystem(cull)
    const touchers = list.listIds(touching)
    for (let index = 0; index < touchers.length; index++) {
      if (index % PREFETCHED === 0) memory.prefetch(reportedColumns, touchers.subarray(index, index + PREFETCHED))
      const bullet = touchers[index]
      reportContacts(bullet)
      if (culled[bullet >>> 5] & (1 << bullet)) playfield.spend(bullet)
    }
    solids.strike()
  }
}
