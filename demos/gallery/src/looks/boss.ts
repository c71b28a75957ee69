import { PlaneGeometry, ShaderMaterial } from 'three'
import { Health } from '../../../scenarios/boss/boss.ts'
import { Sky } from '../../../scenarios/boss/sprites.ts'
import { type Looks, spriteSheet } from '../art.ts'

/** Faint clouds, and two layers of stars of which the nearer passes faster. */
const starfield = (): ShaderMaterial =>
  new ShaderMaterial({
    vertexShader: `
      attribute float passed;
      varying vec3 at;
      void main() {
        at = vec3((modelMatrix * vec4(position, 1.0)).xy, passed);
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      varying vec3 at;
      float stars(float spacing, float speed, float radius) {
        vec2 cell = (at.xy + vec2(0.0, at.z * speed)) / spacing;
        vec2 luck = fract(sin(mod(floor(cell), 97.0) * mat2(127.1, 311.7, 269.5, 183.3)) * 43758.55);
        return luck.x * max(0.0, 1.0 - length(fract(cell) - 0.1 - 0.8 * luck.yx) * spacing / radius);
      }
      void main() {
        vec2 drift = (at.xy + vec2(0.0, at.z)) / 26.0;
        vec2 cloud = 0.5 + 0.5 * sin(drift + 1.4 * sin(1.3 * drift.yx + 1.0));
        vec3 sky = vec3(0.03, 0.04, 0.09) + cloud.x * cloud.y * vec3(0.1, 0.03, 0.13) + cloud.x * vec3(0.0, 0.02, 0.04);
        gl_FragColor = vec4(sky + vec3(0.6, 0.7, 0.9) * (0.6 * stars(5.0, 3.0, 0.25) + stars(13.0, 9.0, 0.35)), 1.0);
      }`,
  })

export default async (): Promise<Looks> => ({
  params: { sprites: true },
  shapes: {
    sheet: await spriteSheet(),
    sky: { geometry: new PlaneGeometry(), material: starfield(), attributes: { passed: [Sky, 'passed'] } },
  },
  bars: [{ value: [Health, 'value'], color: 0xff5d73, width: 18, height: 1.1, above: 1.5 }],
})
