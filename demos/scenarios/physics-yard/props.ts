import { type Entity, Look, type Part, Position, Scale, type Vector, type World } from 'murmura'
import { Body, ball, box, Collider, Joint } from 'murmura/physics'

const CRATE_COLORS = [0xe9a23b, 0xd9822b, 0xf2c14e]
const DOLL_COLOR = 0xef6f8f

/** A box that is drawn as it collides. */
export function slab(x: number, y: number, z: number, color: number): Part {
  return [Collider({ shape: box(x, y, z) }), Look({ shape: 'box', color }), Scale({ x, y, z })]
}

/** A triangular wall of up to `count` crates, across the X axis. */
export function stack(world: World, count: number, x: number, z: number): void {
  const size = 0.6
  let left = count
  for (let level = 0, width = 5; width > 0; level++, width--) {
    for (let column = 0; column < width && left > 0; column++, left--) {
      const across = (column - (width - 1) / 2) * size * 1.05
      const place = Position({ x: x + across, y: (level + 0.5) * size, z })
      world.spawn(Body({ mass: 4 }), slab(size, size, size, CRATE_COLORS[(level + column) % 3]), place)
    }
  }
}

/** A figure of ten bodies, with its chest at a point. */
export function ragdoll(world: World, { x, y, z }: Vector): Entity {
  const chest = world.spawn(Body({ mass: 20 }), slab(0.5, 0.7, 0.25, DOLL_COLOR), Position({ x, y, z }))
  world.spawn(
    Body({ mass: 4 }),
    Collider({ shape: ball(0.17) }),
    Look({ color: 0xffd9b3, size: 0.34 }),
    Position({ x, y: y + 0.55, z }),
    Joint({ type: 'spherical', to: chest, anchor: [0, -0.18, 0], min: -0.5, max: 0.5 }),
  )
  for (const [across, top] of [
    [-0.36, 0.33],
    [0.36, 0.33],
    [-0.14, -0.37],
    [0.14, -0.37],
  ]) {
    const bone = [
      Body({ mass: 4, angularDamping: 0.5 }),
      slab(0.16, 0.42, 0.16, DOLL_COLOR),
      Joint({ anchor: [0, 0.22, 0] }),
    ]
    const upper = world.spawn(
      bone,
      Position({ x: x + across, y: y + top - 0.22, z }),
      Joint({ type: 'spherical', to: chest, min: -1.3, max: 1.3 }),
    )
    world.spawn(
      bone,
      Position({ x: x + across, y: y + top - 0.66, z }),
      Joint({ type: 'revolute', to: upper, axis: [1, 0, 0], min: 0, max: 2.2 }),
    )
  }
  return chest
}
