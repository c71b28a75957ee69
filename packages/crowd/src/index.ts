export { type Point, type Polygon, rectangle } from './geometry/polygon.ts'
export { type FloorPlan, type FloorPlanOptions, floorPlan } from './ground/floor-plan.ts'
export { type NavMesh, type NavMeshOptions, navMesh, type TriangleMesh } from './ground/nav-mesh.ts'
export { Navigation, type NavPath, navigation } from './navigation.ts'
