import { type Entity, MurmuraError, type Random } from '@murmura/ecs-core'
import type { ArenaList } from '@murmura/ecs-core/kit'
import type { Actor } from './actor.ts'
import type { Pattern } from './pattern.ts'
import { INSTRUCTION, KEEP_PARAMETERS, NONE, Op } from './program.ts'
import type { Shots } from './shots.ts'
import { Thread } from './thread.ts'

const STEPS_PER_THREAD = 1_000_000
const STEPS_PER_FRAME = 100_000_000
const MAX_STACK = 8192
/** A call keeps where to return to, the caller's parameters and their count, and where its own part of the stack begins. */
const CALL = 4

/** Runs BulletML threads. Between frames, a thread is its record and its stack. */
export class Machine {
  /** Every push is checked against `MAX_STACK` before the next instruction, which pushes at most `CALL`. */
  private readonly stack = new Float64Array(MAX_STACK + CALL)
  private stepsLeft = 0
  private readonly actor: Actor
  private readonly shots: Shots
  private readonly random: Random

  constructor(actor: Actor, shots: Shots, random: Random) {
    this.actor = actor
    this.shots = shots
    this.random = random
  }

  beginFrame(): void {
    this.stepsLeft = STEPS_PER_FRAME
  }

  /** Runs the actor's thread until it has to wait. Its stack is the entity's list in `stacks`. */
  run(pattern: Pattern, stacks: ArenaList, entity: Entity, now: number): void {
    const { actor, stack } = this
    const { records, thread } = actor
    const { code, numbers } = pattern.program
    if (Number.isNaN(records[thread + Thread.clock])) records[thread + Thread.clock] = now
    let address = records[thread + Thread.address] | 0
    if (address === NONE || records[thread + Thread.clock] > now) return
    let parameters = records[thread + Thread.parameters] | 0
    let parameterCount = records[thread + Thread.parameterCount] | 0
    let top = Math.min(stacks.lengths[entity], MAX_STACK)
    for (let index = 0, start = stacks.start(entity); index < top; index++) stack[index] = stacks.items[start + index]
    const allowed = Math.min(STEPS_PER_THREAD, this.stepsLeft)
    let steps = 0
    let commandRan = false
    let fireLabel = NONE

    for (let waiting = false; !waiting; ) {
      const at = address
      const operation = code[at]
      const operand = code[at + 1]
      if (++steps > allowed || top > MAX_STACK) throw this.runaway(pattern, at, top, allowed)
      address += INSTRUCTION
      if (operation >= Op.nothing) commandRan = true
      if (operation >= Op.wait) {
        actor.value = stack[--top]
        if (!Number.isFinite(actor.value))
          throw this.error(pattern, at, `the value is ${actor.value}. Look for a division by zero.`)
      }
      switch (operation) {
        case Op.number:
          stack[top++] = numbers[operand]
          break
        case Op.parameter:
          stack[top++] = operand < parameterCount ? stack[parameters + operand] : 1
          break
        case Op.rank:
          stack[top++] = actor.rank
          break
        case Op.rand:
          stack[top++] = pattern.rand ?? this.random.next()
          break
        case Op.call:
        case Op.tailCall: {
          const given = code[at + 2]
          if (operation === Op.call) {
            stack[top] = address
            stack[top + 1] = parameters
            stack[top + 2] = parameterCount
            stack[top + 3] = top - Math.max(0, given)
            top += CALL
          } else if (given !== KEEP_PARAMETERS) top = this.replaceCall(top, given)
          if (given !== KEEP_PARAMETERS) {
            parameters = top - CALL - given
            parameterCount = given
          }
          address = operand
          break
        }
        case Op.return:
          address = stack[top - 4] | 0
          parameters = stack[top - 3] | 0
          parameterCount = stack[top - 2] | 0
          top = stack[top - 1] | 0
          break
        case Op.repeat:
          stack[top++] = Math.trunc(actor.value)
          break
        case Op.loop:
          if (--stack[top - 1] > 0) address = operand
          else top--
          break
        case Op.wait:
          records[thread + Thread.clock] += Math.max(0, Math.trunc(actor.value))
          waiting = records[thread + Thread.clock] > now
          break
        case Op.nextAction:
          waiting = commandRan
          if (waiting) address = at
          break
        case Op.end:
          address = NONE
          top = 0
          waiting = true
          break
        case Op.load:
          fireLabel = operand
          records[thread + Thread.shotDirection] = Number.NaN
          records[thread + Thread.shotSpeed] = Number.NaN
          break
        case Op.shoot:
          actor.completeShot()
          if (
            !this.shots.add(
              pattern,
              pattern.kindOf(operand, fireLabel),
              code[at + 2],
              stack,
              parameters,
              parameterCount,
            )
          ) {
            throw this.error(
              pattern,
              at,
              `one frame fires more bullets than the world's "capacity". Add a <wait>, or raise it.`,
            )
          }
          fireLabel = NONE
          break
        default:
          if (operation < Op.call) top = this.calculate(operation, top)
          else this.command(operation, operand, code[at + 2], pattern.program.horizontal)
      }
    }

    this.stepsLeft -= steps
    records[thread + Thread.address] = address
    records[thread + Thread.parameters] = parameters
    records[thread + Thread.parameterCount] = parameterCount
    stacks.setLength(entity, top)
    for (let index = 0, start = stacks.start(entity); index < top; index++) stacks.items[start + index] = stack[index]
  }

