/** The instructions of a small stack machine. Each is three numbers: the operation and two operands. */
export const Op = {
  // Expressions
  number: 0,
  parameter: 1,
  rank: 2,
  rand: 3,
  negate: 4,
  add: 5,
  subtract: 6,
  multiply: 7,
  divide: 8,
  remainder: 9,
  // Control, which is not a command in itself
  /** Operands: the address, and how many parameters are on the stack, or `KEEP_PARAMETERS`. */
  call: 10,
  /** A call whose caller has nothing left to do, so that endless recursion needs no more room. */
  tailCall: 11,
  return: 12,
  /** Counts down the top of the stack, and jumps to the operand while rounds are left. */
  loop: 13,
  /** Between a bullet's actions: waits for the next frame if a command has run in this one. */
  nextAction: 14,
  end: 15,
  // Commands
  nothing: 16,
  vanish: 17,
  /** Begins a shot. Operand: the fire's label. */
  load: 18,
  /** Operands: the bullet's label, and the address of its actions or `NONE`. */
  shoot: 19,
  // Commands that take the value on top of the stack. The operand of most is a `Mode`.
  wait: 20,
  repeat: 21,
  /** Sets the length of the changes that follow. */
  term: 22,
  direction: 23,
  speed: 24,
  changeDirection: 25,
  changeSpeed: 26,
  /** The second operand is the axis, 0 or 1. */
  accelerate: 27,
} as const

/** The `type` attribute of a value. */
export const Mode = { absolute: 0, relative: 1, sequence: 2, aim: 3 } as const

export const INSTRUCTION = 3
export const NONE = -1
export const KEEP_PARAMETERS = -1

/** A compiled BulletML file. See `parseBulletML`. */
export interface BulletML {
  readonly file: string
  /** The labels of the actions that the emitter runs. */
  readonly tops: readonly string[]
  /** The labels of its `bullet` and `fire` elements, which can choose a kind of bullet. */
  readonly labels: readonly string[]
  /** What the format allows but can hardly be meant, such as having no top action. */
  readonly warnings: readonly string[]
}

/** A file with what the machine needs. */
export interface Program extends BulletML {
  readonly horizontal: boolean
  readonly code: Int32Array
  readonly numbers: Float64Array
  /** The line of each instruction. */
  readonly lines: Int32Array
  /** Where each of the emitter's threads begins. */
  readonly starts: readonly number[]
}
