import { IN_PASSES, LOOPS, STRIDES } from './modes'

export { IN_PASSES, LOOPS }

/** A strider sets off above this many metres per second, and rests below half of it. */
const SETTING_OFF: f32 = 0.2

/** The arguments of `advance`: the columns of Animated, Velocity and Playhead. */
@unmanaged
export class AdvanceTable {
  clip: usize
  rest: usize
  phase: usize
  stagger: usize
  speed: usize
  stride: usize
  seconds: usize
  loop: usize
  fade: usize
  restart: usize
  velocityX: usize
  velocityY: usize
  velocityZ: usize
  playing: usize
  played: usize
  step: usize
  offset: usize
  mode: usize
  fromPlaying: usize
  fromPlayed: usize
  fromStep: usize
  fromOffset: usize
  fromMode: usize
  fading: usize
  fadeStep: usize
  playheads: usize = 0
  animated: usize = 0
  moving: usize = 0
  dt: f32 = 0
}

function finite(value: f32): f32 {
  return value - value === 0 ? value : 0
}

/** Starts a clip, and fades from the one that shows most. */
function begin(table: AdvanceTable, id: usize, clip: u32): void {
  const row = id << 2
  const fade = load<f32>(table.fade + row)
  const playing = load<u32>(table.playing + row)
  if (playing === 0 || !(fade > 0)) store<f32>(table.fading + row, 0)
  else {
    if (load<f32>(table.fading + row) <= 0.5) {
      store<u32>(table.fromPlaying + row, playing)
      store<f64>(table.fromPlayed + (id << 3), load<f64>(table.played + (id << 3)))
      store<f32>(table.fromStep + row, load<f32>(table.step + row))
      store<f32>(table.fromOffset + row, load<f32>(table.offset + row))
      store<u8>(table.fromMode + id, load<u8>(table.mode + id))
      store<f32>(table.fading + row, 1)
    }
    store<f32>(table.fadeStep + row, min<f32>(1, table.dt / fade))
  }
  store<u32>(table.playing + row, clip)
  store<f64>(table.played + (id << 3), 0)
  store<u8>(table.restart + id, 0)
}

function fadeOn(table: AdvanceTable, id: usize): void {
  const row = id << 2
  const played = table.fromPlayed + (id << 3)
  store<f64>(played, load<f64>(played) + load<f32>(table.fromStep + row))
  store<f32>(table.fading + row, max<f32>(0, load<f32>(table.fading + row) - load<f32>(table.fadeStep + row)))
}

/** A job over the words of a bitset: moves each playhead on by a tick. */
export function advance(start: u32, end: u32, table: AdvanceTable, _worker: u32): void {
  const dt = table.dt
  for (let word: usize = start; word < end; word++) {
    const animated = load<u32>(table.animated + (word << 2))
    const moving = load<u32>(table.moving + (word << 2))
    for (let bits = load<u32>(table.playheads + (word << 2)); bits !== 0; bits &= bits - 1) {
      const bit = ctz(bits)
      const id = (word << 5) + bit
      const row = id << 2
      const lastMode = <u32>load<u8>(table.mode + id)
      let step: f32 = 0
      if ((animated >> bit) & 1) {
        const stride = load<f32>(table.stride + row)
        const seconds = load<f32>(table.seconds + row)
        let clip = load<u32>(table.clip + row)
        let mode: u32 = load<u8>(table.loop + id) !== 0 ? LOOPS : 0
        step = dt * load<f32>(table.speed + row)
        if (stride > 0) {
          const x = load<f32>(table.velocityX + row)
          const y = load<f32>(table.velocityY + row)
          const z = load<f32>(table.velocityZ + row)
          const pace: f32 = (moving >> bit) & 1 ? sqrt<f32>(x * x + y * y + z * z) : 0
          const rest = load<u32>(table.rest + row)
          if (rest !== 0 && pace < (lastMode & STRIDES ? SETTING_OFF / 2 : SETTING_OFF)) clip = rest
          else {
            step *= pace / stride
            mode |= IN_PASSES | STRIDES
          }
        } else if (seconds > 0) {
          step /= seconds
          mode |= IN_PASSES
        }
        step = inline.always(finite(step))
        const changed = (clip ^ load<u32>(table.playing + row)) | ((mode ^ lastMode) & IN_PASSES)
        if (changed | load<u8>(table.restart + id)) begin(table, id, clip)
        // Multiples of the golden ratio spread evenly, whichever ids there are.
        const staggered: f32 = load<u8>(table.stagger + id) !== 0 ? <f32>((<u32>id * 0x9e3779b9) >> 8) / 0x1000000 : 0
        store<f32>(table.offset + row, load<f32>(table.phase + row) + staggered)
        store<u8>(table.mode + id, mode)
      } else if ((lastMode & STRIDES) === 0) step = load<f32>(table.step + row)
      store<f32>(table.step + row, step)
      store<f64>(table.played + (id << 3), load<f64>(table.played + (id << 3)) + step)
      if (load<f32>(table.fading + row) > 0) fadeOn(table, id)
    }
  }
}
