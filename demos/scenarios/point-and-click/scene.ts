import { child, type Entity, Look, named, type Part, Position, Scale, type Vector, type World } from 'murmura'
import { navMesh } from 'murmura/crowd'
import { property } from 'murmura/logic-bricks'
import { curvePoints } from 'murmura/logic-nodes'
import { box, Collider } from 'murmura/physics'

export const Walkable = property('Walkable', 'boolean', true)

/** The door has no collider, so the mesh leads through its doorway. */
export const Yard = navMesh('Yard', { from: 'colliders', radius: 0.5, cellSize: 0.25 })

const STONE = 0x8793b0

export function block(x: number, y: number, z: number, color: number): Part {
  return [Look({ shape: 'box', color }), Scale({ x, y, z })]
}

/** A figure whose origin is at its feet, with a visor that shows where it faces. */
export function figure(color: number): Part {
  return [
    child(Look({ shape: 'capsule', color }), Scale({ x: 0.8, y: 1.7, z: 0.8 }), Position({ y: 0.8 })),
    child(block(0.55, 0.2, 0.3, 0x1b2233), Position({ y: 1.25, z: -0.32 })),
  ]
}

/** A courtyard that a wall with one doorway cuts in two, and the route that its guards patrol. */
export function buildYard(world: World): void {
  const solid = (size: Vector, color: number, place: Partial<Vector>, ...parts: Part[]): Entity =>
    world.spawn(
      Collider({ shape: box(size.x, size.y, size.z) }),
      block(size.x, size.y, size.z, color),
      Position(place),
      parts,
    )
  solid({ x: 26, y: 1, z: 18 }, 0x39445a, { y: -0.5 }, Walkable)
  for (const z of [-5.25, 5.25]) solid({ x: 0.8, y: 1.7, z: 7.5 }, STONE, { y: 0.85, z })
  for (const z of [-1.7, 1.7]) solid({ x: 1.1, y: 2.6, z: 0.5 }, 0xb8c4d9, { y: 1.3, z })
  for (const [x, z] of [
    [-6, 2],
    [-4, -3.5],
    [-9, -2],
  ])
    solid({ x: 1.4, y: 1.4, z: 1.4 }, 0xd9822b, { x, y: 0.7, z })
  solid({ x: 3, y: 1.2, z: 4 }, 0x3f9d6b, { x: 7, y: 0.6 })
  const corners = [
    { x: -3.8, z: -5 },
    { x: 3.8, z: -5 },
    { x: 3.8, z: 5 },
    { x: -3.8, z: 5 },
  ]
  world.spawn(named('route'), Position({ x: 7 }), curvePoints(corners))
}
