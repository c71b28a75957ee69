import { MurmuraError, type ScenarioView } from '@murmura/ecs-core'
import { checkOptions, show } from '@murmura/ecs-core/base'
import { kitOf, originOf } from '@murmura/ecs-core/kit'
import { type Camera, Color, Scene, type WebGLRenderer } from 'three'
import { connectInput, type InputConnection, type InputOptions } from '../host/input.ts'
import { connectRequests, type RequestOptions } from '../host/requests.ts'
import type { View, ViewOptions, WorldView } from '../view/view.ts'
import { FreeCamera, groundUnder, inScene, isCloseUp, keepWidth, viewOfEverything } from './framing.ts'
import { Lighting } from './lighting.ts'

/** Options of `createStage`. */
export interface StageOptions extends ViewOptions, InputOptions, RequestOptions {
  /** What to show while the world has no `Camera` entity. Default: its scenario's `view`, or all that has a position. */
  readonly framing?: ScenarioView
  /** Whether the picture can be dragged and zoomed. Default: only while the world has no `Camera` entity. */
  readonly navigable?: boolean
  /** 0xRRGGBB. Default: a dark blue. */
  readonly background?: number
  /** Called after each frame is drawn. */
  readonly onFrame?: () => void
  /** Called when a frame throws, after the world has been paused. Default: it is reported as an uncaught error. */
  readonly onError?: (error: unknown) => void
  /** Called once what `onError` was told of is past: the world has run on or been restored, and is drawn again. */
  readonly onRecover?: () => void
}

/** A world playing in a page. */
export interface Stage<Renderer = WebGLRenderer> {
  readonly view: View
  readonly input: InputConnection
  readonly scene: Scene
  readonly renderer: Renderer
  /** The element that the renderer draws into. */
  readonly canvas: HTMLCanvasElement
  /** The camera of the last frame. */
  readonly camera: Camera
  /** Stops the loop and frees the canvas. Disposing the world does this too. */
  dispose(): void
}

/** What a stage asks of either of three's renderers. */
interface StageRenderer extends Pick<WebGLRenderer, 'domElement' | 'setSize' | 'render' | 'dispose'> {
  readonly shadowMap: { enabled: boolean }
  setAnimationLoop(callback: ((now: number) => void) | null): unknown
  forceContextLoss?(): void
}

/** With more entities than this in view, a second pass for shadows costs more than it shows. */
const MAX_SHADOWED = 20_000
const OPTIONS = [
  'shapes',
  'bars',
  'autoplay',
  'mapPad',
  'sounds',
  'framing',
  'navigable',
  'background',
  'onFrame',
  'onError',
  'onRecover',
  'minAspect',
]

function fitCanvas(renderer: StageRenderer): number {
  const { domElement: canvas } = renderer
  const ratio = Math.min(devicePixelRatio, 2)
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.max(1, Math.round(size * ratio)))
  if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false)
  return width / height
}

/** Refuses bad arguments of `createStage`. */
export function checkStage(container: HTMLElement, options: StageOptions, further: readonly string[] = []): void {
  checkOptions('createStage', options, [...OPTIONS, ...further])
  if (!(container instanceof HTMLElement))
    throw new MurmuraError(`createStage needs an element to draw in, but got ${show(container)}.`)
}

/** Plays a view's world with a new renderer, and disposes both at the end. */
export function play<Renderer extends StageRenderer>(
  view: WorldView,
  renderer: Renderer,
  container: HTMLElement,
  options: StageOptions,
): Stage<Renderer> {
  const { world } = view
  const { autoplay, sounds, background = 0x0b0f1a, onFrame, onError, onRecover, minAspect = 0 } = options
  const whole = originOf(world)?.view
  const chosenFraming = options.framing ?? whole
  const framing = inScene(chosenFraming ?? viewOfEverything(world))
  renderer.shadowMap.enabled = true
  const canvas = container.appendChild(renderer.domElement)
  canvas.style.cssText = 'display: block; width: 100%; height: 100%'
  // In a container without a height, the canvas would otherwise grow with its own pixel size.
  canvas.style.contain = 'size'
  if (canvas.clientHeight === 0) canvas.style.height = '100vh'
  const input = connectInput(world, canvas, { autoplay, mapPad: options.mapPad, minAspect })
  const stopRequests = connectRequests(world, canvas, { sounds })
  const isClose = isCloseUp(framing, whole)
  const free = new FreeCamera(framing, canvas, isClose)
  const lighting = new Lighting()
  const ground = groundUnder(isClose ? inScene(whole) : framing)
  const scene = new Scene().add(lighting.object, view.object, ground)
  scene.background = new Color(background)
  let camera: Camera = free.camera(1, undefined)
  let lastFrame: number | undefined
  let failing = false
  /** Since an error: the clock's count of changes at that time. */
  let failedAt: number | undefined
  const { clock } = kitOf(world)
  let hasShadows = false

  const frame = (seconds: number): void => {
    input.update()
    world.advance(seconds)
    if (!canvas.isConnected) return
    const aspect = fitCanvas(renderer)
    const own = keepWidth(view.camera(aspect), aspect / minAspect)
    free.controls.enabled = options.navigable ?? own === undefined
    camera = free.camera(aspect, own)
    view.object.scale.z = own === undefined && framing.plane === 'xz' && framing.zUp ? -1 : 1
    ground.visible = own === undefined && chosenFraming?.plane === 'xz'
    view.update(camera)
    // Turning shadows on or off recompiles shaders, so it must not flicker.
    hasShadows = view.drawn <= MAX_SHADOWED * (hasShadows ? 1.25 : 1)
    lighting.aim(camera, hasShadows)
    renderer.render(scene, camera)
    onFrame?.()
  }
  renderer.setAnimationLoop((now) => {
    const seconds = Math.max(0, now - (lastFrame ?? now)) / 1000
    lastFrame = now
    try {
      frame(seconds)
      failing = false
      if (failedAt === undefined || failedAt === clock.runs) return
      failedAt = undefined
      onRecover?.()
    } catch (error) {
      world.paused = true
      // What cannot be drawn fails again on every frame, and is reported once.
      if (!failing) (onError ?? reportError)(error)
      failing = true
      failedAt = clock.runs
    }
  })

  let disposed = false
  const dispose = (): void => {
    if (disposed) return
    disposed = true
    stopWatching()
    stopRequests()
    renderer.setAnimationLoop(null)
    for (const each of [
      input,
      view,
      free.controls,
      lighting,
      ground.geometry,
      ground.material,
      ground.material.map,
      renderer,
    ])
      each?.dispose()
    // A page may hold only a few contexts, and the collector is in no hurry.
    renderer.forceContextLoss?.()
    canvas.remove()
  }
  const stopWatching = world.onDispose(dispose)
  return {
    view,
    input,
    scene,
    renderer,
    canvas,
    get camera(): Camera {
      return camera
    },
    dispose,
  }
}
