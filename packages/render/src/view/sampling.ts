import { type AnimationClip, type KeyframeTrack, Quaternion } from 'three'

/** Frames per second. */
const [SLOWEST, FASTEST] = [24, 120]
/** Radians from one frame to the next. A shader blends matrices, which cuts the corner of a wider swing. */
const WIDEST_SWING = 0.2
const [from, to] = [new Quaternion(), new Quaternion()]

/** The shortest time between two keys, and the most radians per second. */
function paceOf(track: KeyframeTrack): { gap: number; speed: number } {
  const { times, values } = track
  const size = track.getValueSize()
  // A key of a cubic spline has a tangent on each side of its value.
  const middle = (size - 4) / 2
  let [gap, speed] = [Infinity, 0]
  for (let key = 1; key < times.length; key++) {
    const seconds = times[key] - times[key - 1]
    if (!(seconds > 0)) continue
    gap = Math.min(gap, seconds)
    if (track.ValueTypeName !== 'quaternion') continue
    const angle = from.fromArray(values, (key - 1) * size + middle).angleTo(to.fromArray(values, key * size + middle))
    speed = Math.max(speed, angle / seconds)
  }
  return { gap, speed }
}

/** How many steps to bake a clip in, so that frames fall on its keys, and between them where a joint turns fast. */
export function stepsFor({ tracks, duration }: AnimationClip): number {
  const paces = tracks.map(paceOf)
  const keys = Math.max(1, Math.round(duration / Math.min(...paces.map(({ gap }) => gap))))
  const rate = Math.max(SLOWEST, ...paces.map(({ speed }) => speed / WIDEST_SWING))
  const steps = keys * Math.ceil((duration * rate) / keys - 0.01)
  return Math.max(1, Math.min(steps, Math.round(duration * FASTEST)))
}
