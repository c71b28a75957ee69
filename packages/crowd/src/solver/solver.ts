import type { Job, KitMemory } from '@murmura/ecs-core/kit'
import walkKernel, { Body, CANDIDATES, type Exports, Move, NEIGHBOUR_BYTES, Step } from '../generated/walk.generated.ts'

export type WalkKernel = Exports

const BODY_FLOATS = Body.bytes / 4
/** Kernels read and write whole vectors past the ends of lists. */
const PADDING = 32

const foursOf = (count: number): number => Math.ceil(count / 4)

/** For each mask over four lanes, the byte shuffle that moves the chosen lanes to the front. */
function packings(memory: KitMemory): Uint8Array {
  const table = memory.allocate(Uint8Array, 256, 'crowd tables')
  for (let mask = 0; mask < 16; mask++) {
    const lanes = [0, 1, 2, 3].filter((lane) => mask & (1 << lane))
    table.set(
      lanes.flatMap((lane) => [0, 1, 2, 3].map((byte) => lane * 4 + byte)),
      mask * 16,
    )
  }
  return table
}

/** Runs the kernels of one tick, and owns their work space. Nothing in it lasts from one tick to the next. */
export class Solver {
  readonly step: Step
  readonly kernel: WalkKernel
  /** The ids that outcomes are about. After `prepare`, those who think come first, and then those whom they may see. */
  listed: Uint32Array = new Uint32Array(0)
  /** Four numbers for each of all the walkers, of which the first two are its x and z from before the tick. */
  starts: Float32Array = new Float32Array(0)
  outcomes: Uint8Array = new Uint8Array(0)
  /** Set for a walker that may have got to a goal of its field. Whoever reads it clears it. */
  nearGoal: Uint8Array = new Uint8Array(0)
  /** After `survey` or `move`, starts with the places of the walkers that have an outcome. */
  withOutcomes: Uint32Array = new Uint32Array(0)
  private room = 0
  private everyone = this.listed
  private roster = this.listed
  private extents = this.starts
  private rollStarts = this.starts
  private readonly bodies: Body
  private readonly memory: KitMemory
  private readonly jobs: Readonly<Record<'survey' | 'prefer' | 'gather' | 'avoid' | 'commit' | 'slide', Job>>

  constructor(memory: KitMemory) {
    this.memory = memory
    this.bodies = new Body(memory)
    this.step = new Step(memory).update({ packings: packings(memory) })
    this.kernel = memory.kernel(walkKernel)
    this.jobs = {
      survey: memory.job(walkKernel, 'survey', 1024),
      prefer: memory.job(walkKernel, 'prefer', 512),
      gather: memory.job(walkKernel, 'gather', 4096),
      avoid: memory.job(walkKernel, 'avoid', 64),
      commit: memory.job(walkKernel, 'commit', 512),
      slide: memory.job(walkKernel, 'slide', 512),
    }
  }

  /** Takes this tick's walkers. Returns how many have an outcome, which here means that they need attention. */
  survey(ids: Uint32Array): number {
    if (ids.length > this.room) this.grow(Math.max(256, ids.length, this.room * 2))
    const { step } = this
    step.everyone = step.ids = this.listed = this.everyone = ids
    step.population = step.count = step.thinkers = ids.length
    step.anyOver = step.anyAsleep = step.anyPushed = 0
    this.jobs.survey(0, foursOf(ids.length), step.address)
    return this.kernel.listOutcomes(ids.length, step.address)
  }

  /** Picks who thinks, works out where they would like to go and sorts them into cells. Returns how far walls matter. */
  prepare(): number {
    const { step } = this
    let wallReach = 0
    this.starts = this.extents
    if (step.focusCount + step.anyAsleep + step.anyPushed > 0) {
      this.kernel.callRoll(step.address)
      step.ids = this.listed = this.roster
      this.starts = this.rollStarts
      wallReach = step.wallReach
    }
    if (step.count === 0) return wallReach
    this.jobs.prefer(0, foursOf(step.count), step.address)
    this.kernel.sortIntoCells(step.count, step.address)
    return Math.max(wallReach, step.wallReach)
  }

  /** Moves those who think. Returns how many have an outcome. */
  move(): number {
    const { step } = this
    const { count, thinkers, address } = step
    if (count === 0) return 0
    this.jobs.gather(0, count, address)
    this.jobs.avoid(0, foursOf(count), address)
    if (step.anyPushed) this.kernel.shove(address)
    step.count = thinkers
    this.jobs.commit(0, foursOf(thinkers), address)
    return this.kernel.listOutcomes(thinkers, address)
  }

  /** Moves those who coast or are pushed. Returns how many have an outcome. */
  slide(): number {
    const { focusCount, anyPushed, population, address } = this.step
    if (focusCount + anyPushed === 0) return 0
    this.listed = this.everyone
    this.jobs.slide(0, foursOf(population), address)
    return this.kernel.listOutcomes(population, address)
  }

  private grow(wanted: number): void {
    const { memory } = this
    const purpose = `the work space of ${wanted} walkers`
    const length = Math.ceil(wanted / 16) * 16 + PADDING
    const floats = (each: number): Float32Array => memory.allocate(Float32Array, length * each, purpose)
    const scratchBytes = CANDIDATES + length * (8 + NEIGHBOUR_BYTES)
    this.outcomes = memory.allocate(Uint8Array, length, purpose)
    this.nearGoal = memory.allocate(Uint8Array, length, purpose)
    this.withOutcomes = memory.allocate(Uint32Array, length, purpose)
    this.roster = memory.allocate(Uint32Array, length, purpose)
    this.extents = floats(4)
    this.rollStarts = floats(4)
    this.step.update({
      roster: this.roster,
      duties: memory.allocate(Uint8Array, length, purpose),
      starts: this.rollStarts,
      bodies: this.bodies.reserve(length).address,
      outcomes: this.outcomes,
      nearGoal: this.nearGoal,
      order: this.withOutcomes,
      extents: this.extents,
      slots: floats(1),
      // Steering compares each body with the one before it, so the first has one that matches nobody.
      sortedBodies: floats(BODY_FLOATS).fill(Infinity, 0, BODY_FLOATS).subarray(BODY_FLOATS),
      sortedX: floats(1),
      sortedY: floats(1),
      sortedZ: floats(1),
      moves: floats(Move.bytes / 4),
      cellStarts: floats(8),
      scratch: memory.reserve(scratchBytes * memory.threads, purpose),
      scratchBytes,
      candidateBytes: length * 4,
    })
    this.room = wanted
  }
}
