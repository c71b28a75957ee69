// What the walking kernels share with TypeScript.

/** The arguments of every job of one tick. */
@unmanaged
export class Step {
  // Columns, by entity id.
  x: usize
  y: usize
  z: usize
  velocityX: usize
  velocityZ: usize
  radius: usize
  speed: usize
  priority: usize
  model: usize
  aim: usize
  aimX: usize
  aimZ: usize
  within: usize
  route: usize
  guide: usize
  level: usize
  upSpeed: usize
  downSpeed: usize
  hasStairSpeed: usize
  fleeX: usize
  fleeZ: usize
  headingX: usize
  headingZ: usize
  lastX: usize
  lastZ: usize
  anchorX: usize
  anchorZ: usize
  stalled: usize
  heldUp: usize
  remainderX: usize
  remainderZ: usize
  calm: usize
  restRadius: usize
  restSpeed: usize
  restModel: usize
  pushX: usize
  pushZ: usize
  /** The ticks for which a walker's present decision must do, as a byte. */
  periods: usize
  state: usize
  stage: usize
  orderX: usize
  orderY: usize
  orderZ: usize
  orderWithin: usize
  orderTarget: usize
  goalX: usize
  goalY: usize
  goalZ: usize
  goalWithin: usize
  goalTarget: usize
  goalRoute: usize
  delay: usize
  status: usize
  hasOrder: usize
  rotationX: usize
  rotationY: usize
  rotationZ: usize
  rotationW: usize
  hasRotation: usize
  // Set as the work space grows, or on each tick.
  // By place among all walkers.
  everyone: usize = 0
  duties: usize = 0
  starts: usize = 0
  // By place in the list of this tick's walkers: those who think, then those whom they may see.
  ids: usize = 0
  roster: usize = 0
  bodies: usize = 0
  extents: usize = 0
  slots: usize = 0
  outcomes: usize = 0
  nearGoal: usize = 0
  // By slot, which is the place in cell order.
  order: usize = 0
  sortedBodies: usize = 0
  sortedX: usize = 0
  sortedY: usize = 0
  sortedZ: usize = 0
  moves: usize = 0
  // Shared tables.
  cellStarts: usize = 0
  /** The addresses of models and fields, by the code that a column holds for them. */
  definitions: usize = 0
  walls: usize = 0
  triangles: usize = 0
  relief: usize = 0
  levels: usize = 0
  mouths: usize = 0
  obstacles: usize = 0
  guides: usize = 0
  packings: usize = 0
  foci: usize = 0
  zones: usize = 0
  scratch: usize = 0
  scratchBytes: usize = 0
  candidateBytes: usize = 0
  population: i32 = 0
  count: i32 = 0
  thinkers: i32 = 0
  focusCount: i32 = 0
  guideCount: i32 = 0
  levelCount: i32 = 0
  floorCount: i32 = 0
  /** How many times a far walker's period may double. */
  doublings: i32
  tick: u32 = 0
  seed: u32 = 0
  /** 0 if no walker has a `WalkTo`. */
  anyOrders: i32 = 0
  /** 0 if no walker has a `Rotation`. */
  anyRotations: i32 = 0
  /** 0 if no order is over. Set by `survey`. */
  anyOver: i32 = 0
  /** The same for walkers that sleep, and for those that are pushed. */
  anyAsleep: i32 = 0
  anyPushed: i32 = 0
  /** The share of a push that is left after a tick. */
  pushKept: f32
  dt: f32 = 0
  stuckAfter: f32
  wallInset: f32 = 0
  wrapMinX: f32 = 0
  wrapMinZ: f32 = 0
  wrapSizeX: f32 = 0
  wrapSizeZ: f32 = 0
  // Written by `sortIntoCells`.
  wallReach: f32 = 0
  columnsPerMetre: f32 = 0
  rowsPerMetre: f32 = 0
  stride: i32 = 0
  firstCell: i32 = 0
  cellMask: i32 = 0
  /** How far apart in the table the cells of a building's floors start. */
  floorStride: i32 = 0
  /** 1 if all walkers have the same steering model. */
  isOneFlock: i32 = 0
}

/** What a walker's neighbours and its model need to know of it: one cache line. */
@unmanaged
export class Body {
  x: f32
  z: f32
  velocityX: f32
  velocityZ: f32
  radius: f32
  /** Right of way: of two walkers, each takes the share of avoidance that the other's weight has of their sum. */
  weight: f32
  id: u32
  model: Model
  preferredX: f32
  preferredZ: f32
  speed: f32
  y: f32
  headingX: f32
  headingZ: f32
  fleeX: f32
  fleeZ: f32
}

/** What a model decided for one walker. */
@unmanaged
export class Move {
  velocityX: f32
  velocityZ: f32
  headingX: f32
  headingZ: f32
  x: f32
  y: f32
  z: f32
  unused: f32
}

/** A circle of full detail. */
@unmanaged
export class FocusPoint {
  x: f32
  z: f32
  radius: f32
}

