import { event } from '../../api/event.ts'
import { bool, entity, f32, oneOf, string, u8 } from '../../api/fields.ts'

/**
 * Asks the host to play or stop a sound. `loop` repeats it; `finish` lets a loop run to the end of its pass. `pitch` is
 * in semitones. A sound is told apart by its name and `source`, and is heard from there if `spatial` is set.
 * With `bidirectional`, a pass is the sound followed by its reverse.
 */
export const SoundRequest = event('SoundRequest', {
  action: oneOf(['play', 'loop', 'finish', 'stop']),
  sound: string(),
  source: entity(),
  volume: f32(1),
  pitch: f32(),
  spatial: bool(),
  bidirectional: bool(),
})

/** Asks the host to rumble a gamepad, with strengths from 0 to 1. Zero seconds stops it. */
export const VibrationRequest = event('VibrationRequest', {
  pad: u8(),
  left: f32(0.4),
  right: f32(),
  seconds: f32(0.5),
})

/** Asks the host to show, hide or lock the pointer. */
export const CursorRequest = event('CursorRequest', { mode: oneOf(['visible', 'hidden', 'locked']) })
