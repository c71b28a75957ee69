import { getOrMake } from '@murmura/ecs-core/base'
import type { Point } from './lens.ts'

/** Convex faces of a shape that fills the unit cube. */
export type Mesh = readonly (readonly Point[])[]

type Profile = (readonly [radius: number, y: number])[]

export const CUBE_CORNERS: readonly Point[] = Array.from({ length: 8 }, (_, bits) => [
  (bits & 1) - 0.5,
  ((bits >> 1) & 1) - 0.5,
  (bits >> 2) - 0.5,
])

const BOX: Mesh = ['0132', '4576', '0154', '2376', '0264', '1375'].map((face) =>
  [...face].map((corner) => CUBE_CORNERS[Number(corner)]),
)
const PLANE: Mesh = [BOX[2].map(([x, , z]) => [x, 0, z])]

/** Two round ends of the given height, with a straight piece between them. */
function rounded(endHeight: number, sides: number): Profile {
  const steps = sides / 4
  const top = Array.from({ length: steps + 1 }, (_, step) => {
    const angle = (step / steps) * (Math.PI / 2)
    return [Math.sin(angle) / 2, 0.5 - endHeight * (1 - Math.cos(angle))] as const
  })
  return [...top, ...top.toReversed().map(([radius, y]) => [radius, -y] as const)]
}

/** A straight side, from a top of the given radius to a whole base. */
function tapered(topRadius: number): Profile {
  return [
    [topRadius, 0.5],
    [0.5, -0.5],
  ]
}

function revolve(profile: Profile, sides: number): Mesh {
  const ring = ([radius, y]: Profile[number]): Point[] =>
    Array.from({ length: sides }, (_, side) => [
      radius * Math.cos((2 * Math.PI * side) / sides),
      y,
      radius * Math.sin((2 * Math.PI * side) / sides),
    ])
  const rings = profile.map(ring)
  const walls = rings
    .slice(1)
    .flatMap((lower, row) =>
      lower.map((corner, side) => [
        rings[row][side],
        corner,
        lower[(side + 1) % sides],
        rings[row][(side + 1) % sides],
      ]),
    )
  return [rings[0], ...walls, rings[rings.length - 1]]
}

const MAKERS: Readonly<Record<string, (sides: number) => Mesh>> = {
  box: () => BOX,
  plane: () => PLANE,
  cylinder: (sides) => revolve(tapered(0.5), sides),
  cone: (sides) => revolve(tapered(0), sides),
  capsule: (sides) => revolve(rounded(0.25, sides), sides),
  sphere: (sides) => revolve(rounded(0.5, sides), sides),
}
const made = new Map<string, Mesh>()

/** A shape, as fine as its radius in pixels needs. One that only the three.js view knows is drawn as a sphere. */
export function meshOf(shape: string, radius: number): Mesh {
  const sides = radius < 8 ? 8 : radius < 20 ? 16 : 48
  const maker = Object.hasOwn(MAKERS, shape) ? MAKERS[shape] : MAKERS.sphere
  return getOrMake(made, `${shape} ${sides}`, () => maker(sides))
}
