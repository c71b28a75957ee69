// Motion at a steady acceleration.
import { putSums } from './block'
import { COEFFICIENTS } from './program'

export function travelled(time: v128, speed: v128, halfGain: v128): v128 {
  return f32x4.mul(time, f32x4.add(speed, f32x4.mul(time, halfGain)))
}

/** `times` are the term's own, in 32 bits. */
export function putParabola(term: usize, times: usize, lanes: usize, earlier: usize, adds: bool): void {
  const speedX = v128.load(term, COEFFICIENTS)
  const speedY = v128.load(term, COEFFICIENTS + 16)
  const gainX = v128.load(term, COEFFICIENTS + 32)
  const gainY = v128.load(term, COEFFICIENTS + 48)
  let time = v128.load(times)
  inline.always(putSums(lanes, earlier, adds, travelled(time, speedX, gainX), travelled(time, speedY, gainY)))
  time = v128.load(times, 16)
  inline.always(putSums(lanes + 16, earlier + 16, adds, travelled(time, speedX, gainX), travelled(time, speedY, gainY)))
  time = v128.load(times, 32)
  inline.always(putSums(lanes + 32, earlier + 32, adds, travelled(time, speedX, gainX), travelled(time, speedY, gainY)))
  time = v128.load(times, 48)
  inline.always(putSums(lanes + 48, earlier + 48, adds, travelled(time, speedX, gainX), travelled(time, speedY, gainY)))
}
