/** Twice the signed area of a triangle: its sign tells the side of the line from A to B on which P lies. */
export function sideOf(ax: number, az: number, bx: number, bz: number, px: number, pz: number): number {
  return (bx - ax) * (pz - az) - (bz - az) * (px - ax)
}

/** Whether the segment from A to B crosses or touches the one from C to D. */
export function segmentsMeet(
  ax: number,
  az: number,
  bx: number,
  bz: number,
  cx: number,
  cz: number,
  dx: number,
  dz: number,
): boolean {
  if (Math.max(ax, bx) < Math.min(cx, dx) || Math.max(cx, dx) < Math.min(ax, bx)) return false
  if (Math.max(az, bz) < Math.min(cz, dz) || Math.max(cz, dz) < Math.min(az, bz)) return false
  return (
    sideOf(ax, az, bx, bz, cx, cz) * sideOf(ax, az, bx, bz, dx, dz) <= 0 &&
    sideOf(cx, cz, dx, dz, ax, az) * sideOf(cx, cz, dx, dz, bx, bz) <= 0
  )
}

/** The share of the way from A to B, from 0 to 1, at which the segment is nearest to P. */
export function nearestShare(ax: number, az: number, bx: number, bz: number, px: number, pz: number): number {
  const squared = (bx - ax) * (bx - ax) + (bz - az) * (bz - az)
  return squared === 0 ? 0 : Math.min(1, Math.max(0, ((px - ax) * (bx - ax) + (pz - az) * (bz - az)) / squared))
}

/** The length of a vector on the ground. */
export function lengthOf(x: number, z: number): number {
  return Math.sqrt(x * x + z * z)
}

/** The distance from P to the segment from A to B. */
export function distanceToSegment(ax: number, az: number, bx: number, bz: number, px: number, pz: number): number {
  const share = nearestShare(ax, az, bx, bz, px, pz)
  return lengthOf(ax + share * (bx - ax) - px, az + share * (bz - az) - pz)
}
