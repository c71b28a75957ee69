export { type Building, building } from './buildings/building.ts'
export type {
  BuildingExitOptions,
  BuildingOptions,
  EscalatorOptions,
  FlightOptions,
  StoreyOptions,
  Zone,
} from './buildings/options.ts'
export {
  FleeFrom,
  GoalUnreachable,
  type Route,
  Walker,
  WalkerArrived,
  WalkerRelocated,
  WalkerStuck,
  WalkTo,
} from './components.ts'
export { Crowd, crowd } from './crowd.ts'
export { Focus } from './detail.ts'
export { evacuationScenario } from './evacuation/scenario.ts'
export { atHeight, type Point, type Polygon, rectangle } from './geometry/polygon.ts'
export { type FloorPlan, type FloorPlanOptions, floorPlan } from './ground/floor-plan.ts'
export { type HeightMap, type HeightMapOptions, heightMap } from './ground/height-map.ts'
export { type NavMesh, type NavMeshOptions, navMesh, type TriangleMesh } from './ground/nav-mesh.ts'
export { type Journey, type JourneyOptions, journey } from './journeys/journey.ts'
export type { JourneyStage, NextStage } from './journeys/stages.ts'
export type { JuPedSimFiles, ParsedJuPedSim } from './jupedsim/files.ts'
export { parseJuPedSim } from './jupedsim/parse-jupedsim.ts'
export type { DensityMap, DensityOptions, DensityPlot } from './measure/density.ts'
export type { ProgressWatch } from './measure/progress.ts'
export type { CrowdPlace, CrowdReport } from './measure/report.ts'
export type { Tracks, TracksOptions } from './measure/tracks.ts'
export {
  type OrcaOptions,
  orca,
  type SpeedModelOptions,
  type SteeringOptions,
  speedModel,
  steering,
  type WalkingModel,
} from './models.ts'
export { Navigation, type NavPath, navigation } from './navigation.ts'
export { Obstacle } from './obstacles/obstacle.ts'
export type { CrowdOptions } from './options.ts'
export { type ParameterSet, type PedestrianOptions, parameterSets, pedestrian } from './pedestrian.ts'
export type { Distribution } from './people/distribution.ts'
export {
  type Population,
  type PopulationOptions,
  type Profile,
  population,
  standardProfiles,
  type Traits,
} from './people/population.ts'
export { PreMovement, StairSpeed } from './people/traits.ts'
export { parseFloorPlan } from './plans/parse-floor-plan.ts'
export type { ParsedFloorPlan, ParseFloorPlanOptions, PlanStart, PlanUnits } from './plans/parsed-plan.ts'
export { planPoint } from './plans/plan-point.ts'
export type { BlastOptions } from './pushes.ts'
export type { CrowdResults, ResultsRecorder } from './results/results.ts'
export { type FlowField, type FlowFieldOptions, flowField } from './routes/flow-field.ts'
export { type Waypoints, type WaypointsOptions, waypoints } from './routes/waypoints.ts'
export { WalkerExited, type WalkerExitOptions, walkerExit } from './stations/exit.ts'
export { type AreaMeterOptions, areaMeter, type FlowMeterOptions, flowMeter } from './stations/meters.ts'
export { type WalkerSourceOptions, walkerSource } from './stations/source.ts'
