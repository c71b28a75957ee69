import type { Command, Sent } from '../api/command.ts'
import { type Action, type Axis, type Button, checkButton, checkPadAxis, type PadAxis } from '../api/controls.ts'
import type { Input, Pointer } from '../api/input.ts'
import type { World } from '../api/world.ts'
import { checkNumber, MurmuraError, show } from '../base/errors.ts'
import type { Engine } from '../runtime/engine.ts'
import { engineOf } from '../runtime/facade.ts'
import { type CommandChange, Commands } from './commands.ts'

/** One thing that a host or script did. A recording is these, tick by tick. */
export type InputChange =
  | { readonly type: 'press' | 'release'; readonly control: string }
  | { readonly type: 'axis'; readonly control: string; readonly value: number }
  | { readonly type: 'move' | 'nudge' | 'place' | 'resize'; readonly x: number; readonly y: number }
  | { readonly type: 'scroll'; readonly value: number }
  | { readonly type: 'text'; readonly text: string }
  | CommandChange

/** The saved part of input. */
export interface InputState {
  /** Changes that wait for the next tick. */
  queue: InputChange[]
  /** These three are sorted, so that the order of presses leaves no trace. */
  held: string[]
  pressed: string[]
  released: string[]
  axes: Record<string, number>
  pointer: { -readonly [Key in keyof Pointer]: number }
  viewport: { width: number; height: number }
  typed: string
}

function controlOf(place: string, control: Button | Action): string {
  if (typeof control === 'object' && control?.kind === 'action') return control.controls[0]
  checkButton(place, control)
  return control
}

function someIn(list: readonly string[], controls: readonly string[]): boolean {
  for (const control of controls) if (list.includes(control)) return true
  return false
}

function includes(place: string, list: readonly string[], control: Button | Action): boolean {
  if (typeof control === 'object' && control?.kind === 'action') return someIn(list, control.controls)
  return list.includes(controlOf(place, control))
}

/** Applies a change if it is one of the pointer's position, and returns whether it was. */
export function movePointer(pointer: InputState['pointer'], change: InputChange): boolean {
  if (change.type !== 'move' && change.type !== 'nudge' && change.type !== 'place') return false
  if (change.type !== 'place') {
    pointer.dx += change.type === 'move' ? change.x - pointer.x : change.x
    pointer.dy += change.type === 'move' ? change.y - pointer.y : change.y
  }
  if (change.type !== 'nudge') {
    pointer.x = change.x
    pointer.y = change.y
  }
  return true
}

/** A world's input, with what scripts and recordings need. */
export class QueuedInput implements Input {
  readonly state: InputState
  /** Feeds scripted input before each tick. */
  script: (() => void) | undefined = undefined
  /** The hashes of recordings in format 1 count presses and releases in the order in which they were fed. */
  keepsOrder = false
  private readonly sent: Commands

  constructor(engine: Engine) {
    const { cells, hooks } = engine
    this.sent = new Commands(engine)
    const pointer = { x: 0.5, y: 0.5, dx: 0, dy: 0, wheel: 0 }
    const viewport = { width: 1280, height: 720 }
    const initial = { queue: [], held: [], pressed: [], released: [], axes: {}, pointer, viewport, typed: '' }
    this.state = cells.open<InputState>('input', initial, true)
    hooks.beforeTick.add(() => this.script?.())
    hooks.tickStart.add(() => this.beginTick())
  }

  get pointer(): Pointer {
    return this.state.pointer
  }

  get viewport(): Input['viewport'] {
    return this.state.viewport
  }

  get typed(): string {
    return this.state.typed
  }

  down(control: Button | Action): boolean {
    return includes('input.down', this.state.held, control)
  }

  pressed(control: Button | Action): boolean {
    return includes('input.pressed', this.state.pressed, control)
  }

  released(control: Button | Action): boolean {
    return (
      includes('input.released', this.state.released, control) && (typeof control === 'string' || !this.down(control))
    )
  }

  value(axis: PadAxis | Axis): number {
    const { axes, held } = this.state
    if (typeof axis !== 'object' || axis?.kind !== 'axis') {
      checkPadAxis('input.value', axis)
      return axes[axis] ?? 0
    }
    let sum = (axes[axis.control] ?? 0) + Number(someIn(held, axis.positive)) - Number(someIn(held, axis.negative))
    for (const analog of axis.analog) if (Math.abs(axes[analog] ?? 0) >= axis.deadZone) sum += axes[analog] ?? 0
    return Math.max(-1, Math.min(1, sum))
  }

