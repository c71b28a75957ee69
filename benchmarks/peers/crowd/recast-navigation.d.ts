// The package's own typings import without file extensions, which Node's module resolution cannot follow.
declare module 'recast-navigation' {
  interface Vector {
    x: number
    y: number
    z: number
  }
  export interface NavMesh {
    destroy(): void
  }
  export function init(): Promise<void>
  export class Crowd {
    constructor(navMesh: NavMesh, limits: { maxAgents: number; maxAgentRadius: number })
    readonly raw: {
      getObstacleAvoidanceParams(index: number): object
      setObstacleAvoidanceParams(index: number, params: object): void
    }
    addAgent(
      at: Vector,
      options: Record<string, number>,
    ): { requestMoveTarget(goal: Vector): boolean; position(): Vector }
    update(dt: number): void
    destroy(): void
  }
}

declare module 'recast-navigation/generators' {
  export function generateSoloNavMesh(
    positions: number[],
    indices: number[],
    options: Record<string, number>,
  ): { navMesh?: import('recast-navigation').NavMesh }
}
