import { activeCamera, type Button, type PadAxis, type World } from '@murmura/ecs-core'
import { checkCallback, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import { inputOf, isKey, kitOf, originOf, PAD_AXES, PAD_BUTTONS, POINTER_BUTTONS } from '@murmura/ecs-core/kit'
import { gamepads, hasPointerLock, type PadState } from './devices.ts'
import { PageKeys } from './page-keys.ts'

/** Options of `connectInput`. */
export interface InputOptions {
  /**
   * Feeds input before each tick until the player first presses something, as in an arcade's attract mode.
   * Default: the `autoplay` of the scenario that the world was started from.
   */
  readonly autoplay?: (world: World) => void
  /** Puts a pad that the browser has no standard mapping for into that order. Without a result, the pad is ignored. */
  readonly mapPad?: (pad: Gamepad) => PadState | undefined
  /**
   * The narrowest picture, as width over height, that the world's `Camera` was set for. A narrower one keeps that width
   * and shows more above and below. The world's viewport and pointer are then those of the band in the middle.
   */
  readonly minAspect?: number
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

/** These move about the page or begin a shortcut, so they do not mean that someone wants to play. */
const PASSING_KEYS = /^(Tab|Alt|Control|Meta|Shift)/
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

const connections = new WeakMap<World, BrowserInput>()

class BrowserInput implements InputConnection {
  private autoplay: InputOptions['autoplay']
  private readonly mapPad: NonNullable<InputOptions['mapPad']>
  private readonly minAspect: number
  private readonly pageKeys: PageKeys
  private readonly held = new Set<Button>()
  private readonly listening = new AbortController()
  private readonly stops: (() => void)[]
  private readonly world: World
  private readonly element: HTMLElement
  /** Pointer movement since the last update: a fast mouse sends many events per frame. */
  private readonly pointer = { x: 0, y: 0, seen: false, moved: false, dx: 0, dy: 0 }
  /** The world may hold what nobody does: after a pause, a restore, autoplay or an earlier connection. */
  private outOfStep: boolean

  constructor(world: World, element: HTMLElement, { autoplay, mapPad = warnOnce(), minAspect = 0 }: InputOptions) {
    this.minAspect = minAspect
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
    this.pageKeys = new PageKeys(element, signal)
    connections.set(world, this)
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
    const width = this.element.clientWidth
    const height = this.bandHeight(width, this.element.clientHeight)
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

  endAutoplay(): void {
    this.autoplay = undefined
    this.outOfStep = true
  }

  /** The height of the part of the picture that the world knows of. See `minAspect`. */
  private bandHeight(width: number, height: number): number {
    const isNarrow = width < height * this.minAspect
    return isNarrow && activeCamera(this.world) !== undefined ? width / this.minAspect : height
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
    if (down && this.autoplaying && !this.world.paused && !PASSING_KEYS.test(button)) this.endAutoplay()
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
    if (this.pageKeys.has(event)) return
    if (isKey(code)) this.hold(code, true)
    this.pageKeys.withhold(event)
    const text = key.length === 1 ? key : TYPING_KEYS[key]
    if (text !== undefined && !ctrlKey && !metaKey && this.isLive) this.world.input.type(text)
  }

  private point(event: PointerEvent): void {
    if (!event.isPrimary) return
    const { element, pointer } = this
    const { left, top, width, height } = element.getBoundingClientRect()
    const band = this.bandHeight(width, height)
    if (hasPointerLock(element)) {
      pointer.dx += event.movementX / width
      pointer.dy += event.movementY / band
    } else {
      Object.assign(pointer, {
        x: (event.clientX - left) / width,
        y: (event.clientY - top - (height - band) / 2) / band,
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

/** Stops a world's scripted input, whether or not a connection has taken it over. */
export function endAutoplay(world: World): void {
  takeScenarioAutoplay(world)
  connections.get(world)?.endAutoplay()
}

/** Feeds a world's input from the page's keys and gamepads, and from the pointer and touches on an element. */
export function connectInput(world: World, element: HTMLElement, options: InputOptions = {}): InputConnection {
  checkOptions('connectInput', options, ['autoplay', 'mapPad', 'minAspect'])
  checkNumber('connectInput: "minAspect"', options.minAspect ?? 0, { min: 0 })
  checkCallback('connectInput: "mapPad"', options.mapPad)
  return new BrowserInput(world, element, options)
}