  commands<Kinds extends readonly Command[]>(...kinds: Kinds): readonly Sent<Kinds[number]>[] {
    return this.sent.read<Kinds[number]>(kinds)
  }

  send(command: Command, values: Readonly<Record<string, unknown>> = {}, options: { player?: number } = {}): void {
    this.state.queue.push(this.sent.encode(command, values, options))
  }

  press(control: Button | Action): void {
    this.state.queue.push({ type: 'press', control: controlOf('input.press', control) })
  }

  release(control: Button | Action): void {
    this.state.queue.push({ type: 'release', control: controlOf('input.release', control) })
  }

  hold(control: Button | Action, held: boolean): void {
    const name = controlOf('input.hold', control)
    const queued = this.state.queue.findLast(
      (change) => change.type !== 'axis' && 'control' in change && change.control === name,
    )
    const willBeHeld = queued === undefined ? this.state.held.includes(name) : queued.type === 'press'
    if (Boolean(held) !== willBeHeld) this.state.queue.push({ type: held ? 'press' : 'release', control: name })
  }

  setAxis(axis: PadAxis | Axis, value: number): void {
    const isNamed = typeof axis === 'object' && axis?.kind === 'axis'
    if (!isNamed) checkPadAxis('input.setAxis', axis)
    checkNumber('input.setAxis: "value"', value, { min: -1, max: 1 })
    this.state.queue.push({ type: 'axis', control: isNamed ? axis.control : (axis as PadAxis), value })
  }

  movePointer(x: number, y: number): void {
    this.queuePair('move', 'input.movePointer', x, y)
  }

  nudgePointer(dx: number, dy: number): void {
    this.queuePair('nudge', 'input.nudgePointer', dx, dy)
  }

  placePointer(x: number, y: number): void {
    this.queuePair('place', 'input.placePointer', x, y)
  }

  scroll(steps: number): void {
    this.state.queue.push({ type: 'scroll', value: checkNumber('input.scroll: "steps"', steps) })
  }

  type(text: string): void {
    if (typeof text !== 'string') throw new MurmuraError(`input.type takes a string, but got ${show(text)}.`)
    this.state.queue.push({ type: 'text', text })
  }

  resize(width: number, height: number): void {
    checkNumber('input.resize: "width"', width, { above: 0 })
    checkNumber('input.resize: "height"', height, { above: 0 })
    this.state.queue.push({ type: 'resize', x: width, y: height })
  }

  /** Forgets the last tick's edges and applies what has been queued. */
  private beginTick(): void {
    const { state } = this
    if (state.pressed.length > 0) state.pressed.length = 0
    if (state.released.length > 0) state.released.length = 0
    state.pointer.dx = 0
    state.pointer.dy = 0
    state.pointer.wheel = 0
    state.typed = ''
    this.sent.beginTick()
    if (state.queue.length === 0) return
    for (const change of state.queue) this.apply(change)
    state.queue.length = 0
    this.sent.sort()
  }

  /** Makes a change take effect within this tick. */
  apply(change: InputChange): void {
    const { held, pressed, released, axes, pointer, viewport } = this.state
    switch (change.type) {
      case 'press':
        if (held.includes(change.control)) return
        held.push(change.control)
        held.sort()
        pressed.push(change.control)
        if (!this.keepsOrder) pressed.sort()
        return
      case 'release':
        if (!held.includes(change.control)) return
        held.splice(held.indexOf(change.control), 1)
        released.push(change.control)
        if (!this.keepsOrder) released.sort()
        return
      case 'axis':
        if (change.value === 0) delete axes[change.control]
        else axes[change.control] = change.value
        return
      case 'resize':
        viewport.width = change.x
        viewport.height = change.y
        return
      case 'scroll':
        pointer.wheel += change.value
        return
      case 'text':
        this.state.typed += change.text
        return
      case 'command':
        this.sent.take(change)
        return
      default:
        movePointer(pointer, change)
    }
  }

  private queuePair(type: 'move' | 'nudge' | 'place', place: string, x: number, y: number): void {
    this.state.queue.push({ type, x: checkNumber(`${place}: "x"`, x), y: checkNumber(`${place}: "y"`, y) })
  }
}

/** A world's input, with its queue. @internal */
export function inputOf(world: World): QueuedInput {
  return engineOf(world).world.input as QueuedInput
}
