import { BoxGeometry } from 'three'
import { figure, type Looks, painted } from '../art.ts'

/** A tiled roof, and windows of which some are lit. */
const HOUSE = `
  color *= 1.3 + mix(vec3(2.2, 0.4, -0.7), vec3(-0.3, 0.5, 0.4), chance(middle));
  vec2 inward = 0.5 * extent.xz - abs(local.xz);
  float rim = min(inward.x, inward.y);
  if (rim > 0.01) {
    color *= rim < 0.4 ? 1.5 : 0.6 + 0.08 * sin(9.0 * rim);
    return;
  }
  vec2 cell = vec2(max(inward.x, inward.y) / 1.75, place.y / 1.9);
  vec2 pane = abs(fract(cell) - vec2(0.5, 0.55));
  if (pane.x > 0.22 || pane.y > 0.25 || (floor(cell.y) + 0.9) * 1.9 > extent.y) return;
  color *= 0.2;
  if (chance(vec3(floor(cell), local.x > 0.0) + 7.0 * middle) > 0.45) glow = vec3(1.0, 0.62, 0.22);`

export default async (): Promise<Looks> => ({
  shapes: {
    // The figure takes the place of the citizens' cylinder. Their size is their width, half a metre.
    cylinder: await figure({ gear: ['Hair'], height: 1.75 / 0.5 }),
    box: { geometry: new BoxGeometry(), material: painted(HOUSE) },
  },
  closeUp: [56, 32],
})
