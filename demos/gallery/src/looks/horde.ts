import { not, type World } from 'murmura'
import { Obstacle, Walker } from 'murmura/crowd'
import type { Bar } from 'murmura/render'
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { Blue, Bow, Health, Hero, Red, Stronghold } from '../../../scenarios/horde/cast.ts'
import { Land } from '../../../scenarios/horde/land.ts'
import { figure, type Looks, painted, spriteSheet } from '../art.ts'

const [SAND, LOW, HIGH, ROCK] = [0xc9b688, 0x3f7040, 0x93ab5c, 0x7b756c].map((color) => new Color(color))
/** Metres from the edge of the land to the bed of the sea, and the heights of the two. */
const [SHORE, BED, SEA] = [14, -11, -8.5]

/** A plane is cut into the same triangles as a height map. What is too steep to walk on is rock. */
function hills(world: World): Mesh {
  const { width, depth, heights, slope } = world.use(Land)
  const [columns, rows] = [heights[0].length - 1, heights.length - 1]
  const [wide, deep] = [columns + 2 * SHORE, rows + 2 * SHORE]
  const geometry = new PlaneGeometry((width * wide) / columns, (depth * deep) / rows, wide, deep).rotateX(-Math.PI / 2)
  const { position, normal } = geometry.attributes
  const all = Array.from({ length: position.count }, (_, index) => {
    const [column, row] = [(index % (wide + 1)) - SHORE, Math.floor(index / (wide + 1)) - SHORE]
    const [x, z] = [MathUtils.clamp(column, 0, columns), MathUtils.clamp(row, 0, rows)]
    return MathUtils.lerp(heights[z][x], BED, MathUtils.smoothstep(Math.hypot(column - x, row - z), 0, SHORE))
  })
  for (const [index, y] of all.entries()) position.setY(index, y)
  geometry.computeVertexNormals()
  const colors = all.flatMap((y, index) => {
    const color = normal.getY(index) < Math.cos(slope * 0.93) ? ROCK.clone() : LOW.clone().lerp(HIGH, y / 16 + 0.5)
    return color
      .lerp(SAND, 1 - MathUtils.smoothstep(y, SEA, SEA + 1.5))
      .multiplyScalar(0.9 + 0.2 * MathUtils.seededRandom(index))
      .toArray()
  })
  geometry.setAttribute('color', new Float32BufferAttribute(colors, 3))
  return Object.assign(new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true })), { receiveShadow: true })
}

function island(world: World): Group {
  // The outlines of the land and the buildings would hang in the air.
  for (const layer of world.debugLayers) Object.assign(layer, { shown: false })
  const sea = new PlaneGeometry(4000, 4000).rotateX(-Math.PI / 2).translate(0, SEA, 0)
  return new Group().add(hills(world), new Mesh(sea, new MeshLambertMaterial({ color: 0x2c5878 })))
}

/** Courses of stones, each of its own shade. */
const MASONRY = `
  vec2 stone = vec2((local.x + local.z) / 0.9 + 0.5 * floor(local.y / 0.45), local.y / 0.45);
  vec2 joint = smoothstep(0.0, 0.12, fract(stone));
  if (abs(dFdx(place.y)) + abs(dFdy(place.y)) > 1e-4) color *= (0.85 + 0.3 * chance(stone.xyy)) * (0.65 + 0.35 * joint.x * joint.y);
  color *= vec3(1.1, 0.9, 0.65);`

const merlon = (): BufferGeometry => new BoxGeometry(1 / 9, 0.1, 1 / 9).translate(0, 0.55, 0)
const around = (count: number, part: BufferGeometry): BufferGeometry[] =>
  Array.from({ length: count }, (_, step) => part.clone().rotateY((2 * Math.PI * step) / count))

function rampart(): BufferGeometry {
  const merlons = [-4, -2, 0, 2].flatMap((step) => around(4, merlon().translate(step / 9, 0, 4 / 9)))
  return mergeGeometries([new BoxGeometry(), ...merlons])
}

function turret(): BufferGeometry {
  const crown = new CylinderGeometry(0.6, 0.56, 0.12, 16).translate(0, 0.44, 0)
  const merlons = around(8, merlon().scale(2, 1, 1.3).translate(0, 0, 0.52))
  return mergeGeometries([new CylinderGeometry(0.48, 0.52, 1, 16), crown, ...merlons])
}

// A soldier's size is its width, half a metre.
const BUILD = { height: 1.75 / 0.5, far: 55 }
const HEALTH = { value: [Health, 'value'], max: [Health, 'most'], hideFull: true } as const
const bars: Bar[] = [
  { ...HEALTH, where: [Blue, Walker, not(Hero)], width: 0.6, maxDistance: 45 },
  { ...HEALTH, where: [Red], width: 0.6, maxDistance: 45, color: 0xffb238 },
  { ...HEALTH, where: [Hero], width: 2, hideFull: false },
  { ...HEALTH, where: [Stronghold], width: 6, height: 0.4, above: 11 },
  { ...HEALTH, where: [Obstacle, Bow], width: 3, above: 8.5 },
  { ...HEALTH, where: [Obstacle, not(Bow), not(Stronghold)], width: 3, above: 4 },
]

export default async (): Promise<Looks> => {
  const [material, sheet] = [painted(MASONRY), await spriteSheet()]
  // These take the place of the plain shapes that the scenario has without a gallery.
  const shapes = {
    cone: await figure({ gear: ['Helmet', 'Sword', 'Shield'], ...BUILD }),
    capsule: await figure({ gear: ['Hair', 'Bow'], ...BUILD }),
    box: { geometry: rampart(), material },
    cylinder: { geometry: turret(), material },
    glow: sheet,
  }
  return { shapes, bars, scenery: island }
}
