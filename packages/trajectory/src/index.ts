export { Trajectories } from './component/followers.ts'
export type { Plane } from './component/plane.ts'
export { trajectories } from './component/plugin.ts'
export {
  type Placement,
  Trajectory,
  type TrajectoryDefinition,
  TrajectoryEnded,
  type TrajectoryOptions,
  trajectory,
} from './component/trajectory.ts'
export { type ParsePathOptions, parsePath } from './parse-path.ts'
export type { BezierOptions, BezierPoint } from './paths/bezier.ts'
export { bezier, blend, circle, linear, pathType, sequence, toPath, velaccel } from './paths/builders.ts'
export type { CircleOptions } from './paths/circle.ts'
export type { CustomMotion, PathTypeOptions } from './paths/custom.ts'
export type { LinearOptions } from './paths/linear.ts'
export type { Matrix, Vector2 } from './paths/matrix.ts'
export type { Path, PathData, PathLike } from './paths/path.ts'
export type { VelaccelOptions } from './paths/velaccel.ts'
export { createPlayer, type PathPlayer } from './player/player.ts'
export { createPlayerPool, type PlayerPool } from './player/player-pool.ts'
export type { LiveChanges, PlayingPath } from './player/run.ts'
