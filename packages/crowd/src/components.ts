import {
  type BehaviorStatus,
  type BehaviorView,
  bool,
  type Component,
  component,
  type Entity,
  entity,
  event,
  f32,
  f64,
  oneOf,
  Position,
  shared,
  Velocity,
  type World,
} from '@murmura/ecs-core'
import { Course } from './course.ts'
import { DEFAULT_MODEL, type WalkingModel } from './models.ts'
import type { FlowField } from './routes/flow-field.ts'
import type { Waypoints } from './routes/waypoints.ts'

/** A way that many walkers can share. */
export type Route = FlowField | Waypoints

const STATUS = oneOf(['running', 'done', 'failed'])

const WALKER_FIELDS = {
  radius: f32(0.25),
  /** The speed that it likes to go at, in metres per second. */
  speed: f32(1.34),
  /** Right of way under `orca`: of two walkers, each gives way in proportion to the other's priority. */
  priority: f32(1),
  /** Default: `orca` with its default options. */
  model: shared<WalkingModel>('walking model'),
  /** How its `WalkTo` is going. The crowd writes this. */
  state: oneOf(['idle', 'waiting', 'moving', 'arrived', 'stuck', 'unreachable']),
}

const WALK_TO_FIELDS = {
  /** The goal, unless there is a `target` or a `route`. `y` only picks the storey of a navigation mesh. */
  x: f32(),
  y: f32(),
  z: f32(),
  /** An entity to walk to, wherever it goes. */
  target: entity(),
  /** Whether to head for where the target will be. */
  lead: bool(),
  /** Whether to keep up with the target, or with a field's entities, after arriving. The order is then never `done`. */
  follow: bool(),
  /** A flow field or waypoints to follow. */
  route: shared<Route>('route'),
  /** How near counts as arriving. If the goal is a walker or an obstacle, this is the gap between the two. */
  within: f32(0.25),
  /** Seconds left before it sets off. Giving it to a walker that is under way starts the order again. */
  delay: f64(),
  /** Seconds without headway after which a stuck walker gives up. */
  patience: f32(Infinity),
  /** The crowd writes this. Set it to `running` to do the same again. */
  status: STATUS,
}

const FLEE_FROM_FIELDS = {
  /** The danger, unless there is a `target`. */
  x: f32(),
  z: f32(),
  target: entity(),
  /** Whether to flee from where the target will be. */
  lead: bool(),
  /** How far away is safe. */
  distance: f32(10),
  /** `done` while the walker is safe. The crowd writes this. */
  status: STATUS,
}

const STATE_LOOKS = {
  idle: 'idle',
  waiting: 'active',
  moving: 'active',
  arrived: 'success',
  stuck: 'failure',
  unreachable: 'failure',
} as const

function describeWalker(world: World, walker: Entity): BehaviorView {
  const { model = DEFAULT_MODEL, state } = world.get(walker, Walker)
  const children: BehaviorView[] = [{ label: 'model', detail: `${model.name} (${model.type})` }]
  if (world.has(walker, WalkTo)) {
    const { route, target, x, z } = world.get(walker, WalkTo)
    const goal = route?.name ?? (target === undefined ? `${x.toFixed(1)}, ${z.toFixed(1)}` : `entity ${target}`)
    children.push({ label: 'goal', detail: goal })
  }
  return { label: 'Walker', state: STATE_LOOKS[state], detail: state, children }
}

/** A disc on the XZ plane that the crowd moves. With no order it keeps its place. With a `Rotation` it faces ahead. */
export const Walker: Component<typeof WALKER_FIELDS> = component('Walker', WALKER_FIELDS, {
  requires: [Position, Velocity, Course],
  drives: true,
  plugin: 'crowd',
  describe: describeWalker,
})

/** An order to go somewhere. Changing the goal starts it again, and removing it stops the walker. */
export const WalkTo: Component<typeof WALK_TO_FIELDS> = component('WalkTo', WALK_TO_FIELDS, {
  requires: [Walker],
  status: (world, walker): BehaviorStatus => STATUS.choices[world.store(WalkTo).status[walker]],
})

/** An order to keep away from a place or an entity. While the danger is near, it comes before a `WalkTo`. */
export const FleeFrom: Component<typeof FLEE_FROM_FIELDS> = component('FleeFrom', FLEE_FROM_FIELDS, {
  requires: [Walker],
  status: (world, walker): BehaviorStatus => STATUS.choices[world.store(FleeFrom).status[walker]],
})

/** A walker has reached its goal. */
export const WalkerArrived = event('WalkerArrived', { walker: entity() })

/** A walker has made no headway for the crowd's `stuckAfter` seconds. It keeps trying. */
export const WalkerStuck = event('WalkerStuck', { walker: entity() })

/** A walker cannot get to its goal, and has stopped. */
export const GoalUnreachable = event('GoalUnreachable', { walker: entity() })

/** A walker was in a wall, in an obstacle or off the ground at `x`, `z`, and has been moved to the nearest place to stand. */
export const WalkerRelocated = event('WalkerRelocated', { walker: entity(), x: f32(), z: f32() })
