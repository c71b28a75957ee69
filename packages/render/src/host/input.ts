import type { Button, PadAxis, World } from '@murmura/ecs-core'
import { checkCallback, checkOptions } from '@murmura/ecs-core/base'
import { inputOf, isKey, kitOf, originOf, PAD_AXES, PAD_BUTTONS, POINTER_BUTTONS } from '@murmura/ecs-core/kit'
import { gamepads, hasPointerLock, type PadState } from './devices.ts'

/** Options of `connectInput`. */
export interface InputOptions {
  /**
   * Feeds input before each tick until the player first presses something, as in an arcade's attract mode.
   * Default: the `autoplay` of the scenario that the world was started from.
   */
  readonly autoplay?: (world: World) => void
  /** Puts a pad that the browser has no standard mapping for into that order. Without a result, the pad is ignored. */
  readonly mapPad?: (pad: Gamepad) => PadState | undefined
}

/** The browser's keys, pointer, touch and gamepads, feeding a world. */
export interface InputConnection {
  /** Whether `autoplay` is still playing. */
  readonly autoplaying: boolean
  /** Polls gamepads and hands over what has happened. Call it on each frame, before `world.advance`. */
  update(): void
  /** Stops listening. Disposing the world does this too. */
  dispose(): void
}

const SCROLLING_KEYS = /^(Arrow|Space|Page)/
const TYPING_KEYS: Readonly<Record<string, string>> = { Backspace: '\b', Delete: '\b', Enter: '\n' }
const MAX_PADS = 8

/** The bit of each of `POINTER_BUTTONS` in `PointerEvent.buttons`, where middle and right are swapped. */
const buttonBit = (index: number): number => 1 << (index === 1 ? 2 : index === 2 ? 1 : index)

/** Left where it is, a scenario's scripted input would go on pressing keys against the player. */
function takeScenarioAutoplay(world: World): (() => void) | undefined {
  const input = inputOf(world)
  const scripted = originOf(world)?.autoplay
  if (input.script === scripted) input.script = undefined
  return scripted
}

/** The axes of a wheel or an unknown pad mean other things, and may rest at -1. */
function warnOnce(): (pad: Gamepad) => undefined {
  const warned = new Set<string>()
  return ({ id }) => {
    if (!warned.has(id)) console.warn(`murmura: the pad "${id}" has no standard mapping. Give one with "mapPad".`)
    warned.add(id)
  }
}

class BrowserInput implements InputConnection {
  private autoplay: InputOptions['autoplay']
  private readonly mapPad: NonNullable<InputOptions['mapPad']>
  private readonly held = new Set<Button>()
  private readonly listening = new AbortController()
  private readonly stops: (() => void)[]
  private readonly world: World
  private readonly element: HTMLElement
  /** Pointer movement since the last update: a fast mouse sends many events per frame. */
  private readonly pointer = { x: 0, y: 0, seen: false, moved: false, dx: 0, dy: 0 }
  /** The world may hold what nobody does: after a pause, a restore, autoplay or an earlier connection. */
  private outOfStep: boolean

