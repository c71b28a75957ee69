import { BoxGeometry, MeshStandardMaterial } from 'three'
import { figure, type Looks } from '../art.ts'

const FACADE = `
  float chance(vec3 seed) { return fract(sin(dot(floor(seed), vec3(12.99, 78.23, 37.72))) * 43758.55); }
  void paintHouse(inout vec3 color, inout vec3 glow) {
    color *= 1.3 + mix(vec3(2.2, 0.4, -0.7), vec3(-0.3, 0.5, 0.4), chance(middle));
    vec2 inward = 0.5 * extent.xz - abs(place.xz - middle.xz);
    float rim = min(inward.x, inward.y);
    if (rim > 0.01) {
      color *= rim < 0.4 ? 1.5 : 0.6 + 0.08 * sin(9.0 * rim);
      return;
    }
    vec2 cell = vec2(max(inward.x, inward.y) / 1.75, place.y / 1.9);
    vec2 pane = abs(fract(cell) - vec2(0.5, 0.55));
    if (pane.x > 0.22 || pane.y > 0.25 || (floor(cell.y) + 0.9) * 1.9 > extent.y) return;
    color *= 0.2;
    if (chance(vec3(floor(cell), place.x > middle.x) + 7.0 * middle) > 0.45) glow = vec3(1.0, 0.62, 0.22);
  }`

/** Paints roofs and windows on boxes. In the hook, `modelMatrix` is that of each instance. */
function houses(): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ roughness: 0.9 })
  const shared = 'varying vec3 place;\nflat varying vec3 middle, extent;'
  material.onBeforeCompile = (shader): void => {
    shader.vertexShader = `${shared}\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `$&
      place = (modelMatrix * vec4(position, 1.0)).xyz;
      middle = modelMatrix[3].xyz;
      extent = vec3(modelMatrix[0].x, modelMatrix[1].y, modelMatrix[2].z);`,
    )
    shader.fragmentShader = `${shared}${FACADE}\n${shader.fragmentShader}`.replace(
      '#include <emissivemap_fragment>',
      'paintHouse(diffuseColor.rgb, totalEmissiveRadiance);',
    )
  }
  return material
}

export default async (): Promise<Looks> => ({
  // The figure takes the place of the citizens' cylinder. Their size is their width, half a metre.
  shapes: {
    cylinder: await figure({ gear: ['Hair'], height: 1.75 / 0.5 }),
    box: { geometry: new BoxGeometry(), material: houses() },
  },
  closeUp: [56, 32],
})
