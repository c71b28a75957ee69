import { CursorRequest, SoundRequest, VibrationRequest, type World } from '@murmura/ecs-core'
import { checkOptions } from '@murmura/ecs-core/base'
import { gamepads, hasPointerLock } from './devices.ts'
import { Reruns } from './reruns.ts'
import { type SoundSource, Speaker } from './speaker.ts'

/** A mouse lets sound begin as it goes down, but a finger only as it lifts. */
const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'touchend', 'click']

/** Options of `connectRequests`. */
export interface RequestOptions {
  /** The sound behind each name that a `SoundRequest` uses: `(name) => \`/sounds/${name}.ogg\``. */
  readonly sounds?: SoundSource
}

/**
 * Carries out a world's sound, vibration and cursor requests. A pointer lock begins at the next click on the element.
 * Returns the function that stops it, as disposing the world does too.
 */
export function connectRequests(world: World, element: HTMLElement, options: RequestOptions = {}): () => void {
  checkOptions('connectRequests', options, ['sounds'])
  const speaker = new Speaker(world, options.sounds ?? (() => undefined))
  const reruns = new Reruns(world)
  const listening = new AbortController()
  let wantsLock = false

  const setCursor = (mode: 'visible' | 'hidden' | 'locked'): void => {
    element.style.cursor = mode === 'hidden' ? 'none' : ''
    wantsLock = mode === 'locked'
    if (!wantsLock && hasPointerLock(element)) document.exitPointerLock()
  }
  const stop = (): void => {
    if (listening.signal.aborted) return
    listening.abort()
    for (const each of stops) each()
    setCursor('visible')
    speaker.dispose()
  }
  const stops = [
    reruns.listen(
      SoundRequest,
      ({ action, sound }) => `${action} ${sound}`,
      (request) => speaker.handle(request),
    ),
    world.events(CursorRequest).listen(({ mode }) => setCursor(mode)),
    reruns.listen(
      VibrationRequest,
      ({ pad, seconds }) => `${pad} ${seconds > 0}`,
      ({ pad, left, right, seconds }) => {
        const motor = gamepads()[pad]?.vibrationActuator
        const rumble = { duration: seconds * 1000, strongMagnitude: left, weakMagnitude: right }
        // A pad without motors refuses, and there is nothing to do about that.
        void (seconds > 0 ? motor?.playEffect('dual-rumble', rumble) : motor?.reset())?.catch(() => {})
      },
    ),
    world.onTick(() => {
      reruns.endTick()
      // In the past, the source of a loop may not have been spawned yet.
      if (!reruns.isBehind) speaker.update()
    }),
    world.onRestore(() => reruns.rewind()),
    world.onDispose(stop),
  ]
  const { signal } = listening
  for (const type of options.sounds ? GESTURES : []) {
    window.addEventListener(type, () => speaker.wake(), { signal, capture: true })
  }
  // A browser refuses a lock just after the user has left one; the next click tries again.
  element.addEventListener('click', () => wantsLock && element.requestPointerLock()?.catch(() => {}), { signal })
  return stop
}
