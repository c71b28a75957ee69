import { BackSide, Color, Float32BufferAttribute, MathUtils, MeshBasicMaterial, SphereGeometry } from 'three'
import type { Looks } from '../art.ts'

/** From the horizon up, at heights on a sphere of radius 1. */
const DUSK = [
  [-0.08, 0xf09a62],
  [0.06, 0xfbcd9c],
  [0.22, 0xefdcd2],
  [0.45, 0xb9c6e4],
  [0.85, 0x7389bd],
] as const

function colorAt(height: number): Color {
  return DUSK.slice(1).reduce(
    (below, [top, color], band) =>
      below.lerp(new Color(color), MathUtils.clamp(MathUtils.inverseLerp(DUSK[band][0], top, height), 0, 1)),
    new Color(DUSK[0][1]),
  )
}

export default async (): Promise<Looks> => {
  // The scenario's one sphere is its sky, which is seen from within.
  const geometry = new SphereGeometry(0.5, 32, 96)
  const { position } = geometry.attributes
  const colors = Array.from({ length: position.count }, (_, vertex) => colorAt(2 * position.getY(vertex)).toArray())
  geometry.setAttribute('color', new Float32BufferAttribute(colors.flat(), 3))
  const material = new MeshBasicMaterial({ vertexColors: true, side: BackSide, toneMapped: false })
  return { shapes: { sphere: { geometry, material } } }
}
