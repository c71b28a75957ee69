import { MurmuraError, type Pen, type Plugin, plugin, service, type Vector } from '@murmura/ecs-core'
import { pointOf, show } from '@murmura/ecs-core/base'
import { Bakery, Captured } from './ground/bakery.ts'
import { Doors } from './ground/doors.ts'
import { isNavMesh, type NavMesh } from './ground/nav-mesh.ts'
import { type Coordinates, checkPlace } from './ground/surface.ts'
import type { Pathfinder } from './paths/way.ts'

/** A way over a navigation mesh. */
export interface NavPath {
  /** The start, each corner, and the end, all on the mesh. There is always at least one. */
  readonly points: Vector[]
  /** False when the goal is off the mesh or cut off. The path then ends as near to it as it can. */
  readonly reachesGoal: boolean
}

/** Questions about navigation meshes, answered at once. Walkers ask theirs by themselves. */
export interface Navigation {
  /** The way from one place to another for a body of the mesh's `radius`, round the crowd's closed doors and obstacles. */
  findPath(mesh: NavMesh, from: Vector, to: Vector): NavPath
  /** The nearest place on a mesh. */
  nearest(mesh: NavMesh, place: Vector): Vector
  /** Has meshes made from `'colliders'` take the colliders as they are now. Walkers then look for new paths. */
  rebake(): void
}

/** The service that `navigation()` provides. */
export const Navigation = service<Navigation>('Navigation', 'navigation()')

/** How the crowd reaches the baked meshes. */
export const Meshes = service<Bakery>('Meshes', 'navigation()')

/** How a crowd offers the pathfinder of its own mesh, which goes round its obstacles. */
export const Detours = service<(mesh: NavMesh) => Pathfinder | undefined>('CrowdDetours', 'crowd()')

const MESH_COLOR = 0x2fa8d5
/** Keeps a drawn mesh from flickering against the floor. */
const LIFT = 0.03

function drawMesh(pen: Pen, mesh: Pathfinder): void {
  for (const polygon of mesh.polygons()) {
    const corners = polygon.map(([x, y, z]): Coordinates => [x, y + LIFT, z])
    for (const [index, corner] of corners.entries()) {
      if (index >= 2) pen.triangle([...corners[0], ...corners[index - 1], ...corner], MESH_COLOR, 0.2)
      pen.line(...corner, ...corners[(index + 1) % corners.length], MESH_COLOR)
    }
  }
}

/** Loads navcat and provides `Navigation`. A crowd whose ground is a navigation mesh adds it by itself. */
export function navigation(): Plugin {
  return plugin('navigation', {
    definitions: [Doors, Captured],
    async setup(world): Promise<void> {
      const bakery = new Bakery(world, await import('navcat'))
      const doors = world.resource(Doors)
      const baked = (method: string, mesh: NavMesh): Pathfinder => {
        if (isNavMesh(mesh)) return world.tryUse(Detours)?.(mesh) ?? bakery.pathfinder(mesh, doors.closed)
        throw new MurmuraError(`${method}: ${show(mesh)} is not a navigation mesh. Define one with navMesh().`)
      }
      world.provide(Meshes, bakery)
      world.provide(Navigation, {
        findPath(mesh, from, to): NavPath {
          const [start, goal] = [checkPlace('findPath: the start', from), checkPlace('findPath: the goal', to)]
          const { points, reachesGoal } = baked('findPath', mesh).findPath(start, goal, mesh.radius)
          return { points: points.map((place) => pointOf(place)), reachesGoal }
        },
        nearest: (mesh, place) =>
          pointOf(baked('nearest', mesh).nearest(checkPlace('nearest: the place', place), mesh.radius)),
        rebake(): void {
          bakery.captureColliders()
          doors.moved = true
        },
      })
      world.debugLayers.push({
        name: 'navmesh',
        draw(pen): void {
          for (const mesh of bakery.used.values()) drawMesh(pen, mesh)
        },
      })
    },
  })
}
