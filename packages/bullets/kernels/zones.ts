// Odd targets draw no clearances, so the bullets near them are found by comparing boxes.
import { HitTable } from './hit-table'
import { OLD_X, OLD_Y } from './scratch'

function overlaps(now: v128, before: v128, radius: v128, edges: usize): v128 {
  // In this order, an old position of NaN drops out.
  const reachesUp = f32x4.ge(f32x4.add(f32x4.pmax(now, before), radius), v128.load32_splat(edges))
  return v128.and(reachesUp, f32x4.le(f32x4.sub(f32x4.pmin(now, before), radius), v128.load32_splat(edges, 8)))
}

/** One bit for each of 64 bullets whose sweep touches a zone. Their old positions are in `lanes`. */
export function inZones(table: HitTable, first: usize, lanes: usize): u64 {
  const xs = table.x + first * 4
  const ys = table.y + first * 4
  const radii = table.radius + first * 4
  let all: u64 = 0
  for (let zone = table.zones, end = zone + table.zoneCount * 16; zone < end; zone += 16) {
    let bits: u64 = 0
    let at: usize = 256
    do {
      at -= 16
      const radius = f32x4.abs(v128.load(radii + at))
      const across = inline.always(overlaps(v128.load(xs + at), v128.load(lanes + at, OLD_X), radius, zone))
      const along = inline.always(overlaps(v128.load(ys + at), v128.load(lanes + at, OLD_Y), radius, zone + 4))
      bits = (bits << 4) | <u64>(<u32>i32x4.bitmask(v128.and(across, along)))
    } while (at > 0)
    all |= bits
  }
  return all
}