  private calculate(operation: number, top: number): number {
    const { stack } = this
    const right = stack[top - 1]
    if (operation === Op.negate) {
      stack[top - 1] = -right
      return top
    }
    if (operation === Op.add) stack[top - 2] += right
    else if (operation === Op.subtract) stack[top - 2] -= right
    else if (operation === Op.multiply) stack[top - 2] *= right
    else if (operation === Op.divide) stack[top - 2] /= right
    else stack[top - 2] %= right
    return top - 1
  }

  private command(operation: number, mode: number, axis: number, horizontal: boolean): void {
    const { actor } = this
    if (operation === Op.term) actor.term = Math.trunc(actor.value)
    else if (operation === Op.changeDirection) actor.changeDirection(mode, horizontal)
    else if (operation === Op.changeSpeed) actor.changeSpeed(mode)
    else if (operation === Op.accelerate) actor.accelerate(mode, axis)
    else if (operation === Op.vanish) actor.vanished = true
    else if (operation === Op.direction) {
      actor.takeDirection(mode, horizontal)
      actor.records[actor.thread + Thread.shotDirection] = actor.value
    } else if (operation === Op.speed) {
      actor.takeSpeed(mode)
      actor.records[actor.thread + Thread.shotSpeed] = actor.value
    }
  }

  /** Puts the `given` parameters on top of the stack in place of those of the present call, and returns the new top. */
  private replaceCall(top: number, given: number): number {
    const { stack } = this
    const call = top - given - CALL
    const address = stack[call]
    const parameters = stack[call + 1]
    const parameterCount = stack[call + 2]
    const start = stack[call + 3] | 0
    for (let index = 0; index < given; index++) stack[start + index] = stack[call + CALL + index]
    stack[start + given] = address
    stack[start + given + 1] = parameters
    stack[start + given + 2] = parameterCount
    stack[start + given + 3] = start
    return start + given + CALL
  }

  private runaway(pattern: Pattern, at: number, top: number, allowed: number): MurmuraError {
    if (top > MAX_STACK) {
      return this.error(
        pattern,
        at,
        'references are nested too deeply. An action that calls itself for ever must do so last, after a <wait>.',
      )
    }
    const who =
      allowed < STEPS_PER_THREAD ? `all bullets together ran ${STEPS_PER_FRAME}` : `an action ran ${STEPS_PER_THREAD}`
    return this.error(
      pattern,
      at,
      `${who} steps in one frame. Add a <wait> to the recursion or <repeat> around this line.`,
    )
  }

  private error({ program }: Pattern, at: number, problem: string): MurmuraError {
    return new MurmuraError(`${program.file}:${program.lines[at / INSTRUCTION]}: ${problem}`)
  }
}
