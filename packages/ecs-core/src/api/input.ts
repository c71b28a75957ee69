import type { Command, Sent } from './command.ts'
import type { Action, Axis, Button, PadAxis } from './controls.ts'
import type { Schema, Values } from './fields.ts'

/** The pointer. Positions run from (0, 0) at the top left of the view to (1, 1) at the bottom right. */
export interface Pointer {
  readonly x: number
  readonly y: number
  /** How far it moved for this tick. */
  readonly dx: number
  readonly dy: number
  /** Wheel steps for this tick; up is positive. */
  readonly wheel: number
}

/** Keys, pointer, gamepads and commands. What a host or test feeds in takes effect at the start of the next tick. */
export interface Input {
  readonly pointer: Pointer
  /** The size of the view in pixels. Default: 1280 by 720. */
  readonly viewport: { readonly width: number; readonly height: number }
  /** The text typed for this tick; `\b` is a deletion. */
  readonly typed: string
  /** Whether a button or action is held. */
  down(control: Button | Action): boolean
  /** Whether it went down for this tick, even if it is already up again. */
  pressed(control: Button | Action): boolean
  /** Whether it went up for this tick. */
  released(control: Button | Action): boolean
  /** The value of an axis, from -1 to 1. */
  value(axis: PadAxis | Axis): number
  /** This tick's commands of some kinds: by player, and each player's in the order in which they were sent. */
  commands<Kinds extends readonly Command[]>(...kinds: Kinds): readonly Sent<Kinds[number]>[]
  /** Feeds in a command. `player` is 0 unless it is given. An entity may be an id or, as from another machine, a ref. */
  send<S extends Schema>(
    command: Command<string, S>,
    values?: Partial<Values<NoInfer<S>>>,
    options?: { readonly player?: number },
  ): void
  /** Feeds in a button or action going down. */
  press(control: Button | Action): void
  /** Feeds in a button or action going up. */
  release(control: Button | Action): void
  /** Feeds in whether a button or action is held: handy for scripts that work it out from the tick. */
  hold(control: Button | Action, held: boolean): void
  /** Feeds in the value of an axis, which it keeps. */
  setAxis(axis: PadAxis | Axis, value: number): void
  /** Feeds in the pointer's new position. */
  movePointer(x: number, y: number): void
  /** Feeds in movement of a locked pointer, whose position stays. */
  nudgePointer(dx: number, dy: number): void
  /** Feeds in a new position that does not count as movement. */
  placePointer(x: number, y: number): void
  /** Feeds in wheel steps. */
  scroll(steps: number): void
  /** Feeds in typed text. */
  type(text: string): void
  /** Feeds in the size of the view in pixels. */
  resize(width: number, height: number): void
}