/** The settings of a local model. Each kind reads its own. */
@unmanaged
export class Model {
  kind: i32
  neighbors: i32
  range: f32
  slowingRadius: f32
  maxSpeed: f32
  wallRange: f32
  wallHorizon: f32
  horizon: f32
  keepRight: f32
  insistence: f32
  timeGap: f32
  repulsion: f32
  repulsionRange: f32
  wallRepulsion: f32
  wallRepulsionRange: f32
  anticipation: f32
  turningTime: f32
  crowding: f32
  crowdingRange: f32
  sideRoom: f32
  maxForce: f32
  mass: f32
  prioritised: i32
  avoidWalls: f32
  separation: f32
  flee: f32
  seek: f32
  alignment: f32
  cohesion: f32
  wander: f32
  wanderRadius: f32
  wanderDistance: f32
  wanderDrift: f32
}

/** A bounded grid whose cells each list the addresses of some items. */
@unmanaged
export class CellLists {
  minX: f32
  minZ: f32
  cellsPerMetre: f32
  columns: i32
  rows: i32
  starts: usize
  items: usize
}

@unmanaged
export class Wall {
  fromX: f32
  fromZ: f32
  toX: f32
  toZ: f32
  /** The wall stops walkers whose feet are between these heights. */
  minY: f32
  maxY: f32
}

/** A piece of ground: a corner, the map from an offset to shares of its two edges, and the rise along each edge. */
@unmanaged
export class Triangle {
  x: f32
  y: f32
  z: f32
  firstPerX: f32
  firstPerZ: f32
  secondPerX: f32
  secondPerZ: f32
  firstRise: f32
  secondRise: f32
}

/** A flow field's grid, and the work space for settling it. Its outer three rings of cells are always blocked. */
@unmanaged
export class FlowGrid {
  /** The radii that it has been found to serve, and the field's next grid. */
  leastRadius: f32 = 0
  mostRadius: f32 = 0
  next: usize = 0
  /** In a building, these stand for all the rest: the grid of each floor, and a `Signpost` for each mouth. */
  floors: usize = 0
  signposts: usize = 0
  minX: f32
  minZ: f32
  cellSize: f32
  linkRange: f32
  /** How far the lists of obstacles reach, and a walker looks for a node. */
  sight: f32
  columns: i32
  rows: i32
  nodes: usize
  posts: usize
  postCount: i32
  obstacles: usize
  costs: usize = 0
  marks: usize = 0
  heap: usize = 0
  /** The room in the heap for links that better an earlier one. */
  spare: i32 = 0
}

@unmanaged
export class FieldNode {
  /** The travel cost to the nearest goal or, when cut off, to a dead end. Infinite when blocked. */
  travel: f32
  /** The way there, as x and z in 16 bits each, or 0 where cells cannot show it. The lowest bits hold marks. */
  direction: i32
}

/** A node off the lattice. */
@unmanaged
export class Post {
  x: f32
  z: f32
  cell: i32
}

export enum ModelKind {
  orca,
  speedModel,
  steering,
}

/** Walkers further apart in height are on different storeys. */
export const STOREY: f32 = 1.8

/** What a walker is steered towards. */
export enum Aim {
  idle,
  hold,
  goal,
  throughPoint,
  alongField,
}

/** What a walker does on this tick. */
export enum Duty {
  thinks,
  coasts,
  sleeps,
}

/** How far a walker has got with its `WalkTo`. From `coasting` on, the kernels need no help. */
export enum OrderState {
  none,
  delayed,
  guided,
  coasting,
  over,
  /** It has arrived, and will follow when its goal moves on. */
  resting,
}

/** The codes of a walker's `state`. */
export enum State {
  idle,
  waiting,
  moving,
  arrived,
  stuck,
  unreachable,
}

/** The codes of an order's `status`. */
export enum Status {
  running,
  done,
  failed,
}

/** What a tick has to tell about a walker. `wrapped` and `joined` are bits that go with any of the rest. */
export enum Outcome {
  reached = 1,
  cutOff,
  stalled,
  freed,
  wrapped = 8,
  joined = 16,
}

export function floatAt(array: usize, index: usize): f32 {
  return load<f32>(array + (index << 2))
}

export function setFloat(array: usize, index: usize, value: f32): void {
  store<f32>(array + (index << 2), value)
}

export function wordAt(array: usize, index: usize): u32 {
  return load<u32>(array + (index << 2))
}

export function setWord(array: usize, index: usize, value: u32): void {
  store<u32>(array + (index << 2), value)
}

export function bodyAt(bodies: usize, index: usize): Body {
  return changetype<Body>(bodies + index * offsetof<Body>())
}

export function moveAt(step: Step, slot: usize): Move {
  return changetype<Move>(step.moves + slot * offsetof<Move>())
}

export function modelOf(step: Step, e: usize): Model {
  return changetype<Model>(wordAt(step.definitions, wordAt(step.model, e)))
}

/** The seconds until a walker thinks again. */
export function intervalOf(step: Step, e: usize): f32 {
  return step.focusCount === 0 ? step.dt : step.dt * <f32>load<u8>(step.periods + e)
}

export function isPushed(step: Step, e: usize): bool {
  return (wordAt(step.pushX, e) | wordAt(step.pushZ, e)) << 1 !== 0
}
