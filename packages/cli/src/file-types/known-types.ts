import { isSave } from '../io/files.ts'
import type { FileType } from './file-type.ts'

const GEOJSON_TYPE = /^(Feature|FeatureCollection|GeometryCollection|Polygon|MultiPolygon)$/

/** The data files that `check`, `run` and `bench` read. The first that matches is used. */
export const FILE_TYPES: readonly FileType[] = [
  {
    name: 'a save or recording',
    binary: isSave,
    load: async () => (await import('./save-files.ts')).saveFiles,
  },
  {
    name: 'a floor plan',
    extension: /^\.(wkt|dxf|dwg|geojson)$/i,
    json: (value) => GEOJSON_TYPE.test(String((value as { type?: unknown } | null)?.type)),
    load: async () => (await import('./plan-files.ts')).planFiles,
  },
  {
    name: "a scenario of JuPedSim's web app",
    json: (value) => typeof value === 'object' && value !== null && 'distributions' in value,
    load: async () => (await import('./jupedsim-files.ts')).juPedSimFiles,
  },
  {
    name: 'a node graph',
    json: (value) => typeof value === 'object' && value !== null && ('graph' in value || 'nodes' in value),
    load: async () => (await import('./graph-files.ts')).graphFiles,
  },
  {
    name: 'a trajectory',
    json: (value) => typeof value === 'object' && value !== null && ('type' in value || 'param' in value),
    load: async () => (await import('./trajectory-files.ts')).trajectoryFiles,
  },
  {
    name: 'a BulletML pattern',
    xml: ({ name }) => name === 'bulletml',
    load: async () => (await import('./bulletml-files.ts')).bulletMLFiles,
  },
  {
    name: 'a behavior tree file',
    xml: ({ name }) => name === 'root' || name === 'BehaviorTree',
    load: async () => (await import('./tree-files.ts')).treeFiles,
  },
]