  constructor(world: World, element: HTMLElement, { autoplay, mapPad = warnOnce() }: InputOptions) {
    this.mapPad = mapPad
    this.world = world
    this.element = element
    this.outOfStep = world.tick > 0
    const scripted = takeScenarioAutoplay(world)
    this.autoplay = autoplay ?? scripted
    this.stops = [
      kitOf(world).beforeTick(() => this.autoplay?.(world)),
      world.onRestore(() => {
        this.outOfStep = true
      }),
      world.onDispose(() => this.dispose()),
    ]
    const { signal } = this.listening
    element.style.touchAction = 'none'
    window.addEventListener('keydown', (event) => this.keyDown(event), { signal })
    window.addEventListener('keyup', ({ code }) => isKey(code) && this.hold(code, false), { signal })
    window.addEventListener('blur', () => this.releaseAll(), { signal })
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
      element.addEventListener(type, (event) => this.point(event), { signal })
    }
    element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal })
    element.addEventListener('wheel', ({ deltaY }) => this.isLive && world.input.scroll(-Math.sign(deltaY)), {
      signal,
      passive: true,
    })
  }

  get autoplaying(): boolean {
    return this.autoplay !== undefined
  }

  update(): void {
    const { input, paused } = this.world
    const { clientWidth: width, clientHeight: height } = this.element
    if (paused) this.outOfStep = true
    else if (width * height > 0 && (input.viewport.width !== width || input.viewport.height !== height))
      input.resize(width, height)
    this.pollGamepads()
    this.flush()
  }

  dispose(): void {
    this.listening.abort()
    for (const stop of this.stops.splice(0)) stop()
  }

  private get isLive(): boolean {
    return !this.world.paused && !this.autoplaying
  }

  private flush(): void {
    const { pointer, world } = this
    if (this.isLive) {
      if (this.outOfStep) this.catchUp()
      if (pointer.moved) world.input.movePointer(pointer.x, pointer.y)
      if (pointer.dx !== 0 || pointer.dy !== 0) world.input.nudgePointer(pointer.dx, pointer.dy)
    }
    Object.assign(pointer, { moved: false, dx: 0, dy: 0 })
  }

  private catchUp(): void {
    const input = inputOf(this.world)
    const { held, axes, queue } = input.state
    for (const control of held) if (!this.held.has(control as Button)) queue.push({ type: 'release', control })
    for (const control of Object.keys(axes)) queue.push({ type: 'axis', control, value: 0 })
    if (this.pointer.seen) input.placePointer(this.pointer.x, this.pointer.y)
    for (const button of this.held) input.hold(button, true)
    this.outOfStep = false
  }

  private hold(button: Button, down: boolean): void {
    if (this.held.has(button) === down) return
    if (down && this.autoplaying && !this.world.paused) {
      this.autoplay = undefined
      this.outOfStep = true
    }
    // A click must land where the pointer is now, not where it was at the last frame.
    this.flush()
    if (down) this.held.add(button)
    else this.held.delete(button)
    if (this.isLive) this.world.input.hold(button, down)
  }

  private releaseAll(): void {
    for (const button of this.held) this.hold(button, false)
  }

  private keyDown(event: KeyboardEvent): void {
    const { code, key, ctrlKey, metaKey } = event
    const [target] = event.composedPath()
    if (target instanceof HTMLElement && (target.isContentEditable || target.matches('input, textarea, select'))) return
    if (isKey(code)) this.hold(code, true)
    if (SCROLLING_KEYS.test(code)) event.preventDefault()
    const text = key.length === 1 ? key : TYPING_KEYS[key]
    if (text !== undefined && !ctrlKey && !metaKey && this.isLive) this.world.input.type(text)
  }

  private point(event: PointerEvent): void {
    if (!event.isPrimary) return
    const { element, pointer } = this
    const { left, top, width, height } = element.getBoundingClientRect()
    if (hasPointerLock(element)) {
      pointer.dx += event.movementX / width
      pointer.dy += event.movementY / height
    } else {
      Object.assign(pointer, {
        x: (event.clientX - left) / width,
        y: (event.clientY - top) / height,
        seen: true,
        moved: true,
      })
      if (event.type === 'pointerdown' && event.isTrusted) element.setPointerCapture(event.pointerId)
    }
    // Alt and a click belongs to the inspector.
    const buttons = event.altKey || event.type === 'pointercancel' ? 0 : event.buttons
    POINTER_BUTTONS.forEach((button, index) => {
      this.hold(button, (buttons & buttonBit(index)) !== 0)
    })
  }

  private pollGamepads(): void {
    const { input } = this.world
    const pads = gamepads()
    for (let index = 0; index < Math.min(pads.length, MAX_PADS); index++) {
      const pad = pads[index]
      const isStandard = (pad?.mapping ?? 'standard') === 'standard'
      const { buttons = [], axes = [] } = (pad && !isStandard ? this.mapPad(pad) : pad) ?? {}
      PAD_BUTTONS.forEach((name, button) => {
        this.hold(`Pad${index}.${name}` as Button, buttons[button]?.pressed ?? false)
      })
      if (!this.isLive) continue
      const values = [axes[0], -axes[1], axes[2], -axes[3], buttons[6]?.value, buttons[7]?.value]
      PAD_AXES.forEach((name, axis) => {
        const control = `Pad${index}.${name}` as PadAxis
        const value = Math.max(-1, Math.min(1, values[axis] || 0))
        if (input.value(control) !== value) input.setAxis(control, value)
      })
    }
  }
}

/** Feeds a world's input from the page's keys and gamepads, and from the pointer and touches on an element. */
export function connectInput(world: World, element: HTMLElement, options: InputOptions = {}): InputConnection {
  checkOptions('connectInput', options, ['autoplay', 'mapPad'])
  checkCallback('connectInput: "mapPad"', options.mapPad)
  return new BrowserInput(world, element, options)
}
