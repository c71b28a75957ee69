import type { World } from 'murmura'
import { Color, Float32BufferAttribute, Mesh, MeshStandardMaterial, PlaneGeometry } from 'three'
import { Health } from '../../../scenarios/horde/cast.ts'
import { Land } from '../../../scenarios/horde/land.ts'
import { figure, type Looks } from '../art.ts'

const [LOW, HIGH, ROCK] = [0x2f5a3a, 0x7d9a52, 0x6b6660].map((color) => new Color(color))

/** A plane is cut into the same triangles as a height map. What is too steep to walk on is rock. */
function hills(world: World): Mesh {
  const { width, depth, heights, slope } = world.use(Land)
  const geometry = new PlaneGeometry(width, depth, heights[0].length - 1, heights.length - 1).rotateX(-Math.PI / 2)
  const all = heights.flatMap((row) => Array.from(row))
  for (const [index, y] of all.entries()) geometry.attributes.position.setY(index, y)
  geometry.computeVertexNormals()
  const isSteep = (index: number): boolean => geometry.attributes.normal.getY(index) < Math.cos(slope * 0.93)
  const colors = all.flatMap((y, index) => (isSteep(index) ? ROCK : LOW.clone().lerp(HIGH, y / 16 + 0.5)).toArray())
  geometry.setAttribute('color', new Float32BufferAttribute(colors, 3))
  return Object.assign(new Mesh(geometry, new MeshStandardMaterial({ vertexColors: true })), { receiveShadow: true })
}

export default async (): Promise<Looks> => ({
  // The figure takes the place of the soldiers' cone. Their size is their width, half a metre.
  shapes: { cone: await figure({ gear: ['Helmet', 'Sword'], height: 1.75 / 0.5 }) },
  bars: [{ value: [Health, 'value'], max: [Health, 'most'], hideFull: true, maxDistance: 70 }],
  scenery: hills,
})
