/** The arguments of the sweep. */
@unmanaged
export class HitTable {
  touching: usize
  culled: usize
  x: usize
  y: usize
  depth: usize
  isBallistic: usize
  fromHeight: usize
  fromX: usize
  fromY: usize
  radius: usize
  team: usize
  owner: usize
  hits: usize
  lifetime: usize
  scratch: usize
  /** Bullets outside these bounds are culled. */
  left: f32
  bottom: f32
  right: f32
  top: f32
  members: usize = 0
  targets: usize = 0
  targetCount: u32 = 0
  contacts: usize = 0
  clearances: usize = 0
  buckets: usize = 0
  links: usize = 0
  /** The grid has 2 to this power cells along each side. */
  sideBits: u32 = 0
  cellsPerUnit: f32 = 0
  /** Clearances are exact up to this many cells. With 0 they are all 0, and every bullet gets the exact test. */
  halo: u32 = 0
  dt: f32 = 0
  /** Boxes round the odd targets. A bullet that touches one gets the exact test. */
  zones: usize = 0
  zoneCount: u32 = 0
  /** Not 0 if any upright target has a graze zone, which sifting takes to be flat. */
  hasUprightZones: u32 = 0
}

/** A hurtbox, as a box with rounded corners. Neighbouring floats are loaded together, so their order matters. */
@unmanaged
export class Target {
  /** The box round its whole motion and its graze zone. */
  left: f32
  bottom: f32
  right: f32
  top: f32
  fromX: f32
  fromY: f32
  x: f32
  y: f32
  cos: f32
  sin: f32
  halfWidth: f32
  halfHeight: f32
  radius: f32
  graze: f32
  team: u32
  /** Not 0 if it is too far out or too large for clearances. */
  isOdd: u32
  ref: f64
  /** Where it begins and ends on the third axis. */
  floor: f32
  ceiling: f32
  /** Not 0 while it is in the list of contacts that is being made. */
  isListed: u32 = 0
  _padding: u32
}

/** Where a bullet meets a target. */
@unmanaged
export class Contact {
  /** How far through the tick, from 0 to 1. */
  fraction: f64
  target: u32
  isHit: u32
}
