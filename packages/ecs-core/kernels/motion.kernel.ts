import { laneMask } from './lanes'

/** The arguments of `move`. */
@unmanaged
export class MoveTable {
  members: usize = 0
  x: usize
  y: usize
  z: usize
  speedX: usize
  speedY: usize
  speedZ: usize
  dt: f32 = 0
}

/** Adds velocity times dt to position, for the entities in a range of bitset words. */
export function move(firstWord: i32, endWord: i32, table: MoveTable, _worker: i32): void {
  const members = table.members
  const x = table.x
  const y = table.y
  const z = table.z
  const speedX = table.speedX
  const speedY = table.speedY
  const speedZ = table.speedZ
  const dt = f32x4.splat(table.dt)
  for (let word = firstWord; word < endWord; word++) {
    let bits = load<u32>(members + ((<usize>word) << 2))
    let at = (<usize>word) << 7
    if (bits === <u32>-1) {
      for (const end = at + 128; at < end; at += 16) {
        v128.store(x + at, f32x4.add(v128.load(x + at), f32x4.mul(v128.load(speedX + at), dt)))
        v128.store(y + at, f32x4.add(v128.load(y + at), f32x4.mul(v128.load(speedY + at), dt)))
        v128.store(z + at, f32x4.add(v128.load(z + at), f32x4.mul(v128.load(speedZ + at), dt)))
      }
      continue
    }
    for (; bits !== 0; bits >>= 4, at += 16) {
      const mask = laneMask(bits)
      inline.always(moveLanes(x + at, speedX + at, dt, mask))
      inline.always(moveLanes(y + at, speedY + at, dt, mask))
      inline.always(moveLanes(z + at, speedZ + at, dt, mask))
    }
  }
}

function moveLanes(position: usize, velocity: usize, dt: v128, mask: v128): void {
  const before = v128.load(position)
  v128.store(position, v128.bitselect(f32x4.add(before, f32x4.mul(v128.load(velocity), dt)), before, mask))
}
